//! Writes a key and text table, for a program to read.

use std::borrow::Cow;
use std::path::Path;

use yarnspool_runtime::Locale;

use super::pseudo::pseudo;
use crate::author::AuthorError;
use crate::author::catalog::Catalog;
use crate::author::sheet::{CsvText, TABLE_HEADINGS};
use crate::project::{Project, replace_output};

/// Writes a `Key,SourceString` table of the text that players of `locale` see, or else of the base
/// text. Returns how many of its rows hold the base text for want of a translation.
///
/// # Errors
/// If a script has an error or an untagged line, the locale is unknown, or `path` is one of the
/// project's own files.
pub fn export_table(
    project: &Project,
    locale: Option<&Locale>,
    path: &Path,
) -> Result<usize, AuthorError> {
    project.refuse_own_file(path)?;
    project.with_catalog(|catalog| {
        let texts = catalog.texts_in(locale.unwrap_or(project.config.base_locale()))?;
        let untranslated = texts.iter().filter(|it| it.is_none()).count();
        let entries = texts.into_iter().zip(&catalog.entries.list);
        write(catalog, entries.map(|(text, entry)| text.unwrap_or(Cow::from(&*entry.text))), path)?;
        Ok(untranslated)
    })
}

/// Writes such a table in a longer, accented language, for testing layouts and fonts. Speakers,
/// placeholders and markup are intact. `path` may be the sheet of a pseudo-locale such as `en-XA`.
///
/// # Errors
/// As [`export_table`].
pub fn export_pseudo_table(project: &Project, path: &Path) -> Result<(), AuthorError> {
    let is_pseudo = |code: &str| code.ends_with("-XA") || code.starts_with("qps");
    let sheets = project.sheets.iter().filter(|it| is_pseudo(project.locale_of(it).as_str()));
    if !sheets.into_iter().any(|it| it.path.canonicalize().ok() == path.canonicalize().ok()) {
        project.refuse_own_file(path)?;
    }
    project.with_catalog(|catalog| {
        let mut compiler = catalog.text_compiler();
        let texts = catalog.entries.list.iter().map(|entry| {
            pseudo(&entry.text, compiler.compile(&entry.text, false).has_speaker()).into()
        });
        write(catalog, texts, path)
    })
}

// A guard against spreadsheet formulas would show up in the game.
fn write<'a>(
    catalog: &Catalog<'_>,
    texts: impl Iterator<Item = Cow<'a, str>>,
    path: &Path,
) -> Result<(), AuthorError> {
    catalog.refuse_untagged()?;
    let mut table = CsvText::new(b',', "\r\n");
    table.row(TABLE_HEADINGS);
    catalog
        .entries
        .list
        .iter()
        .zip(texts)
        .for_each(|(entry, text)| table.row([&*entry.key, &text]));
    Ok(replace_output(path, |out| out.write_all(table.finish().as_bytes()))?)
}
