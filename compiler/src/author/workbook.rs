//! Writes workbooks in which every cell is text.

use std::path::Path;

use rust_xlsxwriter::{
    DocProperties, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError,
};

use super::AuthorError;
use crate::project::replace_output;

/// Wrapped, and formatted as text, so that `- Hello` or `1/2` stays as it is typed.
pub(super) fn text_format() -> Format {
    Format::new().set_num_format("@").set_text_wrap().set_align(FormatAlign::Top)
}

/// Adds a worksheet with a frozen header. Each heading has a width, which is 0 to hide it.
pub(super) fn add_worksheet<'a>(
    workbook: &'a mut Workbook,
    name: &str,
    headings: &[(&str, u8)],
) -> Result<&'a mut Worksheet, XlsxError> {
    let worksheet = workbook.add_worksheet();
    worksheet.set_name(name.chars().take(31).collect::<String>())?.set_freeze_panes(1, 0)?;
    let bold = text_format().set_bold().set_background_color(0xdd_e3_ea);
    let bold = bold.set_border_bottom(FormatBorder::Thin);
    for (column, &(heading, width)) in (0..).zip(headings) {
        worksheet.set_column_format(column, &text_format())?.set_column_width(column, width)?;
        worksheet.write_string_with_format(0, column, heading, &bold)?;
    }
    Ok(worksheet)
}

pub(super) fn write_row(
    worksheet: &mut Worksheet,
    row: u32,
    cells: impl IntoIterator<Item = impl AsRef<str>>,
    format: Option<&Format>,
) -> Result<(), XlsxError> {
    for (column, cell) in (0..).zip(cells) {
        match format {
            Some(format) => {
                worksheet.write_string_with_format(row, column, cell.as_ref(), format)?
            }
            None => worksheet.write_string(row, column, cell.as_ref())?,
        };
    }
    Ok(())
}

/// Explains a failure to write the row of `id`.
pub(super) fn unwritable(path: &Path, id: &str) -> impl Fn(XlsxError) -> AuthorError {
    move |error| AuthorError::workbook(path, format!("`{id}` does not fit in a workbook: {error}"))
}

pub(super) fn save(mut workbook: Workbook, path: &Path) -> Result<(), AuthorError> {
    // A fixed date, so that the same project gives the same file.
    let bytes = ExcelDateTime::from_ymd(2000, 1, 1).and_then(|date| {
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&date)).save_to_buffer()
    });
    let bytes = bytes.map_err(|error| AuthorError::workbook(path, error))?;
    Ok(replace_output(path, |out| out.write_all(&bytes))?)
}
