//! A small project in a temporary folder, and documents for it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;
use yarnspool_compiler::delivery::{Changes, DeliveryError, Document, ImportMode, Workspace};
use yarnspool_compiler::{Diagnostics, Project};

pub const GUID: &str = "3d0b7e52-c1a9-4f66-88d0-7b1e95a2c4f1";
pub const TEXT_GUID: &str = "77e1c0de-52aa-4b09-9f13-c2d4e6f80a1b";
pub const PROJECT: &str = "game/Tower.yarnproject";
pub const TABLE: &str = "game/Tower.delivery.json";
pub const UPDATE: ImportMode<'_> = ImportMode::UpdateExisting { table: None };

const SCRIPT: &str = r#"title: Start
---
<<declare $oil = 15>>
<<declare $keeper = "Wren">>
<<declare $is_low = $oil < 5>>
Rosa: Light the lamp. #line:lamp #audio:/Game/Voice/Lamp
Rosa: {$keeper}, {$oil + 1} cans, {$is_low}. #line:cans
Rosa: Light the lamp. #shadow:lamp
<<set $oil to 1>>
-> Go up. #line:up
    <<jump Start>>
==="#;

pub struct Game(TempDir);

impl Game {
    /// With an identity, an asset root and a German sheet, but no table.
    pub fn new() -> Self {
        let game = Self(TempDir::new().unwrap());
        game.write(PROJECT, project_file(json!({})));
        game.write("game/Tower.yarn", SCRIPT);
        game.write("game/de.csv", "id,text\n");
        game.write("Content/Voice/Lamp.wav", wav(2500));
        game
    }

    /// With these rows in its saved table.
    pub fn with(rows: Value) -> Self {
        let (game, rows) = (Self::new(), document(rows));
        let mut project = game.load();
        game.create(&mut project, &rows, TABLE).unwrap();
        project.save_delivery().unwrap();
        game
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{text}");
        self.write(name, text.replace(old, new));
    }

    pub fn load(&self) -> Project {
        self.load_from(PROJECT)
    }

    pub fn load_from(&self, name: &str) -> Project {
        Project::load(&[self.path(name)]).unwrap()
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::new(self.0.path())
    }

    pub fn import(
        &self,
        project: &mut Project,
        document: &Value,
        mode: ImportMode<'_>,
    ) -> Result<Changes, DeliveryError> {
        let assets = project.asset_registry();
        self.workspace().import(&parsed(document), project, mode, assets.as_ref().map(|it| it as _))
    }

    pub fn create(
        &self,
        project: &mut Project,
        document: &Value,
        table: &str,
    ) -> Result<Changes, DeliveryError> {
        self.import(
            project,
            document,
            ImportMode::CreateNewPreservingIdentity { destination: &self.path(table) },
        )
    }

    /// Every folder, and every file with its bytes.
    pub fn disk(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths =
            walkdir::WalkDir::new(self.0.path()).into_iter().map(|it| it.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect()
    }
}

/// `ours` is added to the `spool` key.
pub fn project_file(ours: Value) -> String {
    let identity = json!({
        "dialogueId": { "stableId": "tower", "guid": GUID }, "textIdentityGuid": TEXT_GUID, "assetRoot": "../Content",
    });
    let file = json!({
        "projectFileVersion": 4, "baseLanguage": "en", "localisation": { "de": { "strings": "de.csv" } },
        "spool": merged(identity, ours),
    });
    format!("{file:#}")
}

pub fn document(rows: Value) -> Value {
    json!({
        "schema": "DialogueDirector.LineDelivery", "schemaVersion": 1,
        "ownerDialogueId": { "stableId": "tower", "guid": GUID }, "ownerTextIdentityGuid": TEXT_GUID,
        "dataTable": { "assetPath": "Elsewhere.json" }, "rows": rows,
    })
}

pub fn parsed(document: &Value) -> Document {
    Document::from_text("Document.json", &format!("{document:#}"))
}

/// A caption-only row, unless `fields` say otherwise.
pub fn row(text_id: &str, fields: Value) -> Value {
    merged(json!({ "textId": text_id, "deliveryMode": "CaptionOnly" }), fields)
}

pub fn plain_rows(text_ids: &[&str]) -> Value {
    text_ids.iter().map(|it| row(it, json!({}))).collect()
}

pub fn voiced(path: &str) -> Value {
    json!({ "deliveryMode": "VoiceAndCaption", "voiceAsset": path })
}

pub fn oil_caption() -> Value {
    json!({ "captionText": "Rosa: [b]{oil}[/b] left.", "captionFormatArguments": [{ "name": "oil", "type": "Number" }] })
}

pub fn timing(start: f64, duration: f64) -> Value {
    json!({ "startSeconds": start, "durationSeconds": duration })
}

pub fn merged(mut base: Value, more: Value) -> Value {
    base.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    base
}

pub fn messages(diagnostics: &Diagnostics) -> Vec<String> {
    diagnostics.iter().map(|it| format!("{}: {}", it.severity(), it.message())).collect()
}

#[track_caller]
pub fn faults<T: std::fmt::Debug>(result: Result<T, DeliveryError>) -> Vec<String> {
    match result {
        Err(DeliveryError::Faults(faults)) => messages(&faults),
        other => panic!("{other:?}"),
    }
}

/// Silence, at a thousand samples a second.
pub fn wav(milliseconds: u32) -> Vec<u8> {
    let numbers = |all: &[u32]| all.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let format = numbers(&[16, 0x0001_0001, 1000, 1000, 0x0008_0001]);
    let [whole, data] = [36 + milliseconds, milliseconds].map(u32::to_le_bytes);
    [b"RIFF", &whole[..], b"WAVEfmt ", &format, b"data", &data, &vec![128; milliseconds as usize]]
        .concat()
}
