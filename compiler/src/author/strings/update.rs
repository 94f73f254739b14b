//! Brings a sheet up to date with the scripts.

use std::borrow::Cow;
use std::mem;
use std::path::PathBuf;

use rayon::prelude::*;
use yarnspool_runtime::Locale;

use crate::author::AuthorError;
use crate::author::catalog::{Catalog, Context, Matched};
use crate::author::sheet::{Depth, Placed, Row, Sheet};
use crate::project::{Project, SheetFile, replace_file};

/// What an update did to one sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetUpdate {
    /// Its locale.
    pub locale: Locale,
    /// Its file.
    pub path: PathBuf,
    /// Whether the file was written. One that would not change is left alone.
    pub is_written: bool,
    /// Rows for new lines.
    pub added: usize,
    /// Translations whose base text has changed since the last update.
    pub made_stale: usize,
    /// Rows whose line has gone since the last update.
    pub made_obsolete: usize,
    /// Obsolete rows whose line is back.
    pub restored: usize,
}

/// Creates or updates the sheets of `locales`, or all of them if that is empty. No translation,
/// comment or unknown column is changed or lost.
///
/// # Errors
/// If a script has an error or an untagged line, or a sheet is ambiguous; then nothing is written.
pub fn update_sheets(
    project: &Project,
    locales: &[Locale],
) -> Result<Vec<SheetUpdate>, AuthorError> {
    project.with_catalog(|catalog| {
        let files = project.sheets_of(locales)?;
        catalog.refuse_untagged()?;
        let (sheets, contexts): (Vec<_>, _) = rayon::join(
            || files.par_iter().map(|file| Updated::read(catalog, file)).collect(),
            || catalog.contexts(),
        );
        let sheets = sheets.into_iter().collect::<Result<Vec<_>, _>>()?;
        sheets.into_par_iter().map(|sheet| sheet.save(project, &contexts)).collect()
    })
}

/// A sheet that has a row for every entry.
pub(super) struct Updated<'a> {
    file: &'a SheetFile,
    pub sheet: Sheet<'a>,
    /// The position of each entry's row.
    pub positions: Vec<usize>,
    /// Rows that only repeat another.
    is_redundant: Vec<bool>,
    summary: SheetUpdate,
}

impl<'a> Updated<'a> {
    pub fn read(catalog: &'a Catalog<'_>, file: &'a SheetFile) -> Result<Self, AuthorError> {
        let Matched { mut sheet, positions } = catalog.read(file, Depth::Whole)?;
        let mut summary = SheetUpdate {
            locale: catalog.project.locale_of(file).clone(),
            path: file.path.clone(),
            is_written: false,
            added: 0,
            made_stale: 0,
            made_obsolete: 0,
            restored: 0,
        };
        let mut is_live = vec![false; sheet.rows.len()];
        let positions = catalog.entries.list.iter().zip(positions).map(|(entry, position)| {
            let Some(position) = position.map(|it| it as usize) else {
                summary.added += 1;
                let (key, original) = (Cow::from(&*entry.key), Cow::from(&*entry.text));
                sheet.rows.push(Row { key, original, ..Row::default() });
                return sheet.rows.len() - 1;
            };
            is_live[position] = true;
            let row = &mut sheet.rows[position];
            summary.restored += usize::from(mem::take(&mut row.is_obsolete));
            let is_outdated = row.is_translated() && catalog.is_outdated(entry, row);
            summary.made_stale += usize::from(is_outdated && !row.is_stale);
            row.rebase(&entry.text, is_outdated);
            position
        });
        let positions = positions.collect();
        let is_redundant = vec![false; sheet.rows.len()];
        let mut updated = Self { file, sheet, positions, is_redundant, summary };
        for position in (0..is_live.len()).filter(|&it| !is_live[it]) {
            updated.retire(catalog, position);
        }
        Ok(updated)
    }

