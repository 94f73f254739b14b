//! Sheets compiled into the table.

use yarnspool_compiler::Code;

use crate::{Game, utf16};

const TIDE: &str = "Rosa: The tide is out. #line:tide\nRosa: Mind the rope. #line:rope";
const EBB: &str = "Rosa: Es ist Ebbe, für \"alle\".";

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let cell = r#""Rosa: Es ist Ebbe, für ""alle"".""#;
    let tabbed = format!("id\ttext\r\nline:tide\t{cell}\r\n");
    let texts = [
        format!("id,text\nline:tide,{cell}"),
        format!("\u{feff}ID;Text\r\nline:tide;{cell}\r\n"),
        format!("sep=;\n\"Text\";\"Notes\";\"Id\"\n{cell};x;tide\n"),
        format!("Act one,,\n\n id , text ,\n,,\n\n line:tide ,{cell},\n,,\n"),
        format!("id,text\rline:tide,{cell}\rline:tide,{cell}\rline:tide,\r"),
        format!("id,text,lock,comment\nline:tide,{cell}\n"),
        format!("note, id, text\n, line:tide,{cell}\n"),
        format!("id; text; note\nline:tide;  {EBB}; x"),
        tabbed.clone(),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&tabbed, order));
    for sheet in texts.map(String::into_bytes).into_iter().chain(wide) {
        let game = Game::new("de.csv", TIDE).with_sheet(&sheet);
        assert_eq!(game.findings(), [], "{}", sheet.escape_ascii());
        assert_eq!(game.shown("line:tide", &[]), EBB, "{}", sheet.escape_ascii());
    }
}

#[test]
fn a_po_file_names_lines_by_context_with_or_without_a_namespace() {
    let game = Game::new("de.po", TIDE).with_sheet(
        r#"msgid ""
msgstr "Language: de\n"

#, fuzzy
msgctxt "line:tide"
msgid "Rosa: The tide is out."
msgstr ""
"Rosa: Es ist Ebbe, "
"für \"alle\"."

msgctxt "Harbour,rope"
msgid "Rosa: Mind the rope."
msgstr "Rosa: Achtung, Seil."
"#,
    );
    assert_eq!(game.shown("line:tide", &[]), EBB);
    assert_eq!(game.shown("line:rope", &[]), "Rosa: Achtung, Seil.");
}

#[test]
fn a_space_may_follow_a_closing_quote() {
    let game = Game::new("de.csv", TIDE).with_sheet("text,id\n\"Ebbe, ja.\" ,tide\nSeil.,rope");
    assert_eq!(game.shown("line:tide", &[]), "Ebbe, ja. ");
    assert_eq!(game.shown("line:rope", &[]), "Seil.");
}

#[test]
fn an_empty_cell_and_a_missing_row_both_fall_back() {
    let game = Game::new("de.csv", TIDE).with_sheet("id,text\nline:tide, \n");
    assert_eq!(game.shown("line:tide", &[]), "Rosa: The tide is out.");
    assert_eq!(game.shown("line:rope", &[]), "Rosa: Mind the rope.");
}

#[test]
fn a_stale_translation_plays_without_its_marker() {
    let sheet = "id,text\ntide,(NEEDS UPDATE) (NEEDS UPDATE) Ebbe.\nrope,(NEEDS UPDATE) \n";
    let game = Game::new("de.csv", TIDE).with_sheet(sheet);
    assert_eq!(game.shown("line:tide", &[]), "Ebbe.");
    assert_eq!(game.shown("line:rope", &[]), "Rosa: Mind the rope.");
}

#[test]
fn placeholders_can_move() {
    let game = Game::new("de.csv", "{1 + 1} nets for {\"Ida\"}. #line:nets")
        .with_sheet("id,text\nnets,Für {1} {0} Netze.");
    assert_eq!(game.shown("line:nets", &[2.into(), "Ida".into()]), "Für Ida 2 Netze.");
}

#[test]
fn a_full_width_colon_marks_the_speaker_only_where_the_base_line_has_one() {
    let game = Game::new("ja.csv", "Rosa: Thanks. #line:said\nA warning. #line:sign")
        .with_sheet("id,text\nsaid,ローザ：どうも。\nsign,注意：危険。");
    let mut localizer = game.localizer();
    assert_eq!(localizer.line("line:said", &[]).unwrap().character(), Some("ローザ"));
    assert_eq!(localizer.line("line:sign", &[]).unwrap().character(), None);
}

