//! A translation sheet as rows, whatever its format. It holds all that a translator may have put
//! in the file, so that writing it again loses nothing.

mod columns;
mod csv_read;
mod po_read;

use std::borrow::Cow;

use self::columns::Columns;
use super::entries::Entries;
use crate::project::{Project, SheetFile, SheetFormat};
use crate::report::{Code, Finding};
use crate::source::{FileId, Location};

/// What Unity and Bevy put in the text of a stale row, once for each change.
const STALE_MARKER: &str = "(NEEDS UPDATE)";

pub(crate) struct Sheet<'a> {
    pub rows: Vec<Row<'a>>,
    layout: Layout<'a>,
    line_end: &'static str,
}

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

    /// Moves the marker out of the text, into the row's state.
    fn take_stale_marker(&mut self) {
        let mut text = &*self.text;
        while let Some(rest) = text.trim_start().strip_prefix(STALE_MARKER) {
            text = rest.strip_prefix(' ').unwrap_or(rest);
        }
        // Yarn Spinner's manual says that it goes at the end, so people put it there.
        while let Some(rest) = text.trim_end().strip_suffix(STALE_MARKER) {
            text = rest.strip_suffix(' ').unwrap_or(rest);
        }
        if text.len() < self.text.len() || text.contains(STALE_MARKER) {
            self.text = text.replace("(NEEDS UPDATE) ", "").replace(STALE_MARKER, "").into();
            self.is_stale = true;
        }
    }
}

impl Project {
    /// A sheet that is yet to be made has no rows.
    pub(crate) fn read_sheet(&self, file: &SheetFile) -> Result<Sheet<'_>, Finding> {
        let format = SheetFormat::of(&file.path);
        match &file.text {
            Ok(id) => Sheet::read(format, *id, &self.sources[*id].text),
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

    pub fn read(format: SheetFormat, file: FileId, text: &'a str) -> Result<Self, Finding> {
        let (layout, mut rows) = match format {
            _ if text.trim_start().is_empty() => return Ok(Self::new(format)),
            SheetFormat::Csv => csv_read::read(file, text)?,
            SheetFormat::Po => po_read::read(file, text)?,
        };
        if memchr::memmem::find(text.as_bytes(), STALE_MARKER.as_bytes()).is_some() {
            rows.iter_mut().for_each(Row::take_stale_marker);
        }
        let first_line = text.split_inclusive('\n').next().unwrap_or_default();
        Ok(Self {
            rows,
            layout,
            line_end: if first_line.ends_with("\r\n") { "\r\n" } else { "\n" },
        })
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
