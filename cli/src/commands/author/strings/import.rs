use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use yarnspool_compiler::author::{self, Change, ChangeKind, Imported};
use yarnspool_compiler::printable;
use yarnspool_runtime::Locale;

use super::update;
use crate::commands::author::{ProjectFile, with_progress};
use crate::failure::Outcome;
use crate::output;

/// Merge a translator's workbook, CSV or PO file into the project's sheet
#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    project: ProjectFile,
    /// The file that came back
    file: PathBuf,
    /// Its language [default: the one that it names, or the project's only one]
    #[arg(long)]
    locale: Option<Locale>,
}

const KINDS: [(ChangeKind, &str); 6] = [
    (ChangeKind::Added, "added"),
    (ChangeKind::Changed, "changed"),
    (ChangeKind::Confirmed, "confirmed"),
    (ChangeKind::Commented, "commented"),
    (ChangeKind::Superseded, "superseded"),
    (ChangeKind::Unknown, "unknown"),
];

impl Import {
    pub fn run(self) -> Outcome {
        let project = self.project.load()?;
        let import = || author::import_translations(&project, &self.file, self.locale.as_ref());
        for imported in with_progress("Importing", import)? {
            print_changes(&imported)?;
            output::report(&imported.diagnostics);
            for heading in &imported.ignored_columns {
                output::warning(&match heading.trim() {
                    "" => "a column with no heading was not imported".to_owned(),
                    heading => format!("the column `{heading}` was not imported"),
                });
            }
            update::report(&imported.update);
        }
        Ok(())
    }
}

fn print_changes(Imported { update, changes, .. }: &Imported) -> io::Result<()> {
    let mut out = output::results();
    let mut totals = Vec::new();
    for (kind, name) in KINDS {
        let of_kind = changes.iter().filter(|change| change.kind == kind);
        for change in of_kind.clone() {
            writeln!(out, "{name:10} {}", printable(&describe(change)))?;
        }
        totals.extend(Some(of_kind.count()).filter(|&it| it > 0).map(|it| format!("{it} {name}")));
    }
    let totals = if totals.is_empty() { "nothing new".to_owned() } else { totals.join(", ") };
    writeln!(out, "{}: {totals}", update.locale)?;
    out.flush()
}

fn describe(Change { id, kind, ours, theirs, is_stale, .. }: &Change) -> String {
    let state = if *is_stale { " (stale)" } else { "" };
    match kind {
        ChangeKind::Added => format!("{id}{state}: {theirs}"),
        ChangeKind::Changed => format!("{id}{state}: {ours} → {theirs}"),
        ChangeKind::Confirmed | ChangeKind::Commented => format!("{id}{state}"),
        ChangeKind::Superseded => format!("{id} (not taken: the project's is newer): {theirs}"),
        ChangeKind::Unknown => format!("{id} (not taken: there is no such line): {theirs}"),
    }
}
