//! Writes a recording script for a spreadsheet.

use std::path::Path;

use super::{RecordingScript, Take};
use crate::author::AuthorError;
use crate::author::sheet::{CsvText, guarded};
use crate::project::{Encoding, replace_output};

impl Take {
    /// As with `ysc`, any other name gives a blank column, for the studio to fill.
    fn cell(&self, column: &str) -> &str {
        match &*column.to_ascii_lowercase() {
            "id" => &self.id,
            "text" => &self.speech.text,
            "character" => self.speech.character.as_deref().unwrap_or_default(),
            "line" => &self.line_number,
            "file" => &self.file,
            "node" => &self.node,
            "previous" => &self.previous,
            "notes" => &self.notes,
            "tags" => &self.tags,
            _ => "",
        }
    }
}

impl RecordingScript<'_> {
    /// The usual columns. There are also `line`, `file`, `node` and `tags`, and any other is blank.
    pub const COLUMNS: [&'static str; 5] = ["character", "text", "id", "previous", "notes"];

    /// Writes CSV, with an empty row after each run. No cell can become a formula.
    ///
    /// # Errors
    /// If it cannot be written, or `path` is one of the project's own files.
    pub fn write_csv(&self, path: &Path, columns: &[&str]) -> Result<(), AuthorError> {
        self.project.refuse_own_file(path)?;
        let mut csv = CsvText::new(b',', "\r\n");
        csv.row(columns.iter().map(|column| guarded(column)));
        for run in &self.runs {
            for take in run {
                csv.row(columns.iter().map(|column| guarded(take.cell(column))));
            }
            csv.row(columns.iter().map(|_| ""));
        }
        Ok(replace_output(path, |out| Encoding::MarkedUtf8.write(&[csv.finish()], out))?)
    }

    /// Writes a workbook, with a rule under each run and a tint for each character.
    ///
    /// # Errors
    /// As [`write_csv`](Self::write_csv), and if a text is too long for a cell.
    #[cfg(feature = "xlsx")]
    pub fn write_workbook(&self, path: &Path, columns: &[&str]) -> Result<(), AuthorError> {
        use rust_xlsxwriter::{FormatBorder, Workbook};

        use crate::author::workbook;

        const TINTS: [u32; 8] =
            [0xffffff, 0xe3f0fb, 0xfdf0dc, 0xe5f4e3, 0xf6e4f1, 0xfbf7d5, 0xe0f3f1, 0xebe6f8];

        self.project.refuse_own_file(path)?;
        let width = |column| if matches!(column, "text" | "previous" | "notes") { 55 } else { 20 };
        let headings: Vec<_> = columns.iter().map(|&column| (column, width(column))).collect();
        let mut book = Workbook::new();
        let worksheet = workbook::add_worksheet(&mut book, "Lines", &headings)
            .map_err(|error| AuthorError::workbook(path, error))?;
        let formats = TINTS.map(|tint| {
            let format = workbook::text_format().set_background_color(tint);
            [format.clone(), format.set_border_bottom(FormatBorder::Medium)]
        });
        let mut cast = rustc_hash::FxHashMap::default();
        let takes = self.runs.iter().flat_map(|run| run.iter().zip((0..run.len()).rev()));
        for (number, (take, left_in_run)) in (1..).zip(takes) {
            let next_tint = cast.len() % TINTS.len();
            let tint = *cast.entry(take.cell("character")).or_insert(next_tint);
            let cells = columns.iter().map(|column| take.cell(column));
            workbook::write_row(
                worksheet,
                number,
                cells,
                Some(&formats[tint][usize::from(left_in_run == 0)]),
            )
            .map_err(workbook::unwritable(path, &take.id))?;
        }
        workbook::save(book, path)
    }
}
