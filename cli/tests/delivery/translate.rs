use crate::common::Folder;
use crate::{PROJECT, voiced_game};

/// What the keys of the project's written and caption texts start with.
fn text_guid(folder: &Folder, project: &str) -> String {
    let settings: serde_json::Value = serde_json::from_str(&folder.read(project)).unwrap();
    settings["spool"]["textIdentityGuid"].as_str().unwrap().into()
}

fn german_caption(folder: &Folder, project: &str) -> String {
    let events = folder.spool(&format!("run {project} --json --locale de")).json();
    events[0]["delivery"]["caption"].as_str().unwrap().into()
}

#[test]
fn each_text_that_is_not_empty_gets_a_row_in_the_sheet() {
    let folder = voiced_game();
    folder.spool(&format!("strings update {PROJECT}")).success();
    let (sheet, guid) = (folder.read("game/de.csv"), text_guid(&folder, PROJECT));
    let keys: Vec<_> = sheet.split([',', '\n']).filter_map(|it| it.strip_prefix(&guid)).collect();
    assert_eq!(keys, [".lamp.Written", ".lamp.Caption", ".note.Written"]);
    assert!(sheet.contains("Rosa counts [b]{oil}[/b] cans."));
    assert_eq!(
        folder.spool(&format!("strings status {PROJECT} --json")).json()[0]["missing"],
        5 + 3
    );
}

#[test]
fn a_returned_caption_plays_and_is_still_up_to_date_in_a_clone() {
    const COPY: &str = "copy/Keep.yarnproject";
    let folder = voiced_game();
    folder.spool(&format!("strings update {PROJECT}")).success();
    folder.write(
        "back.csv",
        format!("id,text\n{}.lamp.Caption,Noch {{oil}}.\n", text_guid(&folder, PROJECT)),
    );
    folder.spool(&format!("strings import {PROJECT} back.csv --locale de")).success();
    folder.spool(&format!("clone {PROJECT} {COPY}")).success();

    let status = |project| folder.spool(&format!("strings status {project} --json")).json();
    assert_eq!((&status(COPY), &status(COPY)[0]["translated"]), (&status(PROJECT), &1.into()));
    folder.write("copy/de.csv", folder.read("copy/de.csv").replace("Noch", "Nur"));
    assert_eq!([PROJECT, COPY].map(|it| german_caption(&folder, it)), ["Noch 15.", "Nur 15."]);
}

#[test]
fn a_pseudo_locale_keeps_named_placeholders() {
    let folder = voiced_game();
    folder.spool(&format!("strings export {PROJECT} --pseudo -o pseudo.csv")).success();
    assert!(folder.read("pseudo.csv").contains("[b]{oil}[/b]"));
}

#[test]
fn the_voice_audit_follows_the_voice_asset_and_not_the_tag() {
    let folder = voiced_game();
    folder.write(
        "game/Tower.yarn",
        folder.read("game/Tower.yarn").replace("Voice/Lamp", "Voice/Old"),
    );
    assert_eq!(folder.spool(&format!("voice {PROJECT} --json")).success(), "");
    std::fs::remove_file(folder.path("Content/Voice/Hm.ogg")).unwrap();
    let found = folder.spool(&format!("voice {PROJECT} --json")).json();
    assert!(
        !found.is_empty()
            && found.iter().all(|it| it["problem"] == "missing" && it["id"] == "line:hm"),
        "{found:?}"
    );
}
