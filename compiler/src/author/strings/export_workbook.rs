//! Writes a workbook for a translator.

use std::path::Path;

use rust_xlsxwriter::Workbook;
use yarnspool_runtime::Locale;

use super::import::refuse_unimported;
use super::update::Updated;
use crate::author::catalog::Lock;
use crate::author::sheet::Column;
use crate::author::{AuthorError, workbook};
use crate::project::Project;

/// Each with its width. The hidden ones tell an import what was sent.
const COLUMNS: [(Column, u8); 13] = [
    (Column::Id, 20),
    (Column::Speaker, 16),
    (Column::Original, 55),
    (Column::Text, 55),
    (Column::Status, 10),
    (Column::Previous, 35),
    (Column::WriterComment, 30),
    (Column::Comment, 30),
    (Column::Tags, 20),
    (Column::Node, 18),
    (Column::Language, 10),
    (Column::Lock, 0),
    (Column::Sent, 0),
];

const STALE_COLOR: u32 = 0xff_e8_b3;

/// Writes a workbook with a worksheet for `locale`, or else one for each locale. It is up to date
/// with the scripts even if the project's sheets are not.
///
/// # Errors
/// If a script has an error or an untagged line, the locale has no sheet, a text is too long for
/// a cell, or `path` is a workbook with work in it that has not been imported.
pub fn export_workbook(
    project: &Project,
    locale: Option<&Locale>,
    path: &Path,
) -> Result<(), AuthorError> {
    project.refuse_own_file(path)?;
    project.with_catalog(|catalog| {
        let files = project.sheets_of(locale.map_or(&[], std::slice::from_ref))?;
        catalog.refuse_untagged()?;
        let (contexts, mut book) = (catalog.contexts(), Workbook::new());
        let stale = workbook::text_format().set_background_color(STALE_COLOR);
        let headings = COLUMNS.map(|(column, width)| (column.name(), width));
        for file in files {
            let (updated, locale) =
                (Updated::read(catalog, file)?, project.locale_of(file).as_str());
            let worksheet = workbook::add_worksheet(&mut book, locale, &headings)
                .and_then(|it| it.autofilter(0, 0, 0, COLUMNS.len() as u16 - 1))
                .map_err(|error| AuthorError::workbook(path, error))?;
            for (number, (&position, context)) in (1..).zip(updated.positions.iter().zip(&contexts))
            {
                let row = &updated.sheet.rows[position];
                let sent = Lock::of(&row.text);
                let cells = COLUMNS.map(|(column, _)| {
                    column.cell(row, Some(context), locale).unwrap_or(sent.as_str().into())
                });
                workbook::write_row(worksheet, number, cells, row.is_stale.then_some(&stale))
                    .map_err(workbook::unwritable(path, &row.key))?;
            }
        }
        // Last, so that a fault in the project's own sheets is not blamed on the old workbook.
        refuse_unimported(catalog, path)?;
        workbook::save(book, path)
    })
}
