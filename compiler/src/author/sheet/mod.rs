//! A translation sheet as rows, whatever its format. It holds all that a translator may have put
//! in the file, so that writing it again loses nothing.

mod columns;
mod csv_read;
mod csv_write;
mod po_read;
mod po_write;
#[cfg(feature = "xlsx")]
mod workbook_read;

use std::borrow::Cow;

use rayon::prelude::*;
use yarnspool_runtime::internal::{STALE_MARKER, without_stale_marker};

use self::columns::Columns;
pub(super) use self::columns::{Column, TABLE_HEADINGS, guarded};
pub(super) use self::csv_write::CsvText;
#[cfg(feature = "xlsx")]
pub(super) use self::workbook_read::read_workbook;
use super::catalog::Context;
use super::entries::Entries;
use super::translate::BATCH;
use crate::project::{Project, SheetFile, SheetFormat};
use crate::report::{Code, Finding};
use crate::source::{FileId, Location};

/// What a spreadsheet saves in place of a text such as `- Who's there?`, which it takes for a formula.
const FORMULA_ERRORS: [&str; 8] =
    ["#NAME?", "#NULL!", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#N/A", "#ERROR!"];

pub(crate) struct Sheet<'a> {
    pub rows: Vec<Row<'a>>,
    layout: Layout<'a>,
    line_end: &'static str,
}

/// How much of a sheet is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Without the cells that only matter for writing it again.
    Translations,
    Whole,
    /// Whole, and a cell may stand under no heading, since no stray separator can have put it there.
    Worksheet,
}

/// A row to be written. It has no context unless its line is in the scripts.
pub(super) type Placed<'a> = (&'a Row<'a>, Option<&'a Context<'a>>);

