//! `spool tag`, `strings`, `extract` and `voice`: their flags, output and exit codes. What they do to
//! files is tested in the compiler.

#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod disks;

use common::Folder;
use serde_json::json;

const SCRIPT: &str = "title: Start\n---\nRosa: Low tide. // glum\n-> Wait.\n===\n";

fn game() -> Folder {
    let project = r#"{ "projectFileVersion": 4, "baseLanguage": "en", "localisation": {
        "de": { "strings": "de.csv", "assets": "voice/de" }, "pt-BR": { "strings": "po/pt.po" } } }"#;
    Folder::with(&[("Game.yarnproject", project), ("act/Pier.yarn", SCRIPT)])
}

fn tagged() -> Folder {
    let game = game();
    game.spool("tag Game.yarnproject --style descriptive").success();
    game
}

#[test]
fn check_lists_untagged_lines_and_changes_nothing() {
    let game = game();
    let ran = game.spool("tag act --check");
    assert_eq!(
        (ran.code, &*ran.out.replace('\\', "/")),
        (1, "act/Pier.yarn:3: no ID\nact/Pier.yarn:4: no ID\n")
    );
    assert_eq!(game.read("act/Pier.yarn"), SCRIPT);
    assert!(game.spool("strings update Game.yarnproject").failure().contains("spool tag"));
    game.spool("tag act/Pier.yarn").success();
    game.spool("tag act --check").success();
}

#[test]
fn an_output_folder_gets_copies() {
    for (input, copy) in [
        ("Game.yarnproject", "act/Pier.yarn"),
        ("act", "Pier.yarn"),
        ("act/Pier.yarn", "Pier.yarn"),
    ] {
        let game = game();
        game.spool(&format!("tag {input} -o out")).success();
        assert_eq!(game.read(&format!("out/{copy}")).matches("#line:").count(), 2);
        assert_eq!(game.read("act/Pier.yarn"), SCRIPT);
    }
}

#[test]
fn a_syntax_error_fails_after_the_other_scripts_are_tagged() {
    let game = game();
    game.write("Inn.yarn", "title: Inn\n---\n<<if true>>\n===");
    assert!(game.spool("tag .").failure().contains("Inn.yarn:3"));
    assert!(game.read("act/Pier.yarn").contains("#line:"));
}

#[test]
fn a_script_goes_to_a_translator_and_back_into_the_game() {
    let game = tagged();
    game.spool("strings update Game.yarnproject --locale pt_br").success();
    assert!(game.path("po/pt.po").exists() && !game.path("de.csv").exists());
    game.spool("strings export Game.yarnproject --locale de -o de.xlsx").success();
    assert_eq!(
        game.spool("strings import Game.yarnproject de.xlsx").success(),
        "de: nothing new\n"
    );

    game.write("back.csv", "id,text\nStart_0100_Rosa,Rosa: Ebbe.\x1b[2J");
    let changes = game.spool("strings import Game.yarnproject back.csv --locale de").success();
    assert!(
        changes.starts_with("added      line:Start_0100_Rosa: Rosa: Ebbe.")
            && !changes.contains('\x1b')
    );
    game.write("back.csv", "id,text\nStart_0100_Rosa,Rosa: Ebbe.");
    game.spool("strings import Game.yarnproject back.csv --locale de").success();
    assert_eq!(
        game.spool("run Game.yarnproject --locale de --json").json()[0]["text"],
        "Rosa: Ebbe."
    );

    assert_eq!(
        game.spool("strings status Game.yarnproject").success(),
        "Locale  Progress         Translated  Missing  Stale  Broken  Obsolete  Words done  Words left\n\
         de      █████░░░░░  50%           1        1      0       0         0           2           1\n\
         pt-BR   ░░░░░░░░░░   0%           0        2      0       0         0           0           3\n"
    );
    let status = game.spool("strings status Game.yarnproject --json --deny stale,broken");
    let german = json!({ "locale": "de", "translated": 1, "missing": 1, "stale": 0, "obsolete": 0,
        "broken": 0, "words_done": 2, "words_left": 1 });
    assert_eq!((status.code, &status.json()[0]), (0, &german));
    let denied = game.spool("strings status Game.yarnproject --deny missing").failure();
    assert!(denied.contains("de has 1 missing, pt-BR has 2 missing"));
}

#[test]
fn an_export_is_chosen_by_its_extension() {
    let game = tagged();
    game.spool("strings export Game.yarnproject -o t.csv --pseudo").success();
    assert!(game.read("t.csv").starts_with("Key,SourceString\r\nline:Start_0100_Rosa,Rosa: «Löw"));
    assert_eq!(game.spool("strings export Game.yarnproject -o t.txt").code, 2);
    assert!(
        game.spool("strings export Game.yarnproject -o t.csv --locale it")
            .failure()
            .contains("pt-BR")
    );
}

#[test]
fn extract_takes_yscs_flags() {
    let game = tagged();
    for columns in
        ["id text character", "id --columns text --columns character", "id,text,character"]
    {
        game.spool(&format!("extract act --default-name You --columns {columns}")).success();
        assert!(game.read("lines.csv").ends_with(",,\r\nline:Start_0200,Wait.,You\r\n,,\r\n"));
    }
    for (flags, file) in
        [("-f xlsx", "lines.xlsx"), ("-o out/rosa.xlsx --character Rosa", "out/rosa.xlsx")]
    {
        game.spool(&format!("extract act {flags}")).success();
        assert!(std::fs::read(game.path(file)).unwrap().starts_with(b"PK"));
    }
    assert_eq!(game.spool("extract act --columns text").code, 2);
}

#[test]
fn voice_fails_on_any_finding() {
    let game = tagged();
    let ran = game.spool("voice Game.yarnproject --json");
    let missing = json!({ "problem": "missing", "locale": "de", "id": "line:Start_0100_Rosa",
        "path": "voice/de/Start_0100_Rosa" });
    assert_eq!((ran.code, ran.json()), (1, vec![missing]));
    game.spool("voice Game.yarnproject --locale en").success();

    game.write("voice/de/Start_0100_Rosa.ogg", "OggS");
    game.spool("voice Game.yarnproject --accept").success();
    game.write("de.csv", "id,text\nStart_0100_Rosa,Rosa: Ebbe.");
    assert_eq!(game.spool("voice Game.yarnproject --json").json()[0]["problem"], "outdated");
    game.spool("voice Game.yarnproject --accept").success();
    game.spool("voice Game.yarnproject").success();
}

#[test]
fn control_characters_in_names_and_texts_never_reach_the_terminal() {
    let game = game();
    game.write(
        "act/Pier.yarn",
        "title: Start\n---\nR\x1b: a\u{9b} #line:a\x1b #audio:x\x1b\n<<go \x1b>>\n===",
    );
    game.write("back.csv", "id,text,\x1b\na\x1b,\x1b,x\n\x1b,\x1b");
    for command in [
        "strings import Game.yarnproject back.csv --locale de",
        "voice Game.yarnproject --assets .",
        "extract Game.yarnproject --character R",
        "delivery init Game.yarnproject",
        "dump-code Game.yarnproject",
    ] {
        let ran = game.spool(command);
        let printed = ran.out + &ran.err;
        assert!(printed.contains('?') || printed.contains("u{1b}"), "{printed}");
        assert!(!printed.contains(['\x1b', '\u{9b}']), "{printed:?}");
    }
}
