//! Reads the key and text tables that `spool strings export` writes.

use csv::{ReaderBuilder, StringRecord};

use super::{StringTable, without_marker};
use crate::Locale;

const KEY_HEADERS: [&str; 2] = ["key", "id"];
const TEXT_HEADERS: [&str; 2] = ["text", "sourcestring"];

/// Why a file is not a [`StringTable`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum StringTableError {
    #[error("no row names both a `key` and a `text` column")]
    NoHeader,
    #[error("row {row} gives `{key}` a second, different text")]
    Conflict { key: String, row: usize },
    #[error(
        "row {row} has more cells than the header; put quotes around text that has a `{separator}`"
    )]
    ExtraCells { row: usize, separator: char },
    #[error("a cell in row {row} runs over several lines; is a closing quote missing?")]
    SeveralLines { row: usize },
}

impl StringTable {
    /// Reads a CSV with a `key` or `id` column and a `text` column, separated by commas, semicolons
    /// or tabs. It needs the `csv` feature.
    ///
    /// ```
    /// # use yarnspool_runtime::{Locale, StringTable};
    /// let strings = StringTable::from_csv(Locale::parse("fr")?, "key,text\nhello,Salut.\n")?;
    /// assert_eq!(strings.get("line:hello"), Some("Salut."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it lacks those columns, or a row can be read in more than one way.
    pub fn from_csv(locale: Locale, csv: &str) -> Result<Self, StringTableError> {
        for separator in *b",;\t" {
            let mut reader = ReaderBuilder::new();
            reader.delimiter(separator).has_headers(false).flexible(true);
            // Reading flexible rows from a string cannot fail.
            let mut rows = reader.from_reader(csv.as_bytes()).into_records().flatten().zip(1..);
            if let Some(columns) = rows.find_map(|(cells, _)| Columns::of(&cells, separator)) {
                let mut table = Self::new(locale);
                rows.try_for_each(|(cells, row)| columns.read(csv, &cells, row, &mut table))?;
                return Ok(table);
            }
        }
        Err(StringTableError::NoHeader)
    }
}

struct Columns {
    key: usize,
    text: usize,
    count: usize,
    separator: char,
}

impl Columns {
    fn of(header: &StringRecord, separator: u8) -> Option<Self> {
        let letters =
            |heading: &str| heading.replace(|it: char| it.is_whitespace() || it == '_', "");
        let find = |names: [&str; 2]| {
            names.iter().find_map(|name| {
                header.iter().position(|it| letters(it).eq_ignore_ascii_case(name))
            })
        };
        let (key, text) = (find(KEY_HEADERS)?, find(TEXT_HEADERS)?);
        Some(Self { key, text, count: header.len(), separator: separator.into() })
    }

    fn read(
        &self,
        csv: &str,
        cells: &StringRecord,
        row: usize,
        table: &mut StringTable,
    ) -> Result<(), StringTableError> {
        let [key, text] = [self.key, self.text].map(|it| cells.get(it).unwrap_or_default());
        let (key, text) = (key.trim(), &*without_marker(text));
        if cells.iter().skip(self.count).any(|cell| !cell.trim().is_empty()) {
            return Err(StringTableError::ExtraCells { row, separator: self.separator });
        }
        if has_open_quote(csv, cells) {
            return Err(StringTableError::SeveralLines { row });
        }
        if key.is_empty() || text.is_empty() {
            return Ok(());
        }
        if table.get(key).is_some_and(|earlier| earlier != text) {
            return Err(StringTableError::Conflict { key: key.to_owned(), row });
        }
        table.insert(key, text);
        Ok(())
    }
}

/// The `csv` crate lets a cell whose quote is never closed swallow the rows after it. One that is
/// meant to have several lines stands in the file just as it would be written.
fn has_open_quote(csv: &str, cells: &StringRecord) -> bool {
    let start = cells.position().map_or(0, |it| it.byte() as usize);
    let written = csv.get(start..).unwrap_or(csv);
    let mut long = cells.iter().filter(|cell| cell.contains(['\n', '\r']));
    long.any(|cell| !written.contains(&format!("\"{}\"", cell.replace('"', "\"\""))))
}