enum Layout<'a> {
    Csv {
        /// Whatever stands above the header.
        title: &'a str,
        separator: u8,
        columns: Columns<'a>,
    },
    Po {
        /// The entry that describes the file, with its comments. Empty if there is none.
        header: &'a str,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Row<'a> {
    /// As it is written. Empty for a row that translates nothing, such as a heading.
    pub key: Cow<'a, str>,
    /// The translation as it was typed, without any stale marker.
    pub text: Cow<'a, str>,
    /// Where the translation is. `None` for a row that is not in a file yet.
    pub place: Option<Location>,
    /// The base text when the sheet was last updated.
    pub original: Cow<'a, str>,
    /// The hash of that text.
    pub lock: Cow<'a, str>,
    /// The base text that a stale translation was made from.
    pub previous: Cow<'a, str>,
    /// The translator's.
    pub comment: Cow<'a, str>,
    pub is_stale: bool,
    pub is_obsolete: bool,
    /// Statuses or PO flags that are not ours, with commas between.
    pub flags: Cow<'a, str>,
    /// What is kept without being understood: cells by their column, or the lines of a PO entry.
    pub others: Vec<(usize, Cow<'a, str>)>,
}

impl Row<'_> {
    pub fn is_translated(&self) -> bool {
        !self.text.trim_start().is_empty()
    }

    /// Whether a spreadsheet has put an error in the place of the translation.
    pub fn is_formula_error(&self) -> bool {
        let libre_office = self.text.strip_prefix("Err:5");
        FORMULA_ERRORS.contains(&&*self.text)
            || libre_office.is_some_and(|it| it.len() == 2 && it.parse::<u8>().is_ok())
    }

    /// The same, unless `base`, the line's own text, is that very error.
    pub fn has_lost_translation(&self, base: &str) -> bool {
        self.is_formula_error() && self.text != base
    }

    fn other(&self, position: usize) -> Option<&str> {
        let found = self.others.binary_search_by_key(&position, |(at, _)| *at);
        found.ok().map(|index| &*self.others[index].1)
    }

    /// Moves the marker out of the text, into the row's state.
    fn take_stale_marker(&mut self) {
        if let Some(text) = without_stale_marker(&self.text) {
            self.text = text.into();
            self.is_stale = true;
        }
    }
}

impl Project {
    /// A sheet that is yet to be made has no rows.
    pub(crate) fn read_sheet(&self, file: &SheetFile) -> Result<Sheet<'_>, Finding> {
        self.read_sheet_to(Depth::Translations, file)
    }

    pub(super) fn read_sheet_to(
        &self,
        depth: Depth,
        file: &SheetFile,
    ) -> Result<Sheet<'_>, Finding> {
        let format = SheetFormat::of(&file.path);
        match &file.text {
            Ok(id) => Sheet::read(format, *id, &self.sources[*id].text, depth),
            Err(finding) if finding.is_error() => Err(finding.clone()),
            Err(_) => Ok(Sheet::new(format)),
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(format: SheetFormat) -> Self {
        let (layout, line_end) = match format {
            SheetFormat::Csv => {
                (Layout::Csv { title: "", separator: b',', columns: Columns::default() }, "\r\n")
            }
            SheetFormat::Po => (Layout::Po { header: "" }, "\n"),
        };
        Self { rows: Vec::new(), layout, line_end }
    }

    pub(super) fn read(
        format: SheetFormat,
        file: FileId,
        text: &'a str,
        depth: Depth,
    ) -> Result<Self, Finding> {
        let (layout, mut rows) = match format {
            _ if text.trim_start().is_empty() => return Ok(Self::new(format)),
            SheetFormat::Csv => csv_read::read(file, text, depth)?,
            SheetFormat::Po => po_read::read(file, text)?,
        };
        if memchr::memmem::find(text.as_bytes(), STALE_MARKER.as_bytes()).is_some() {
            rows.iter_mut().for_each(Row::take_stale_marker);
        }
        let from_line_end = text.trim_start_matches(|it| it != '\r' && it != '\n');
        let line_end = ["\r\n", "\r"].into_iter().find(|end| from_line_end.starts_with(end));
        Ok(Self { rows, layout, line_end: line_end.unwrap_or("\n") })
    }

    /// The text of a file that is laid out like this one and holds `rows`, in pieces.
    pub(super) fn write(&self, locale: &str, rows: &[Placed<'_>]) -> Vec<String> {
        let (batches, line_end) = (rows.par_chunks(BATCH), self.line_end);
        match &self.layout {
            Layout::Csv { title, separator, columns } => {
                let writer = csv_write::Writer::new(columns, *separator, line_end, locale);
                let start = [(*title).to_owned(), writer.header()];
                start.into_par_iter().chain(batches.map(|rows| writer.rows(rows))).collect()
            }
            Layout::Po { header } => {
                let start = [po_write::header(header, locale, line_end)];
                let entries = batches.map(|rows| po_write::entries(rows, line_end));
                start.into_par_iter().chain(entries).collect()
            }
        }
    }

    pub fn is_po(&self) -> bool {
        matches!(self.layout, Layout::Po { .. })
    }

    /// Whether a row that is not marked as stale has been cleared, or could not have been marked.
    pub fn has_statuses(&self) -> bool {
        self.is_po() || self.position(Column::Status).is_some()
    }

    /// The language that the file says it is in.
    pub fn language(&self) -> Option<&str> {
        match &self.layout {
            Layout::Po { header } => po_write::header_field(header, "Language: "),
            Layout::Csv { .. } => self.rows.iter().find_map(|row| self.cell(row, Column::Language)),
        }
    }

    /// The headings of the columns that are not ours and have something in them.
    pub fn unknown_headings(&self) -> impl Iterator<Item = &str> {
        let columns = self.columns().map_or(&[][..], |it| &it.0);
        let mut is_filled = vec![false; columns.len().max(1)];
        self.rows.iter().flat_map(|row| &row.others).for_each(|(at, _)| is_filled[*at] = true);
        let unknown =
            columns.iter().zip(is_filled).filter(|((_, it), filled)| it.is_none() && *filled);
        unknown.map(|((heading, _), _)| &**heading)
    }

    /// Whether `row` has something that `other` lacks, in a column that an update does not fill in.
    pub fn adds_cells(&self, row: &Row<'_>, other: &Row<'_>) -> bool {
        let is_ours = |at: usize| self.columns().is_some_and(|it| it.0[at].1.is_some());
        row.others.iter().any(|(at, cell)| !is_ours(*at) && other.other(*at) != Some(cell))
    }

    /// For one of our columns that a row has no field for.
    pub fn cell<'r>(&self, row: &'r Row<'_>, column: Column) -> Option<&'r str> {
        row.other(self.position(column)?)
    }

    fn position(&self, column: Column) -> Option<usize> {
        self.columns()?.position(column)
    }

    fn columns(&self) -> Option<&Columns<'a>> {
        if let Layout::Csv { columns, .. } = &self.layout { Some(columns) } else { None }
    }

    /// The position of each entry's row. Of several, a live one comes before an obsolete one, and
    /// then a translated one before an empty one. Two that disagree are reported.
    pub fn match_rows(
        &self,
        entries: &Entries<'_>,
        findings: &mut Vec<Finding>,
    ) -> Vec<Option<u32>> {
        let mut matched = vec![None; entries.list.len()];
        let rank = |row: &Row<'_>| (!row.is_obsolete, row.is_translated());
        let mut expected = 0;
        for (position, row) in (0..).zip(&self.rows) {
            // Rows are mostly in script order, and hashing each key would miss the cache.
            let is_next = entries.list.get(expected).is_some_and(|entry| entry.key == row.key);
            let Some(entry) = is_next.then_some(expected).or_else(|| entries.find(&row.key)) else {
                continue;
            };
            expected = entry + 1;
            match matched[entry].map(|it| &self.rows[it as usize]) {
                Some(first) if rank(first) >= rank(row) => {
                    if rank(row) == (true, true) && first.text != row.text {
                        findings.extend(conflict(&entries.list[entry].key, first, row));
                    }
                }
                _ => matched[entry] = Some(position),
            }
        }
        matched
    }
}

fn conflict(key: &str, first: &Row<'_>, second: &Row<'_>) -> Option<Finding> {
    let message = format!("`{key}` has two different translations");
    let finding =
        Finding::new(Code::ConflictingTranslations, message, second.place?, "this is the second");
    Some(finding.also(first.place?, "this is the first").help("Delete one of the rows."))
}

fn invalid(message: &'static str, place: Location, label: &'static str) -> Finding {
    Finding::new(Code::InvalidSheet, message, place, label)
}
