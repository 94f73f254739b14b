use std::fs;

use serde_json::json;

use crate::{Folder, node, story, texts};

#[test]
fn a_table_plays_without_its_scripts() {
    let folder = story("Rosa: Hello.");
    folder.spool("compile Story.yarn -o out/deep -n Game").success();
    fs::remove_file(folder.path("Story.yarn")).unwrap();
    folder.spool("verify out/deep/Game.spool").success();
    assert_eq!(texts(&folder.spool("run out/deep/Game.spool --json")), ["Rosa: Hello.", "(end)"]);
}

#[test]
fn a_failed_compile_leaves_the_old_table() {
    let folder = story("Rosa: Hello.");
    folder.spool("compile Story.yarn").success();
    let before = fs::read(folder.path("Story.spool")).unwrap();
    folder.write("Story.yarn", node("Start", "<<if true>>"));
    assert!(folder.spool("compile Story.yarn").failure().contains("Story.yarn:3:1"));
    assert_eq!(fs::read(folder.path("Story.spool")).unwrap(), before);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn the_table_is_the_same_from_any_folder_and_on_any_number_of_threads() {
    let folder = Folder::with(&[(
        "game/Game.yarnproject",
        r#"{ "projectFileVersion": 4, "baseLanguage": "en" }"#,
    )]);
    for index in 0..40 {
        let body = format!("<<set $v{} to {index}>>\nRosa: {{$v0}} <<once>>", index % 7);
        folder.write(&format!("game/{index}.yarn"), node(&format!("Node{index}"), &body));
    }
    folder.spool("compile game/Game.yarnproject -n Many").success();
    let mut inside = folder.command("compile Game.yarnproject -o .. -n One");
    inside.current_dir(folder.path("game")).env("RAYON_NUM_THREADS", "1");
    assert!(inside.output().unwrap().status.success());
    let [many, one] = ["Many.spool", "One.spool"].map(|it| fs::read(folder.path(it)).unwrap());
    assert!(many == one);
}

#[test]
fn check_gives_diagnostics_as_json_and_can_deny_warnings() {
    let folder = story("  <<jump Stairs>>");
    let ran = folder.spool("check Story.yarn --json");
    let row = &ran.json()[0];
    let keys = ["code", "severity", "file", "line", "column"].map(|key| row[key].clone());
    assert_eq!(json!(keys), json!(["YS0012", "warning", "Story.yarn", 3, 10]));
    assert_eq!(ran.code, 0);
    folder.spool("check Story.yarn --deny-warnings").failure();
}

#[test]
fn lines_gives_a_shadow_its_sources_text() {
    let folder = story("Rosa: [b]Look[/b] #line:a #picture:lamp\nRosa: [b]Look[/b] #shadow:a");
    let rows = folder.spool("lines Story.yarn --json").json();
    assert_eq!(rows[0]["metadata"], json!(["line:a", "picture:lamp"]));
    assert_eq!(
        (&rows[1]["text"], &rows[1]["shadow_of"]),
        (&json!("Rosa: [b]Look[/b]"), &json!("line:a"))
    );
    assert_eq!(folder.spool("lines Story.yarn --json --id line:a").json().len(), 1);
    assert!(folder.spool("lines Story.yarn --id line:b").failure().contains("line:b"));
}

#[test]
fn verify_notices_a_changed_byte() {
    let folder = story("Rosa: Hello.");
    folder.spool("compile Story.yarn").success();
    let mut bytes = fs::read(folder.path("Story.spool")).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    folder.write("Story.spool", bytes);
    assert!(folder.spool("verify Story.spool").failure().contains("damaged"));
}

#[test]
fn bad_input_is_exit_1_and_a_wrong_call_exit_2() {
    let folder = Folder::with(&[("Story.spool", "title: Start"), ("A.yarnproject", "{}")]);
    assert!(folder.spool("compile Missing.yarn").failure().contains("Missing.yarn"));
    assert!(folder.spool("run Story.spool").failure().contains("Story.spool"));
    for call in [
        "compile",
        "compile Story.spool",
        "check A.yarnproject B.yarn",
        "run A.yarnproject --seed x",
    ] {
        assert_eq!(folder.spool(call).code, 2, "{call}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = story("Rosa: Again.\n<<jump Start>>");
    let mut child = folder.command("run Story.yarn --json").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert!(!String::from_utf8_lossy(&output.stderr).contains("pipe"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = story(
        "Rosa: \x1b]0;title\x07 \u{9b}2J\n<<wave \x1b[2J>>\n-> \x1b[8m\n<<jump No\x1bwhere>>",
    );
    let sound = story("Rosa: \x1b]0;title\x07 \u{9b}2J\n<<wave \x1b\\[2J>>\n-> \x1bc <<if false>>");
    let runs = [folder.spool("check Story.yarn")].into_iter().chain(
        ["run", "lines", "explore"].map(|command| sound.spool(&format!("{command} Story.yarn"))),
    );
    for ran in runs {
        let all = ran.out + &ran.err;
        assert!(all.contains('?'), "{all}");
        assert!(!all.contains(|it: char| it.is_control() && !it.is_ascii_whitespace()), "{all:?}");
    }
}
