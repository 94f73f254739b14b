//! Importing and exporting delivery data, which must grow no faster than its rows.

use std::hint::black_box;

use serde_json::{Value, json};
use yarnspool_compiler::Project;
use yarnspool_compiler::delivery::{Asset, AssetRegistry, Document, ImportMode, Workspace};

use crate::Bench;
use crate::bench::{Target, Work};
use crate::game::{Game, Prose, line_id};

pub fn run(bench: &mut Bench) {
    let (large, small) = (Exchange::new(100_000), Exchange::new(10_000));
    let mut compare = |label, work: fn(&Exchange)| {
        let [large, small] = [("ours", &large), ("our 10,000", &small)];
        let [large, small] = [large, small].map(|(name, it)| Work::new(name, 1, move || work(it)));
        bench.compare(label, Target::AtMost(12.0), large, small);
    };
    compare("Import 100,000 delivery rows", Exchange::import);
    compare("Export 100,000 delivery rows", Exchange::export);
}

/// Stands in for 100,000 files, whose cost would be the disk's and not ours.
struct EverySound;

impl AssetRegistry for EverySound {
    fn look_up(&self, _: &str) -> Asset {
        Asset::Sound
    }
}

/// A game with a row for each line, and a shuffled document that rewords each caption.
struct Exchange(Game);

impl Exchange {
    fn new(rows: usize) -> Self {
        let exchange = Self(Game::new(rows));
        let mut project = exchange.load();
        Workspace::new(exchange.0.folder()).init(&mut project, None).unwrap();
        project.save_delivery().unwrap();

        let mut document: Value =
            serde_json::from_str(&project.export_delivery().unwrap()).unwrap();
        let mut prose = Prose::new();
        let mut reword = || {
            let mut all: Vec<_> = (0..rows).map(|index| row(index, &mut prose)).collect();
            fastrand::Rng::with_seed(1).shuffle(&mut all);
            document["rows"] = all.into();
            exchange.0.write("Document.json", &format!("{document:#}"));
        };
        reword();
        exchange.imported().save_delivery().unwrap();
        reword();
        exchange
    }

    fn load(&self) -> Project {
        Project::load(&[self.0.project()]).unwrap()
    }

    fn imported(&self) -> Project {
        let (mut project, folder) = (self.load(), self.0.folder());
        let document = Document::read(folder.join("Document.json")).unwrap();
        let mode = ImportMode::UpdateExisting { table: None };
        let changes =
            Workspace::new(folder).import(&document, &mut project, mode, Some(&EverySound));
        assert!(!changes.unwrap().is_empty());
        project
    }

    /// From the files on disk to the new table's text in memory.
    fn import(&self) {
        black_box(self.imported());
    }

    /// From the files on disk to the document's text in memory.
    fn export(&self) {
        black_box(self.load().export_delivery().unwrap());
    }
}

fn row(index: usize, prose: &mut Prose) -> Value {
    let timing =
        json!({ "startSeconds": 0.25, "durationSeconds": 1.5 + (index % 50) as f64 / 10.0 });
    json!({
        "textId": line_id(index).strip_prefix("line:"),
        "deliveryMode": "VoiceAndCaption",
        "captionText": format!("{}, [b]{{name}}[/b].", prose.words(4, 12)),
        "captionFormatArguments": [{ "name": "name", "type": "String" }],
        "voiceAsset": format!("/Game/Voice/{index}"),
        "defaultCaptionTiming": timing,
        "cultureTimingOverrides": [{ "culture": "de", "timing": timing }],
    })
}
