//! Turns each worksheet into CSV, so that one reader knows what its rows mean.

use std::error::Error;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, Xlsx};
use yarnspool_runtime::limits::FILE_BYTES;
use zip::ZipArchive;

use super::csv_read::find_header;
use super::{Column, CsvText};
use crate::FileError;
use crate::author::AuthorError;

/// The size of the largest worksheet that the format allows.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

/// How many empty cells and rows may lie between the filled ones: this many in all, and some more
/// for each that is filled. They cost nothing in the file, so its size is no limit on them.
const GAPS: u64 = 2 * ROWS as u64;
const GAPS_PER_CELL: u64 = 32;

type Cause = Box<dyn Error>;

/// What is left of the limits, which all the worksheets share.
struct Room {
    bytes: u64,
    gaps: u64,
}

impl Room {
    /// Cells can share one long string, so their text counts against the limit again.
    fn take_cell(&mut self, text: &str, gaps: usize) -> Result<(), Cause> {
        let scattered =
            "its cells are scattered over millions of empty ones; delete the far-off cells";
        self.gaps = (self.gaps + GAPS_PER_CELL).checked_sub(gaps as u64).ok_or(scattered)?;
        self.bytes =
            self.bytes.checked_sub((text.len() + gaps + 1) as u64).ok_or_else(too_large)?;
        Ok(())
    }
}

/// The name and text of each worksheet that has a sheet's header.
pub(crate) fn read_workbook(path: &Path) -> Result<Vec<(String, String)>, AuthorError> {
    let file = File::open(path).map_err(FileError::reading(path))?;
    let read = check_size(&file).and_then(|()| worksheets(&file));
    read.map_err(|cause| AuthorError::workbook(path, cause))
}

fn too_large() -> Cause {
    format!("it unpacks to more than the limit of {} MiB", FILE_BYTES >> 20).into()
}

/// The sizes that the archive states can be trusted, since `zip` refuses to unpack more.
fn check_size(file: &File) -> Result<(), Cause> {
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(
        |_| "it is not an XLSX workbook, or is damaged or has a password; save it again",
    )?;
    let mut room = FILE_BYTES;
    for index in 0..archive.len() {
        room = room.checked_sub(archive.by_index_raw(index)?.size()).ok_or_else(too_large)?;
    }
    Ok(())
}

fn worksheets(file: &File) -> Result<Vec<(String, String)>, Cause> {
    let mut workbook = Xlsx::new(BufReader::new(file))?;
    let all = workbook.sheets_metadata().iter().filter(|it| it.typ == SheetType::WorkSheet);
    let names: Vec<_> = all.map(|it| it.name.clone()).collect();
    let (mut found, mut room) = (Vec::new(), Room { bytes: FILE_BYTES, gaps: GAPS });
    for name in names {
        let text = worksheet(&mut workbook, &name, &mut room)?;
        found.extend(find_header(&text).map(|_| (name, text)));
    }
    if found.is_empty() {
        return Err("no worksheet has a header with `id` and `text`".into());
    }
    Ok(found)
}

/// Goes cell by cell, because a whole range would take memory for every empty one too.
fn worksheet(
    workbook: &mut Xlsx<BufReader<&File>>,
    name: &str,
    room: &mut Room,
) -> Result<String, Cause> {
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let mut out = CsvText::new(b',', "\n");
    let (mut row, mut current, mut translations) = (Vec::<String>::new(), 0, None);
    while let Some(cell) = cells.next_cell()? {
        let (number, column) = cell.get_position();
        if number < current || number >= ROWS || column >= COLUMNS {
            return Err(format!("the cells of worksheet `{name}` are out of order").into());
        }
        let text = match cell.get_value() {
            DataRef::Empty => continue,
            DataRef::String(text) => text.clone(),
            DataRef::SharedString(text) => (*text).to_owned(),
            DataRef::Int(number) => number.to_string(),
            DataRef::Float(number) => number.to_string(),
            DataRef::Bool(value) => value.to_string().to_uppercase(),
            _ if translations == Some(column) => {
                return Err(format!(
                    "the translation in row {} of worksheet `{name}` has become a date or a formula; \
                     format the cell as text and type it again",
                    number + 1
                )
                .into());
            }
            _ => continue,
        };
        if translations.is_none() && Column::named(&text) == Some(Column::Text) {
            translations = Some(column);
        }
        let passed = std::mem::replace(&mut current, number)..number;
        let gap = passed.len();
        passed.for_each(|_| out.row(row.drain(..)));
        let width = row.len().max(column as usize + 1);
        room.take_cell(&text, gap + width - row.len())?;
        row.resize(width, String::new());
        row[column as usize] = text;
    }
    out.row(row);
    Ok(out.finish())
}
