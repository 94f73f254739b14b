//! Reads separated text as spreadsheets save it.

use std::borrow::Cow;

use super::columns::{Column, Columns};
use super::{Depth, Layout, Row, invalid};
use crate::report::Finding;
use crate::source::{FileId, Location, Span};

/// How far down a header is looked for.
const MOST_TITLE_LINES: usize = 1000;

type Cell<'a> = (Cow<'a, str>, Location);

pub(super) struct Header {
    start: usize,
    separator: u8,
    /// Whether a space follows each separator, which makes such spaces layout and not text.
    is_padded: bool,
    meaning: fn(&str) -> Option<Column>,
}

pub(super) fn read(
    file: FileId,
    text: &str,
    depth: Depth,
) -> Result<(Layout<'_>, Vec<Row<'_>>), Finding> {
    let header = find_header(text).ok_or_else(|| no_header(file, text))?;
    let Header { start, separator, meaning, .. } = header;
    let mut records = Records::new(file, text, &header);
    let mut cells = Vec::new();
    records.next(&mut cells)?;
    let mut columns = columns(&mut cells, meaning)?;

    let mut rows = Vec::new();
    while records.next(&mut cells)? {
        let is_filled = |(cell, _): &&Cell<'_>| !cell.trim_start().is_empty();
        if depth == Depth::Worksheet && cells.len() > columns.0.len() {
            columns.0.resize(cells.len(), Default::default());
        }
        if let Some((_, place)) = cells.iter().skip(columns.0.len()).find(is_filled) {
            let message = "This row has more cells than the header";
            return Err(invalid(message, *place, "this is in no column").help(
                "Put quotes around a cell that holds the separator, or give the column a heading.",
            ));
        }
        if cells.iter().any(|cell| is_filled(&cell)) {
            rows.push(columns.row(&mut cells, depth));
        }
    }
    Ok((Layout::Csv { title: &text[..start], separator, columns }, rows))
}

/// The first line with both `id` and `text`, or with both `Key` and `SourceString`.
pub(super) fn find_header(text: &str) -> Option<Header> {
    text.split(['\r', '\n']).take(MOST_TITLE_LINES).find_map(|line| {
        let start = Span::of_slice(line, text).start as usize;
        let mut headers = [Column::named, Column::named_in_table].into_iter().flat_map(|meaning| {
            [b',', b';', b'\t'].map(|separator| {
                let mut later = line.split(char::from(separator)).skip(1);
                let is_padded = later.all(|it| it.is_empty() || it.starts_with(' '));
                Header { start, separator, is_padded, meaning }
            })
        });
        headers.find(|Header { separator, meaning, .. }| {
            let has = |column| line.split(char::from(*separator)).any(|it| meaning(it) == column);
            has(Some(Column::Id)) && has(Some(Column::Text))
        })
    })
}

fn no_header(file: FileId, text: &str) -> Finding {
    let first_line = text.trim_start().split(['\r', '\n']).next().unwrap_or_default();
    let place = file.at(Span::of_slice(first_line, text));
    if first_line.contains('\0') {
        return invalid("This file is not in UTF-8", place, "this is not plain text")
            .help("Save it again, choosing UTF-8 as the encoding.");
    }
    invalid("This sheet has no header with `id` and `text`", place, "the sheet starts here")
        .help("Name the column of line IDs `id`, and that of translations `text`.")
}

fn columns<'a>(
    header: &mut Vec<Cell<'a>>,
    meaning: fn(&str) -> Option<Column>,
) -> Result<Columns<'a>, Finding> {
    let mut columns = Columns::default();
    for (heading, place) in header.drain(..) {
        let mut column = meaning(&heading);
        if column.is_some() && columns.0.iter().any(|(_, other)| *other == column) {
            if matches!(column, Some(Column::Id | Column::Text)) {
                return Err(invalid("Two columns have this heading", place, "this is the second")
                    .help("Rename the one that should not be read."));
            }
            column = None;
        }
        columns.0.push((heading, column));
    }
    Ok(columns)
}

/// Finds each cell that the `csv` crate reads in the file again. That gives it a place for
/// diagnostics, saves a copy, and shows up the stray quotes that the crate would swallow.
struct Records<'a> {
    file: FileId,
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: csv::ByteRecord,
    at: usize,
    is_padded: bool,
}

impl<'a> Records<'a> {
    fn new(file: FileId, text: &'a str, header: &Header) -> Self {
        let Header { start: at, separator, is_padded, .. } = *header;
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        // The crate skips a byte-order mark, such as the second of a file that was saved with two.
        let at = at + if text[at..].starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        let reader = builder.from_reader(&text.as_bytes()[at..]);
        Self { file, text, reader, record: csv::ByteRecord::new(), at, is_padded }
    }

    /// Gives `false` at the end.
    fn next(&mut self, cells: &mut Vec<Cell<'a>>) -> Result<bool, Finding> {
        cells.clear();
        let read = self.reader.read_byte_record(&mut self.record);
        if !read.expect("bytes in memory, in rows of any length, can be read") {
            return Ok(false);
        }
        let bytes = self.text.as_bytes();
        self.at += bytes[self.at..].iter().take_while(|it| matches!(it, b'\r' | b'\n')).count();
        for mut field in &self.record {
            let is_quoted = bytes.get(self.at) == Some(&b'"');
            if self.is_padded && !is_quoted {
                let spaces = field.iter().take_while(|&&it| it == b' ').count();
                (field, self.at) = (&field[spaces..], self.at + spaces);
                if field.starts_with(b"\"") {
                    return Err(padded_quote(self.file.at(Span::new(self.at..self.at + 1))));
                }
            }
            let start = self.at + usize::from(is_quoted);
            let quotes = if is_quoted { memchr::memchr_iter(b'"', field).count() + 1 } else { 0 };
            let end = start + field.len() + quotes;
            let written = self.text.get(start..end);
            let cell = if is_quoted { written.and_then(unquoted) } else { written.map(Cow::from) };
            let Some(cell) = cell.filter(|it| !is_quoted || it.as_bytes() == field) else {
                let place = self.file.at(Span::new(self.at..start));
                let label = "its closing quote is missing, or is not at the cell's end";
                return Err(invalid("This cell's quotes do not match", place, label)
                    .help("Put the whole cell in quotes, and write each quote inside it twice."));
            };
            cells.push((cell, self.file.at(Span::new(start..end - usize::from(is_quoted)))));
            self.at = (end + 1).min(bytes.len());
        }
        Ok(true)
    }
}

fn padded_quote(place: Location) -> Finding {
    invalid("There is a space before this cell's quote", place, "spreadsheets take this for text")
        .help("Put the quote right after the separator.")
}

/// `written` is what follows the opening quote. Spaces after the closing one count as text, as they
/// do in a spreadsheet.
fn unquoted(written: &str) -> Option<Cow<'_, str>> {
    let (inner, after) = written.rsplit_once('"')?;
    match after {
        "" if !inner.contains('"') => Some(inner.into()),
        _ if after.trim_start().is_empty() => Some((inner.replace("\"\"", "\"") + after).into()),
        _ => None,
    }
}
