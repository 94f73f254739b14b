//! Tagging, translating and recording, through the library.

mod translated;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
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

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(bytes).collect()
}
