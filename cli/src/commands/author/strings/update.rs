use clap::Args;
use yarnspool_compiler::author::{self, SheetUpdate};
use yarnspool_runtime::Locale;

use crate::commands::author::{ProjectFile, with_progress};
use crate::failure::Outcome;
use crate::output;

/// Create or update the project's translation sheets
#[derive(Args)]
pub struct Update {
    #[command(flatten)]
    project: ProjectFile,
    /// Only this locale's sheet; may be repeated
    #[arg(long)]
    locale: Vec<Locale>,
}

impl Update {
    pub fn run(self) -> Outcome {
        let project = self.project.load()?;
        let update = || author::update_sheets(&project, &self.locale);
        with_progress("Updating sheets", update)?.iter().for_each(report);
        Ok(())
    }
}

pub fn report(update: &SheetUpdate) {
    let counts = [
        (update.added, "new"),
        (update.made_stale, "now stale"),
        (update.made_obsolete, "now obsolete"),
        (update.restored, "restored"),
    ];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: String = counts.map(|(count, what)| format!(", {count} {what}")).collect();
    let state = if update.is_written { "written" } else { "up to date" };
    output::note(&format!("{}: {state}{counts}", update.path.display()));
}
