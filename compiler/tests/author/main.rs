//! Tagging, translating and recording, through the library.

mod export;
mod extract;
mod import;
mod tag;
mod translated;
mod update;
mod voice;
#[cfg(feature = "xlsx")]
mod workbook;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use yarnspool_compiler::author::{self, ChangeKind, SheetUpdate};
use yarnspool_compiler::{Code, Project};
use yarnspool_runtime::{Locale, Localizer, Value};

/// A project in English with one script, and one sheet, which may not exist yet.
struct Game {
    folder: TempDir,
    locale: Locale,
    sheet: &'static str,
}

impl Game {
    /// `sheet` is named after its locale. `body` starts at line 3 of the script.
    fn new(sheet: &'static str, body: &str) -> Self {
        let locale = Locale::parse(sheet.split('.').next().unwrap()).unwrap();
        let game = Self { folder: TempDir::new().unwrap(), locale, sheet };
        game.set_locales(&format!(r#""{}": {{ "strings": "{sheet}" }}"#, game.locale));
        game.set_body(body);
        game
    }

    fn with_sheet(self, bytes: impl AsRef<[u8]>) -> Self {
        self.write(self.sheet, bytes);
        self
    }

    fn set_locales(&self, locales: &str) {
        let start = r#""projectFileVersion": 4, "baseLanguage": "en""#;
        self.write(
            "Game.yarnproject",
            format!(r#"{{ {start}, "localisation": {{ {locales} }} }}"#),
        );
    }

    fn set_body(&self, body: &str) {
        self.write("Pier.yarn", format!("title: Start\n---\n{body}\n===\n"));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn update(&self) -> SheetUpdate {
        author::update_sheets(&self.project(), &[]).unwrap().remove(0)
    }

    /// Translated, missing, stale, broken and obsolete.
    fn status(&self) -> [usize; 5] {
        let it = author::sheet_status(&self.project()).unwrap().remove(0);
        [it.translated, it.missing, it.stale, it.broken, it.obsolete]
    }

    fn import(&self, name: &str) -> Vec<(String, ChangeKind)> {
        let mut imported =
            author::import_translations(&self.project(), &self.path(name), None).unwrap();
        imported.remove(0).changes.into_iter().map(|it| (it.id, it.kind)).collect()
    }

    /// The cells under a heading of the sheet, if that has commas.
    fn column(&self, heading: &str) -> Vec<String> {
        column(&fs::read(self.path(self.sheet)).unwrap(), heading)
    }

    fn project(&self) -> Project {
        Project::load(&[self.path("Game.yarnproject")]).unwrap()
    }

    fn localizer(&self) -> Localizer {
        let table = self.project().compile().unwrap().to_table();
        table.verify().unwrap();
        let mut localizer = Localizer::new(table);
        localizer.set_locale(self.locale.clone());
        localizer
    }

    /// What a player of the sheet's language sees.
    fn shown(&self, id: &str, values: &[Value]) -> String {
        self.localizer().line(id, values).unwrap().text().to_owned()
    }

    /// Each diagnostic's code and line.
    fn findings(&self) -> Vec<(Code, u32)> {
        self.project().check().iter().map(|it| (it.code(), it.place().line())).collect()
    }
}

fn column(csv: &[u8], heading: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv);
    let at = reader.headers().unwrap().iter().position(|it| it == heading).unwrap();
    reader.records().map(|row| row.unwrap()[at].to_owned()).collect()
}

fn shared(path: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../shared", path].iter().collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
}
