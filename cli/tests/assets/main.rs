//! The sound that `spool run` finds for each line.

#[path = "../common/mod.rs"]
mod common;

use common::{Folder, Ran};

fn assets(ran: &Ran) -> Vec<String> {
    assert_eq!(ran.code, 0, "{}", ran.err);
    let lines = ran.json().into_iter().filter(|event| event["event"] == "line");
    lines.map(|line| line["asset"].as_str().unwrap_or("none").to_owned()).collect()
}

const TAGGED: &str = "title: Start\n---
Hello. #line:hello #audio:/Game/Voice/Hello
Hello. #shadow:hello
Look. #audio:/Game/Voice/Chart
Psst. #audio:/Game/../Secret
Quiet.
===";

#[test]
fn a_tag_is_found_under_the_root_and_a_missing_clip_is_reported() {
    let files = ["Content/Voice/Hello.wav", "Content/Voice/Chart.png", "Secret.ogg"];
    let folder = Folder::with(&files.map(|name| (name, "")));
    folder.write("a.yarn", TAGGED);
    folder.spool("compile a.yarn -n a").success();
    for source in ["a.yarn", "a.spool"] {
        let ran = folder.spool(&format!("run {source} --json --assets Content"));
        assert_eq!(assets(&ran), ["Voice/Hello.wav", "Voice/Hello.wav", "none", "none", "none"]);
        assert!(ran.err.contains("a.yarn:5: there is no sound at `Voice/Chart`"), "{}", ran.err);
        assert!(
            ran.err.contains("a.yarn:6: `/Game/../Secret` is not a path inside"),
            "{}",
            ran.err
        );
    }
    assert_eq!(assets(&folder.spool("run a.yarn --json")), ["none"; 5]);
}

#[test]
fn the_project_gives_the_root_and_each_languages_folder() {
    let project = r#"{"projectFileVersion": 4, "sourceFiles": ["*.yarn"], "baseLanguage": "en",
        "localisation": {"en": {"assets": "../Content/English"}, "de": {"assets": "../Content/German"}},
        "spool": {"assetRoot": "../Content"}}"#;
    let script = "title: Start\n---\nA #line:a\nB #line:b\nC #line:c #audio:/Game/Bell\n===";
    let files = [
        "Content/English/a.ogg",
        "Content/English/b.ogg",
        "Content/German/a.ogg",
        "Content/Bell.ogg",
    ];
    let folder = Folder::with(&files.map(|name| (name, "")));
    folder.write("story/p.yarnproject", project);
    folder.write("story/a.yarn", script);
    let ran = folder.spool("run story/p.yarnproject --json --locale de-AT");
    assert_eq!(assets(&ran), ["German/a.ogg", "English/b.ogg", "Bell.ogg"]);
}

#[test]
fn an_id_does_not_match_a_longer_name() {
    let script = "title: Start\n---\nOnce. #line:horn\nTwice. #line:horn_again\n===";
    let folder = Folder::with(&[("a.yarn", script), ("Voice/en/horn_again.ogg", "")]);
    let ran = folder.spool("run a.yarn --json --assets Voice");
    assert_eq!(assets(&ran), ["none", "en/horn_again.ogg"]);
}

#[test]
fn a_second_audio_tag_is_a_warning_and_the_first_plays() {
    let script =
        "title: Start\n---\nHi. #audio:One #audiophile #audio:Two\nHo. #audio:One #audiophile\n===";
    let folder = Folder::with(&[("a.yarn", script), ("One.ogg", ""), ("Two.ogg", "")]);
    let found = folder.spool("check a.yarn --json").json();
    let found: Vec<_> = found.iter().map(|it| (it["code"].as_str(), it["line"].as_u64())).collect();
    assert_eq!(found, [(Some("SP0035"), Some(3))]);
    assert_eq!(assets(&folder.spool("run a.yarn --json --assets .")), ["One.ogg"; 2]);
}

#[test]
fn a_languages_own_recording_comes_before_a_rows_voice_asset() {
    let script = "title: Start\n---\nA #line:a #audio:A\nB #line:b #audio:B\n===";
    let folder = Folder::with(&[("a.yarn", script)]);
    let clip = include_bytes!("../../../examples/voiced/assets/en/ears.ogg");
    ["Voice/A.ogg", "Voice/B.ogg", "Voice/de/a.ogg"]
        .into_iter()
        .for_each(|it| folder.write(it, clip));
    folder.write(
        "p.yarnproject",
        r#"{"projectFileVersion": 4, "baseLanguage": "en", "spool": {"assetRoot": "Voice"}}"#,
    );
    folder.spool("delivery init p.yarnproject").success();
    assert_eq!(assets(&folder.spool("run p.yarnproject --json")), ["A.ogg", "B.ogg"]);
    assert_eq!(
        assets(&folder.spool("run p.yarnproject --json --locale de")),
        ["de/a.ogg", "B.ogg"]
    );
}
