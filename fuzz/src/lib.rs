//! What the fuzz targets share.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use tempfile::TempDir;
use yarnspool_compiler::Project;
use yarnspool_runtime::Table;
use yarnspool_test_corpus::{exercise, table};

pub const SCRIPT: &str = include_str!("../../test-corpus/saves/Story.yarn");

pub static TABLE: LazyLock<Table> = LazyLock::new(|| table(SCRIPT));

/// Puts a file in this process's folder, and gives its path.
pub fn write(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    // Deep enough that a pattern which starts with a few `..` stays among our own files.
    let folder = FOLDER.path().join("a/b/c/d/e/f");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}

/// A project with a few tagged lines, an identity, a delivery table if one is named, and a German
/// sheet. The caller writes those two.
pub fn harbour(sheet: &str, delivery: Option<&str>) -> PathBuf {
    write("Harbour.yarn", include_str!("../../bindings/c/examples/story/Harbour.yarn"));
    let project = serde_json::json!({
        "projectFileVersion": 4,
        "baseLanguage": "en",
        "localisation": { "de": { "strings": sheet } },
        "spool": {
            "dialogueId": { "stableId": "harbour", "guid": "55e6c2a5-50bf-409e-8875-2639db1087cc" },
            "textIdentityGuid": "3905372d-7a10-44ea-9029-105ffdbb2220",
            "lineDelivery": delivery,
        },
    });
    write("Harbour.yarnproject", project.to_string())
}

/// The report must draw, and a table that is made must be sound and must play.
pub fn compile(project: &Project) {
    let diagnostics = match project.compile() {
        Ok(compiled) => {
            let table = compiled.to_table();
            table.verify().unwrap();
            exercise::table(&table);
            compiled.diagnostics().clone()
        }
        Err(diagnostics) => diagnostics,
    };
    assert!(diagnostics.iter().all(|it| it.place().line() > 0));
    assert!(!diagnostics.to_string().contains('\x1b'));
}
