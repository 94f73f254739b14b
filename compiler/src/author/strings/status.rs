//! Counts how far each translation has come.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use yarnspool_runtime::Locale;
use yarnspool_runtime::internal::TextCompiler;

use crate::author::AuthorError;
use crate::author::catalog::{Catalog, Matched};
use crate::author::entries::Entry;
use crate::author::sheet::Depth;
use crate::project::Project;

/// How far one locale has come. Each line counts once, and shadows not at all.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SheetStatus {
    /// The locale.
    pub locale: Locale,
    /// Lines that need no more work.
    pub translated: usize,
    /// Lines with no row, or an empty one.
    pub missing: usize,
    /// Lines whose base text has changed, whether or not an update has marked them yet.
    pub stale: usize,
    /// Lines whose translation cannot be played, stale or not.
    pub broken: usize,
    /// Rows whose line has gone.
    pub obsolete: usize,
    /// Words of base text, without speakers and markup, in the translated lines.
    pub words_done: usize,
    /// The same, in the missing, stale and broken lines.
    pub words_left: usize,
}

/// The status of each locale that has a sheet.
///
/// # Errors
/// If a script has an error, or a sheet is ambiguous.
pub fn sheet_status(project: &Project) -> Result<Vec<SheetStatus>, AuthorError> {
    project.with_catalog(|catalog| {
        let files = project.sheets_of(&[])?;
        let count = |compiler: &mut TextCompiler, entry: &Entry<'_>| {
            count_words(compiler.compile(&entry.text, false).outline().without_character())
        };
        let words = catalog.entries.list.par_iter().map_init(|| catalog.text_compiler(), count);
        let words: Vec<_> = words.collect();
        let statuses = files.par_iter().map(|file| {
            let matched = catalog.read(file, Depth::Translations)?;
            Ok(status(catalog, project.locale_of(file), &matched, &words))
        });
        statuses.collect::<Vec<_>>().into_iter().collect()
    })
}

fn status(
    catalog: &Catalog<'_>,
    locale: &Locale,
    matched: &Matched<'_>,
    words: &[usize],
) -> SheetStatus {
    let mut status = SheetStatus {
        locale: locale.clone(),
        translated: 0,
        missing: 0,
        stale: 0,
        broken: 0,
        obsolete: count_obsolete(catalog, matched),
        words_done: 0,
        words_left: 0,
    };
    let playable = catalog.playable(locale, matched);
    for (index, entry) in catalog.entries.list.iter().enumerate() {
        let (lines, total) = match matched.row(index).filter(|row| row.is_translated()) {
            None => (&mut status.missing, &mut status.words_left),
            Some(_) if !playable[index] => (&mut status.broken, &mut status.words_left),
            Some(row) if row.is_stale || catalog.is_outdated(entry, row) => {
                (&mut status.stale, &mut status.words_left)
            }
            Some(_) => (&mut status.translated, &mut status.words_done),
        };
        *lines += 1;
        *total += words[index];
    }
    status
}

fn count_obsolete(catalog: &Catalog<'_>, matched: &Matched<'_>) -> usize {
    let keys = matched.spare_rows().map(|row| row.key.trim());
    keys.filter(|key| catalog.entries.find(key).is_none()).collect::<FxHashSet<_>>().len()
}

/// Chinese and Japanese have no spaces, and are counted by the character, as translators do.
fn count_words(text: &str) -> usize {
    let is_word_alone = |it| matches!(it, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
    let (mut count, mut is_in_word) = (0, false);
    for character in text.chars() {
        if character.is_whitespace() || is_word_alone(character) {
            count += usize::from(is_word_alone(character));
            is_in_word = false;
        } else if !is_in_word && character.is_alphanumeric() {
            count += 1;
            is_in_word = true;
        }
    }
    count
}