    /// Deals with a row that is not any entry's.
    fn retire(&mut self, catalog: &Catalog<'_>, position: usize) {
        let (is_po, row) = (self.sheet.is_po(), &self.sheet.rows[position]);
        let live = catalog.entries.find(&row.key).map(|it| self.positions[it]);
        let adds_cells =
            live.is_some_and(|live| self.sheet.adds_cells(row, &self.sheet.rows[live]));
        if let Some(Ok([row, live])) =
            live.map(|it| self.sheet.rows.get_disjoint_mut([position, it]))
        {
            let adds_text = row.is_translated() && row.text != live.text;
            let adds_notes = row.comment != live.comment && !row.comment.is_empty()
                || row.flags != live.flags && !row.flags.is_empty()
                || adds_cells;
            // gettext refuses two entries with the same context and base text.
            let must_join = is_po && row.original == live.original;
            if must_join {
                live.add_comment(&row.comment);
                live.add_comment(if adds_text { &row.text } else { "" });
            }
            self.is_redundant[position] = must_join || !adds_text && !adds_notes;
        }
        let row = &mut self.sheet.rows[position];
        if !row.key.is_empty() && !self.is_redundant[position] {
            self.summary.made_obsolete += usize::from(!mem::replace(&mut row.is_obsolete, true));
        }
    }

    /// Script order, and then the obsolete rows. A row with no key stays above the next live one.
    fn placed<'s>(&'s self, contexts: &'s [Context<'s>]) -> Vec<Placed<'s>> {
        let mut entries = vec![None; self.sheet.rows.len()];
        self.positions.iter().enumerate().for_each(|(entry, &row)| entries[row] = Some(entry));
        let (mut order, mut below) = (Vec::with_capacity(entries.len()), usize::MAX);
        for (position, row) in self.sheet.rows.iter().enumerate().rev() {
            // New rows are only at the end for now, so they are not what a note stands above.
            below = entries[position].filter(|_| row.place.is_some()).unwrap_or(below);
            let rank = entries[position].or(row.key.is_empty().then_some(below));
            order.extend(
                (!self.is_redundant[position]).then_some((rank.unwrap_or(usize::MAX), position)),
            );
        }
        order.sort_unstable();
        let place =
            |(_, row): (_, usize)| (&self.sheet.rows[row], entries[row].map(|it| &contexts[it]));
        order.into_iter().map(place).collect()
    }

    pub fn save(
        self,
        project: &Project,
        contexts: &[Context<'_>],
    ) -> Result<SheetUpdate, AuthorError> {
        let pieces = self.sheet.write(self.summary.locale.as_str(), &self.placed(contexts));
        let old = self.file.text.as_ref().ok().map(|&file| project.sources[file].text.as_str());
        let rest =
            old.and_then(|old| pieces.iter().try_fold(old, |rest, it| rest.strip_prefix(it)));
        let is_written = rest != Some("");
        if is_written {
            replace_file(&self.file.path, |out| self.file.encoding.write(&pieces, out))?;
        }
        Ok(SheetUpdate { is_written, ..self.summary })
    }
}

impl<'a> Row<'a> {
    /// A row that goes stale twice keeps the base text that its translation was made from.
    fn rebase(&mut self, base: &'a str, is_outdated: bool) {
        let original = mem::replace(&mut self.original, base.into());
        if is_outdated && (!self.is_stale || self.previous.is_empty()) {
            self.previous = original;
        }
        self.is_stale = self.is_translated() && (self.is_stale || is_outdated);
        if !self.is_stale {
            self.previous = Cow::default();
        }
    }

    /// Adds to the comment, and takes nothing from it. Returns whether it changed.
    pub(super) fn add_comment(&mut self, comment: &str) -> bool {
        if self.comment.contains(comment.trim()) {
            return false;
        }
        self.comment = match &*self.comment {
            had if comment.contains(had.trim()) => comment.to_owned().into(),
            had => format!("{had}\n{comment}").into(),
        };
        true
    }
}
