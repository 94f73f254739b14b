//! What each column of a CSV sheet or a workbook means.

use std::borrow::Cow;

use super::{Depth, Row};
use crate::source::Location;

pub(super) const STALE: &str = "stale";
pub(super) const OBSOLETE: &str = "obsolete";
pub(super) const MISSING: &str = "missing";

pub(crate) const TABLE_HEADINGS: [&str; 2] = ["Key", "SourceString"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Column {
    Language,
    Id,
    Text,
    Original,
    Status,
    Previous,
    Speaker,
    WriterComment,
    Tags,
    File,
    Node,
    LineNumber,
    Lock,
    Comment,
    /// In a workbook, the hash of the translation that was sent out.
    Sent,
}

impl Column {
    /// In the order of a new sheet.
    pub const ALL: [Self; 14] = [
        Self::Language,
        Self::Id,
        Self::Text,
        Self::Original,
        Self::Status,
        Self::Previous,
        Self::Speaker,
        Self::WriterComment,
        Self::Tags,
        Self::File,
        Self::Node,
        Self::LineNumber,
        Self::Lock,
        Self::Comment,
    ];

    /// The columns that an update fills avoid names such as `notes` and `speaker`, which a team
    /// may have given to columns of its own.
    pub fn name(self) -> &'static str {
        match self {
            Self::Language => "language",
            Self::Id => "id",
            Self::Text => "text",
            Self::Original => "original",
            Self::Status => "status",
            Self::Previous => "previousOriginal",
            Self::Speaker => "originalSpeaker",
            Self::WriterComment => "writerComment",
            Self::Tags => "lineTags",
            Self::File => "file",
            Self::Node => "node",
            Self::LineNumber => "lineNumber",
            Self::Lock => "lock",
            Self::Comment => "comment",
            Self::Sent => "sentLock",
        }
    }

    /// In any letter case, and with spaces or underscores, as in Bevy's `line_number`.
    pub fn named(heading: &str) -> Option<Self> {
        Self::ALL.into_iter().chain([Self::Sent]).find(|it| is_spelling(heading, it.name()))
    }

    /// A key and text table can be a sheet too.
    pub fn named_in_table(heading: &str) -> Option<Self> {
        let mut columns = TABLE_HEADINGS.into_iter().zip([Self::Id, Self::Text]);
        let found = columns.find(|(name, _)| is_spelling(heading, name));
        found.map(|(_, column)| column).or_else(|| Self::named(heading))
    }
}

fn is_spelling(heading: &str, name: &str) -> bool {
    let letters = heading.chars().filter(|&it| !it.is_whitespace() && !"_\"\u{feff}".contains(it));
    letters.map(|it| it.to_ascii_lowercase()).eq(name.chars().map(|it| it.to_ascii_lowercase()))
}

/// Each heading as it is written, and what it means if it is one of ours.
#[derive(Default)]
pub(super) struct Columns<'a>(pub Vec<(Cow<'a, str>, Option<Column>)>);

impl<'a> Columns<'a> {
    pub fn position(&self, column: Column) -> Option<usize> {
        self.0.iter().position(|(_, it)| *it == Some(column))
    }

    pub fn row(&self, cells: &mut Vec<(Cow<'a, str>, Location)>, depth: Depth) -> Row<'a> {
        let mut row = Row::default();
        let key = self.position(Column::Id).and_then(|index| cells.get(index));
        let has_key = key.is_some_and(|(cell, _)| !cell.trim_start().is_empty());
        for (index, ((cell, place), (_, column))) in cells.drain(..).zip(&self.0).enumerate() {
            match column.filter(|_| has_key) {
                Some(Column::Text) => (row.text, row.place) = (cell, Some(place)),
                _ if cell.is_empty() => {}
                Some(Column::Id) => row.key = cell,
                Some(Column::Original) => row.original = unguarded(cell),
                Some(Column::Previous) => row.previous = unguarded(cell),
                Some(Column::Lock) => row.lock = unguarded(cell),
                Some(Column::Comment) => row.comment = cell,
                Some(Column::Status) => read_status(&cell, &mut row),
                _ if depth == Depth::Translations => {}
                _ => row.others.push((index, cell)),
            }
        }
        row
    }
}

impl Row<'_> {
    /// Our words for the row's state, and then the translator's.
    pub fn status(&self) -> Cow<'_, str> {
        let is_missing = !self.is_obsolete && !self.is_translated();
        let ours = [(self.is_obsolete, OBSOLETE), (self.is_stale, STALE), (is_missing, MISSING)];
        let words = ours.into_iter().filter_map(|(applies, word)| applies.then_some(word));
        let words = words.chain(Some(&*self.flags).filter(|it| !it.is_empty())).map(Cow::from);
        words.reduce(|all, word| all + ", " + word).unwrap_or_default()
    }
}

fn read_status(cell: &str, row: &mut Row<'_>) {
    let mut theirs = Vec::new();
    for word in cell.split(',') {
        match word.trim() {
            word if word.eq_ignore_ascii_case(STALE) => row.is_stale = true,
            word if word.eq_ignore_ascii_case(OBSOLETE) => row.is_obsolete = true,
            word if word.eq_ignore_ascii_case(MISSING) => {}
            _ => theirs.push(word),
        }
    }
    row.flags = theirs.join(",").trim().to_owned().into();
}

/// Whether a spreadsheet would take `cell` for a formula. An apostrophe before it prevents that,
/// and one that is there already counts too, so that taking it off again is exact.
fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

pub(crate) fn guarded(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

fn unguarded(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_guard(rest) => rest.to_owned().into(),
        _ => cell,
    }
}