#[test]
fn a_broken_translation_is_reported_at_its_row_and_falls_back() {
    for (text, code) in [
        ("{1} Netze.", Code::UnknownPlaceholder),
        ("{$nets} Netze.", Code::UnknownPlaceholder),
        ("[b]{0} Netze.", Code::BrokenMarkup),
    ] {
        let game = Game::new("de.csv", "{1 + 1} nets. #line:nets")
            .with_sheet(format!("id,text\n\nnets,{text}"));
        assert_eq!(game.findings(), [(code, 3)]);
        assert_eq!(game.project().check().iter().next().unwrap().place().file(), "de.csv");
        assert_eq!(game.shown("line:nets", &[2.into()]), "2 nets.");
    }
}

#[test]
fn a_doubtful_translation_is_reported_and_still_plays() {
    let plural = "[plural value={0} one=sieć other=sieci/]";
    for (text, code) in [("sieci", Code::DroppedPlaceholder), (plural, Code::MissingPluralCategory)]
    {
        let game = Game::new("pl.csv", "{1 + 1} nets. #line:nets")
            .with_sheet(format!("id,text\nnets,{text}"));
        assert_eq!(game.findings(), [(code, 2)]);
        assert_eq!(game.shown("line:nets", &[2.into()]), "sieci");
    }
}

#[test]
fn an_ambiguous_sheet_is_an_error_at_the_cause() {
    let cases: [(_, &[u8], _, _); 9] = [
        ("de.csv", b"id,text\ntide,Ebbe\nline:tide,Flut", Code::ConflictingTranslations, 3),
        ("de.csv", b"id,text\ntide,F\xfcr alle", Code::UnreadableFile, 2),
        ("de.csv", b"id,text\ntide,Ebbe, leider", Code::InvalidSheet, 2),
        ("de.csv", b"id,text\ntide,\"Ebbe\nrope,Seil", Code::InvalidSheet, 2),
        ("de.csv", b"id,text,Text\ntide,Ebbe,Flut", Code::InvalidSheet, 1),
        ("de.csv", b"id, text\ntide, \"Ebbe\"", Code::InvalidSheet, 2),
        ("de.csv", b"key,german\ntide,Ebbe", Code::InvalidSheet, 1),
        ("de.po", b"msgctxt \"tide\"\nmsgid \"\"\nmsgstr \"Ebbe", Code::InvalidSheet, 3),
        ("de.po", b"msgctxt \"tide\"\nmsgid \"Out.\"", Code::InvalidSheet, 1),
    ];
    for (name, sheet, code, line) in cases {
        let game = Game::new(name, TIDE).with_sheet(sheet);
        assert_eq!(game.findings(), [(code, line)], "{}", sheet.escape_ascii());
        assert!(game.project().compile().is_err());
    }
}

#[test]
fn a_sheet_that_is_yet_to_be_made_is_a_warning() {
    let game = Game::new("de.csv", TIDE);
    assert_eq!(game.findings(), [(Code::MissingSheet, 1)]);
    assert_eq!(game.shown("line:tide", &[]), "Rosa: The tide is out.");
}

#[test]
fn shadows_keep_every_translation_on_its_own_line() {
    let pair = |at| format!("Wave {at}. #shadow:w{at}\nWave {at}. #line:w{at}\n");
    let body: String = (0..5000).map(pair).collect();
    let rows: String = (0..5000).rev().map(|at| format!("w{at},Welle {at}.\n")).collect();
    let game = Game::new("de.csv", &body).with_sheet(format!("id,text\n{rows}"));
    let mut localizer = game.localizer();
    for line in localizer.table().clone().lines() {
        let text = localizer.line(line.id(), &[]).unwrap().text();
        assert_eq!(text, format!("Welle {}.", line.index() / 2));
    }
}

#[test]
fn a_second_audio_tag_is_a_warning() {
    let game = Game::new("de.csv", "Hello. #audio:/Game/A #audio:/Game/B").with_sheet("id,text");
    assert_eq!(game.findings(), [(Code::SeveralAssetTags, 3)]);
}

#[test]
fn an_empty_sheet_is_a_warning_until_an_update_fills_it() {
    let game = Game::new("de.csv", TIDE).with_sheet("\r\n");
    assert_eq!(game.findings(), [(Code::MissingSheet, 1)]);
    game.update();
    assert_eq!(game.findings(), []);
}

#[test]
fn a_spreadsheets_error_is_not_a_translation_unless_it_is_the_base_text_too() {
    let game = Game::new("de.csv", "- Who? #line:a\n= Me. #line:b\n\\#N/A #line:c")
        .with_sheet("id,text\na,#NAME?\nb,Err:509\nc,#N/A");
    assert_eq!(game.findings(), [(Code::LostTranslation, 2), (Code::LostTranslation, 3)]);
    assert_eq!((game.shown("line:a", &[]), game.status()), ("- Who?".into(), [1, 0, 0, 2, 0]));
}
