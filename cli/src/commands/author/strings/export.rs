use std::path::PathBuf;

use clap::Args;
use yarnspool_compiler::author;
use yarnspool_runtime::Locale;

use crate::commands::author::{ProjectFile, counted, with_progress};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::has_extension;

/// Write a workbook for a translator, or a key and text table for a program
#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    project: ProjectFile,
    /// [default: every locale for a workbook, and the base language for a table]
    #[arg(long)]
    locale: Option<Locale>,
    /// An .xlsx workbook or a .csv table
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Make the table's base text longer and accented, for testing layouts
    #[arg(long, conflicts_with = "locale")]
    pseudo: bool,
}

impl Export {
    pub fn run(self) -> Outcome {
        let (path, locale) = (&self.output, self.locale.as_ref());
        let is_workbook = has_extension(path, "xlsx") && !self.pseudo;
        if !is_workbook && !has_extension(path, "csv") {
            let wanted = if self.pseudo { "`.csv` for --pseudo" } else { "`.xlsx` or `.csv`" };
            return Err(Failure::Usage(format!("the output's name must end in {wanted}")));
        }
        let project = self.project.load()?;
        let untranslated = with_progress("Exporting", || match (is_workbook, self.pseudo) {
            (true, _) => author::export_workbook(&project, locale, path).map(|()| 0),
            (_, true) => author::export_pseudo_table(&project, path).map(|()| 0),
            _ => author::export_table(&project, locale, path),
        })?;
        if untranslated > 0 {
            let rows = counted(untranslated, "row");
            output::warning(&format!("{rows} in the base language, for want of a translation"));
        }
        output::note(&format!("Wrote {}", path.display()));
        Ok(())
    }
}
