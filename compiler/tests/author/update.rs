//! Keeping sheets up to date.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use yarnspool_compiler::author::{self, AuthorError};
use yarnspool_compiler::{Code, Project};

use crate::{Game, shared, utf16};

const TIDE: &str = "Rosa: The tide is out. #line:tide";
const ROPE: &str = "Rosa: Mind the rope. #line:rope";
const PO: &str = "msgctxt \"line:tide\"\nmsgid \"Rosa: The tide is out.\"\nmsgstr \"Ebbe.\"\n";

fn translated() -> [Game; 2] {
    let sheets = [("de.csv", "id,text\nline:tide,Ebbe.\n"), ("de.po", PO)];
    let games = sheets.map(|(name, sheet)| Game::new(name, TIDE).with_sheet(sheet));
    games.iter().for_each(|game| _ = game.update());
    games
}

#[test]
fn a_new_sheet_has_a_row_with_context_for_each_line_but_shadows() {
    let body =
        "Mira: The bridge is out. #line:a #sad // bitterly\n-> Mira: The bridge is out. #shadow:a";
    let game = Game::new("de.csv", body);
    assert_eq!(game.update().added, 1);
    assert_eq!(
        game.read("de.csv"),
        "\u{feff}language,id,text,original,status,previousOriginal,originalSpeaker,writerComment,lineTags,\
         file,node,lineNumber,lock,comment\r\n\
         de,line:a,,Mira: The bridge is out.,missing,,Mira,bitterly,sad lastline,Pier.yarn,Start,3,d9c2fdfc,\r\n"
    );
    assert!(!game.update().is_written);

    let game = Game::new("pt-BR.po", body);
    game.update();
    assert!(game.read("pt-BR.po").contains("\"Language: pt_BR\\n\"\n"));
    assert!(game.read("pt-BR.po").ends_with(
        "\n\n#. Speaker: Mira\n#. bitterly\n#. Tags: sad lastline\n#. Node: Start\n#: Pier.yarn:3\n\
         msgctxt \"line:a\"\nmsgid \"Mira: The bridge is out.\"\nmsgstr \"\"\n"
    ));
}

#[test]
fn the_lock_is_of_the_text_as_yarn_spinner_stores_it() {
    let locks = [r"\{0\} left. #line:a", "{1} left. #line:a"].map(|body| {
        let game = Game::new("de.csv", body);
        game.update();
        game.column("lock")
    });
    assert_eq!(locks[0], locks[1]);
}

#[test]
fn untagged_lines_and_broken_scripts_are_refused() {
    for (body, code) in [("No ID.", Code::UntaggedLine), ("<<if true>>", Code::UnclosedBlock)] {
        let game = Game::new("de.csv", body);
        let Err(AuthorError::Mistakes(found)) = author::update_sheets(&game.project(), &[]) else {
            panic!()
        };
        assert_eq!(found.iter().map(|it| it.code()).collect::<Vec<_>>(), [code]);
        assert!(!game.path("de.csv").exists());
    }
}

