//! Translation sheets, as PO if the input has a `msgid` and else as CSV, and string tables.

#![no_main]

use std::fs;
use std::path::Path;

use yarnspool_compiler::{Project, author};
use yarnspool_fuzz::{compile, harbour, write};
use yarnspool_runtime::{Locale, Localizer, StringTable};

fn german() -> Locale {
    Locale::parse("de").unwrap()
}

/// What a German player would see of each line.
fn played(project: &Path) -> Option<Vec<String>> {
    let table = Project::load(&[project]).ok()?.compile().ok()?.to_table();
    let mut localizer = Localizer::new(table.clone());
    localizer.set_locale(german());
    let shown = |id| localizer.line(id, &[2.into()]).unwrap().text().to_owned();
    Some(table.lines().map(|line| line.id()).map(shown).collect())
}

fn update(project: &Path) -> Result<(), author::AuthorError> {
    author::update_sheets(&Project::load(&[project]).unwrap(), &[]).map(drop)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    _ = StringTable::from_csv(german(), &text);

    let name = if text.contains("msgid") { "de.po" } else { "de.csv" };
    let (sheet, project) = (write(name, bytes), harbour(name, None));
    compile(&Project::load(&[&project]).unwrap());

    let before = played(&project);
    if update(&project).is_err() {
        return assert_eq!(fs::read(&sheet).unwrap(), bytes);
    }
    // An update loses no translation, and a second one has nothing to do.
    assert_eq!(played(&project), before);
    let updated = fs::read(&sheet).unwrap();
    update(&project).unwrap();
    assert_eq!(
        String::from_utf8_lossy(&fs::read(&sheet).unwrap()),
        String::from_utf8_lossy(&updated)
    );
});
