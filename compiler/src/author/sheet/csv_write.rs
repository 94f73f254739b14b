//! Writes a CSV sheet with the columns that it had, and then any of ours that it lacked.

use std::borrow::Cow;

use csv::{ByteRecord, Terminator, WriterBuilder};

use super::columns::{Column, Columns, guarded};
use super::{Placed, Row};
use crate::author::catalog::Context;

/// Separated text in memory.
pub(crate) struct CsvText {
    writer: csv::Writer<Vec<u8>>,
    record: ByteRecord,
}

impl CsvText {
    pub fn new(separator: u8, line_end: &str) -> Self {
        let terminator = match line_end.as_bytes() {
            &[byte] => Terminator::Any(byte),
            _ => Terminator::CRLF,
        };
        let mut builder = WriterBuilder::new();
        builder.delimiter(separator).terminator(terminator).flexible(true);
        Self {
            writer: builder.buffer_capacity(1 << 16).from_writer(Vec::new()),
            record: ByteRecord::new(),
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.record.clear();
        cells.into_iter().for_each(|cell| self.record.push_field(cell.as_ref().as_bytes()));
        self.writer.write_byte_record(&self.record).expect("writing to memory cannot fail");
    }

    pub fn finish(self) -> String {
        let bytes = self.writer.into_inner().expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("the cells were text")
    }
}

pub(super) struct Writer<'a> {
    columns: Vec<(&'a str, Option<Column>)>,
    separator: u8,
    line_end: &'a str,
    locale: &'a str,
}

impl<'a> Writer<'a> {
    pub fn new(had: &'a Columns<'_>, separator: u8, line_end: &'a str, locale: &'a str) -> Self {
        let lacked = Column::ALL.into_iter().filter(|&column| had.position(column).is_none());
        let had = had.0.iter().map(|(heading, column)| (&**heading, *column));
        let columns = had.chain(lacked.map(|column| (column.name(), Some(column)))).collect();
        Self { columns, separator, line_end, locale }
    }

    pub fn header(&self) -> String {
        let mut out = CsvText::new(self.separator, self.line_end);
        out.row(self.columns.iter().map(|(heading, _)| heading));
        out.finish()
    }

    pub fn rows(&self, rows: &[Placed<'_>]) -> String {
        let mut out = CsvText::new(self.separator, self.line_end);
        for &(row, context) in rows {
            out.row(self.columns.iter().enumerate().map(|(position, (_, column))| {
                let ours = column.filter(|_| !row.key.is_empty()).and_then(|column| {
                    let cell = column.cell(row, context, self.locale)?;
                    Some(match cell {
                        Cow::Borrowed(text) if !column.is_typed() => guarded(text),
                        cell => cell,
                    })
                });
                ours.unwrap_or_else(|| row.other(position).unwrap_or_default().into())
            }));
        }
        out.finish()
    }
}

impl Column {
    /// Whether people type in it, so that it must be written back exactly.
    fn is_typed(self) -> bool {
        matches!(self, Self::Id | Self::Text | Self::Status | Self::Comment)
    }

    /// `None` if the row's own cell should stay.
    pub(in crate::author) fn cell<'a>(
        self,
        row: &'a Row<'_>,
        context: Option<&'a Context<'_>>,
        locale: &'a str,
    ) -> Option<Cow<'a, str>> {
        Some(Cow::Borrowed(match self {
            Self::Language => locale,
            Self::Id => &row.key,
            Self::Text => &row.text,
            Self::Original => &row.original,
            Self::Status => return Some(row.status()),
            Self::Previous => &row.previous,
            Self::Speaker => &context?.speaker,
            Self::WriterComment => context?.comment,
            Self::Tags => &context?.tags,
            Self::File => context?.file,
            Self::Node => context?.node,
            Self::LineNumber => return Some(context?.line_number.to_string().into()),
            Self::Lock => context.map_or(&*row.lock, |it| it.lock.as_str()),
            Self::Comment => &row.comment,
            Self::Sent => return None,
        }))
    }
}
