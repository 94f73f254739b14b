//! `spool delivery` and `spool clone`, and delivery data in the other commands.

#[path = "../common/mod.rs"]
mod common;
mod exchange;
mod play;
mod translate;

use serde_json::{Value, json};

use self::common::Folder;

const PROJECT: &str = "game/Tower.yarnproject";
const TABLE: &str = "game/Tower.delivery.json";

const SETTINGS: &str = r#"{
  "projectFileVersion": 4,
  "baseLanguage": "en",
  "localisation": { "de": { "strings": "de.csv" } },
  "spool": { "assetRoot": "../Content" }
}"#;

const SCRIPT: &str = "title: Start
---
<<declare $oil = 15>>
Rosa: Light the lamp. #line:lamp #audio:/Game/Voice/Lamp
A note. #line:note
Wind. #line:wind
Rosa: Hm. #line:hm
Rosa: {$oil} cans. #line:cans
===";

/// A project after `spool delivery init`.
fn game() -> Folder {
    let folder = Folder::with(&[
        (PROJECT, SETTINGS),
        ("game/Tower.yarn", SCRIPT),
        ("game/de.csv", "id,text\n"),
        ("Content/Voice/Lamp.ogg", "OggS"),
        ("Content/Voice/Hm.ogg", "OggS"),
    ]);
    assert_eq!(folder.spool(&format!("delivery init {PROJECT}")).success(), "added lamp\n");
    folder
}

/// Writes `Document.json` for the project, with these rows.
fn write_document(folder: &Folder, rows: Value) {
    let exported = folder.spool(&format!("delivery export {PROJECT}")).success();
    let mut document: Value = serde_json::from_str(&exported).unwrap();
    document["rows"] = rows;
    folder.write("Document.json", format!("{document:#}"));
}

/// A project with a row in each mode.
fn voiced_game() -> Folder {
    let folder = game();
    let rows = json!([
        {
            "textId": "lamp", "deliveryMode": "VoiceAndCaption", "voiceAsset": "/Game/Voice/Lamp",
            "writtenText": "Not shown.", "captionText": "Rosa counts [b]{oil}[/b] cans.",
            "captionFormatArguments": [{ "name": "oil", "type": "Number" }],
            "defaultCaptionTiming": { "startSeconds": 0, "durationSeconds": 2.5 },
            "cultureTimingOverrides": [{ "culture": "de", "timing": { "startSeconds": 0.25, "durationSeconds": 3 } }],
        },
        { "textId": "note", "deliveryMode": "WrittenOnly", "writtenText": "Back soon.", "voiceAsset": "/Game/Voice/Hm" },
        { "textId": "wind", "deliveryMode": "CaptionOnly" },
        { "textId": "hm", "deliveryMode": "VoiceOnly", "voiceAsset": "/Game/Voice/Hm" },
    ]);
    write_document(&folder, rows);
    folder
        .spool(&format!("delivery import Document.json {PROJECT} --mode update --save"))
        .success();
    folder
}
