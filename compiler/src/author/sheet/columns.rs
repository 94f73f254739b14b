//! What each column of a CSV sheet or a workbook means.

use std::borrow::Cow;

use super::Row;
use crate::source::Location;

pub(super) const STALE: &str = "stale";
pub(super) const OBSOLETE: &str = "obsolete";
pub(super) const MISSING: &str = "missing";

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
        }
    }

    /// In any letter case, and with spaces or underscores, as in Bevy's `line_number`.
    pub fn named(heading: &str) -> Option<Self> {
        let letters = || heading.bytes().filter(|it| !it.is_ascii_whitespace() && *it != b'_');
        Self::ALL.into_iter().find(|column| {
            let name = column.name().bytes().map(|it| it.to_ascii_lowercase());
            name.eq(letters().map(|it| it.to_ascii_lowercase()))
        })
    }
}

/// Each heading as it is written, and what it means if it is one of ours.
#[derive(Default)]
pub(super) struct Columns<'a>(pub Vec<(Cow<'a, str>, Option<Column>)>);

impl<'a> Columns<'a> {
    pub fn row(&self, cells: &mut Vec<(Cow<'a, str>, Location)>) -> Row<'a> {
        let mut row = Row::default();
        let mut named = cells.iter().zip(&self.0);
        let has_key = named.any(|((cell, _), (_, it))| *it == Some(Column::Id) && !cell.is_empty());
        for (index, ((cell, place), (_, column))) in cells.drain(..).zip(&self.0).enumerate() {
            match column.filter(|_| has_key) {
                Some(Column::Text) => (row.text, row.place) = (cell, Some(place)),
                _ if cell.is_empty() => {}
                Some(Column::Id) => row.key = cell,
                Some(Column::Original) => row.original = unguarded(cell),
                Some(Column::Previous) => row.previous = unguarded(cell),
                Some(Column::Lock) => row.lock = cell,
                Some(Column::Comment) => row.comment = cell,
                Some(Column::Status) => read_status(&cell, &mut row),
                // The rest of our columns are filled afresh from the scripts.
                Some(_) => {}
                None => row.others.push((index, cell)),
            }
        }
        row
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
pub(crate) fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn unguarded(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell.strip_prefix('\'') {
        Some(rest) if needs_guard(rest) => rest.to_owned().into(),
        _ => cell,
    }
}