#[test]
fn an_ambiguous_sheet_stops_every_sheet_from_being_written() {
    let game = Game::new("de.csv", TIDE).with_sheet("id,text\ntide,Ebbe\ntide,Flut");
    game.set_locales(r#""fr": { "strings": "fr.csv" }, "de": { "strings": "de.csv" }"#);
    assert!(author::update_sheets(&game.project(), &[]).is_err());
    assert!(!game.path("fr.csv").exists());
}

#[test]
fn a_row_stays_stale_beside_the_text_that_was_translated_until_it_is_cleared() {
    for game in translated() {
        for (text, newly) in [("The tide is in.", 1), ("The tide is high.", 0)] {
            game.set_body(&format!("{text} #line:tide"));
            assert_eq!(game.status(), [0, 0, 1, 0, 0]);
            assert_eq!(game.update().made_stale, newly);
            assert_eq!(game.status(), [0, 0, 1, 0, 0]);
            assert_eq!(game.read(game.sheet).matches("Rosa: The tide is out.").count(), 1);
            assert_eq!(game.shown("line:tide", &[]), "Ebbe.");
        }
        game.write(
            game.sheet,
            game.read(game.sheet).replace(",stale,", ",,").replace("#, fuzzy\n", ""),
        );
        game.update();
        assert_eq!(game.status(), [1, 0, 0, 0, 0]);
        assert!(!game.read(game.sheet).contains("The tide is out."));
    }
}

#[test]
fn unitys_marker_becomes_a_status_once() {
    let sheet =
        "id,text,lock\nline:tide,(NEEDS UPDATE) Ebbe.,0000aaaa\nline:rope,(NEEDS UPDATE) ,0000bbbb";
    let game = Game::new("de.csv", &[TIDE, ROPE].join("\n")).with_sheet(sheet);
    game.update();
    assert_eq!(game.column("text"), ["Ebbe.", ""]);
    assert_eq!(game.column("status"), ["stale", "missing"]);
}

#[test]
fn a_lock_that_a_spreadsheet_took_for_a_number_still_matches() {
    let body: String = (0..3000).map(|at| format!("Wave {at}. #line:w{at}\n")).collect();
    let game = Game::new("de.csv", &body);
    game.update();
    let mangled = |lock: &String| match lock.parse::<f64>() {
        Ok(number) if number < 1e8 => number.to_string(),
        Ok(number) if number.is_finite() => format!("{number:.2E}"),
        _ => lock.clone(),
    };
    let locks = game.column("lock");
    assert!(locks.iter().any(|lock| mangled(lock) != *lock));
    let rows =
        locks.iter().enumerate().map(|(at, lock)| format!("w{at},Welle,{}\n", mangled(lock)));
    game.write("de.csv", format!("id,text,lock\n{}", rows.collect::<String>()));
    assert_eq!(game.status(), [3000, 0, 0, 0, 0]);
}

#[test]
fn a_removed_line_keeps_its_row_and_comes_back() {
    for game in translated() {
        let before = game.read(game.sheet);
        game.set_body("<<wait 1>>");
        assert_eq!(game.update().made_obsolete, 1);
        assert_eq!(game.status(), [0, 0, 0, 0, 1]);
        assert!(!game.update().is_written);
        if game.sheet == "de.csv" {
            assert_eq!([game.column("status"), game.column("lineNumber")], [["obsolete"], ["3"]]);
        }
        game.set_body(TIDE);
        assert_eq!(game.update().restored, 1);
        assert_eq!(game.read(game.sheet), before);
    }
}

#[test]
fn rows_follow_the_script_and_take_their_notes_along() {
    let sheet =
        "id,text,lineNumber\n,Act two,\nline:gone,Weg.,9\nline:rope,Seil.,3\nline:tide,Ebbe.,4\n";
    let game = Game::new("de.csv", &[TIDE, ROPE].join("\n")).with_sheet(sheet);
    game.update();
    assert_eq!(game.column("text"), ["Ebbe.", "Act two", "Seil.", "Weg."]);
    assert_eq!(game.column("lineNumber"), ["3", "", "4", "9"]);
    assert_eq!(game.status(), [2, 0, 0, 0, 1]);
    assert!(!game.update().is_written);
}

#[test]
fn a_repeated_row_goes_only_if_it_adds_nothing() {
    let sheet = "id,text,comment\ntide,Ebbe.,\ntide,Ebbe.,\ntide,,\ntide,,Ask Rosa";
    let game = Game::new("de.csv", TIDE).with_sheet(sheet);
    game.update();
    assert_eq!([game.column("text"), game.column("comment")], [["Ebbe.", ""], ["", "Ask Rosa"]]);
    assert!(!game.update().is_written);
}

#[test]
fn the_cells_that_we_fill_do_not_keep_a_repeated_row() {
    let sheet = "id,text,lineNumber,Reviewer\ntide,Ebbe.,3,\ntide,Ebbe.,8,\ntide,Ebbe.,9,Jo";
    let game = Game::new("de.csv", TIDE).with_sheet(sheet);
    game.update();
    assert_eq!(game.column("Reviewer"), ["", "Jo"]);
    assert!(!game.update().is_written);
}

#[test]
fn an_update_keeps_the_title_separator_encoding_and_the_teams_own_cells() {
    let start = "Act one\r\nReviewer;TEXT;Id;comment;Status";
    let row = "Jo;\" =Ebbe; \"\"ja\"\"\n\";line:tide;-check;approved, final";
    let sheet = utf16(&format!("{start}\r\n{row}\r\n"), u16::to_le_bytes);
    let game = Game::new("de.csv", TIDE).with_sheet(sheet);
    game.update();
    let bytes = fs::read(game.path("de.csv")).unwrap();
    let (text, encoding, _) = encoding_rs::UTF_8.decode(&bytes);
    assert_eq!(encoding, encoding_rs::UTF_16LE);
    assert!(text.starts_with(&format!("{start};language;")), "{text}");
    assert!(text.contains(&format!("\r\n{row};de;")), "{text}");
}

#[test]
fn a_po_update_keeps_the_header_comments_flags_and_foreign_entries() {
    let header =
        "# Our header\r\nmsgid \"\"\r\nmsgstr \"Content-Type: text/plain; charset=CHARSET\\n\"\r\n";
    let foreign = "\r\nmsgid \"gull\"\r\nmsgid_plural \"gulls\"\r\nmsgstr[0] \"Möwe\"\r\nmsgstr[1] \"Möwen\"\r\n";
    let entry = PO.replace("line:tide", "Harbour,tide").replace('\n', "\r\n");
    let sheet = format!("{header}{foreign}\r\n# Ask Rosa\r\n#, no-c-format\r\n{entry}");
    let game = Game::new("de.po", TIDE).with_sheet(&sheet);
    game.update();
    let context = "#. Speaker: Rosa\r\n#. Node: Start\r\n#: Pier.yarn:3\r\n#, no-c";
    assert_eq!(game.read("de.po"), sheet.replace("CHARSET", "UTF-8").replace("#, no-c", context));
}

#[test]
fn the_cells_that_we_fill_cannot_become_formulas() {
    let game =
        Game::new("de.csv", "=SUM(1): Hi #line:a #@tag // +1").with_sheet("id,text\na,=Hallo");
    game.update();
    let cells = ["text", "original", "originalSpeaker", "lineTags", "writerComment"];
    assert_eq!(
        cells.map(|it| game.column(it).remove(0)),
        ["=Hallo", "'=SUM(1): Hi", "'=SUM(1)", "'@tag", "'+1"]
    );
    game.set_body("Hi #line:a");
    game.update();
    assert_eq!(game.column("previousOriginal"), ["'=SUM(1): Hi"]);
}

#[test]
fn an_obsolete_rows_cells_get_one_apostrophe_however_often_it_is_updated() {
    let sheet = "id,text,lock,original,previousOriginal,lineTags\ngone,Fort,=1,=2,=3,'=4";
    let game = Game::new("de.csv", "Hi #line:a").with_sheet(sheet);
    game.update();
    assert!(!game.update().is_written);
    assert_eq!(game.column("lock")[1], "'=1");
}

#[test]
fn each_line_counts_once_and_words_leave_out_speakers_and_markup() {
    let body = "Rosa: One [b]two[/b] - {3}. #line:a\nTwo words. #line:b\n二文字 #line:c\nD #line:d\nD #shadow:d";
    let sheet = "id,text,status\na,{0},\nb,[b]Zwei,stale\nc,Drei,stale\ngone,Weg,\ngone,Weg,";
    let game = Game::new("de.csv", body).with_sheet(sheet);
    assert_eq!(game.status(), [1, 1, 1, 1, 1]);
    let status = author::sheet_status(&game.project()).unwrap().remove(0);
    assert_eq!((status.words_done, status.words_left), (3, 6));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_translation_survives_any_edits_to_the_script(
        text in "[-=a'\"][a-zé行 ,;'\"=#~\\\\\t\r\n\u{1}]{0,12}[.\"]",
        edits in prop::collection::vec(0..3usize, 1..5),
    ) {
        for name in ["de.csv", "de.po"] {
            let game = Game::new(name, TIDE);
            game.write("back.csv", format!("id,text\ntide,\"{}\"", text.replace('"', "\"\"")));
            game.import("back.csv");
            for &edit in &edits {
                game.set_body([TIDE, ROPE, "-1 \"tide\" #line:tide"][edit]);
                game.update();
                prop_assert!(!game.update().is_written);
            }
            game.set_body(TIDE);
            game.update();
            let mut localizer = game.localizer();
prop_assert_eq!(localizer.line("line:tide", &[]).unwrap().raw_text(), &text);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_sheets_keep_every_translation() {
    for folder in fs::read_dir(shared("conformance/translated")).unwrap() {
        let copy = tempfile::tempdir().unwrap();
        let mut project = None;
        for file in fs::read_dir(folder.unwrap().path()).unwrap().map(Result::unwrap) {
            let path = copy.path().join(file.file_name());
            fs::write(&path, fs::read(file.path()).unwrap()).unwrap();
            project =
                project.or(path.extension().is_some_and(|it| it == "yarnproject").then_some(path));
        }
        let inputs = [project.unwrap()];
        let tagging = author::Tagging::plan(&inputs, author::TagStyle::Hash).unwrap();
        tagging.scripts.iter().for_each(|script| script.save().unwrap());
        let load = || Project::load(&inputs).unwrap();
        let sheets = || {
            let project = load();
            let paths =
                project.files().iter().filter(|it| it.extension().is_some_and(|it| it == "csv"));
            let rows = paths.flat_map(|path| {
                let [ids, texts] =
                    ["id", "text"].map(|it| crate::column(&fs::read(path).unwrap(), it));
                ids.into_iter()
                    .zip(texts)
                    .map(|(id, text)| (path.clone(), id, text.replace("(NEEDS UPDATE) ", "")))
            });
            rows.filter(|row| !row.2.is_empty()).collect::<std::collections::BTreeSet<_>>()
        };
        let before = (
            sheets(),
            load().compile().unwrap().to_bytes(),
            author::sheet_status(&load()).unwrap(),
        );
        assert!(author::update_sheets(&load(), &[]).unwrap().iter().all(|it| it.is_written));
        let after = (
            sheets(),
            load().compile().unwrap().to_bytes(),
            author::sheet_status(&load()).unwrap(),
        );
        assert!(!before.0.is_empty() && before == after, "{inputs:?}");
    }
}

#[test]
fn a_po_comment_that_ends_in_a_backslash_does_not_swallow_the_next_line() {
    let game = Game::new("de.po", r"A #line:a // in C:\");
    game.write("back.csv", "id,text,comment\na,Ah,either \\");
    game.import("back.csv");
    assert!(game.read("de.po").contains("# either \\ \n#. in C:\\ \n"));
    assert!(!game.update().is_written);
}

#[test]
fn spaces_after_separators_go_once_and_a_translations_own_space_stays() {
    let game = Game::new("de.csv", "A #line:a\nB #line:b").with_sheet("id, text\na, Ah\nb,\" Be\"");
    game.update();
    assert!(!game.update().is_written);
    assert_eq!(game.column("text"), ["Ah", " Be"]);
}
