//! The commands for delivery data.

mod clone;
mod export;
mod import;
mod init;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use yarnspool_compiler::delivery::{Changes, DeliveryError, Workspace};
use yarnspool_compiler::{Project, printable};

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::has_extension;

#[derive(Subcommand)]
pub enum Command {
    /// Say which lines are read, captioned or spoken, and exchange that with other tools
    #[command(subcommand)]
    Delivery(Delivery),
    Clone(clone::CloneProject),
}

#[derive(Subcommand)]
pub enum Delivery {
    Init(init::Init),
    Export(export::Export),
    Import(import::Import),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Delivery(Delivery::Init(command)) => command.run(),
            Self::Delivery(Delivery::Export(command)) => command.run(),
            Self::Delivery(Delivery::Import(command)) => command.run(),
            Self::Clone(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct Root {
    /// The folder whose projects might own a table
    #[arg(long, value_name = "DIR", default_value = ".")]
    root: PathBuf,
}

impl Root {
    fn workspace(&self) -> Outcome<Workspace> {
        if !self.root.is_dir() {
            return Err(Failure::Input(format!("{} is not a folder", self.root.display())));
        }
        Ok(Workspace::new(&self.root))
    }
}

fn load_project(path: &Path) -> Outcome<Project> {
    if !has_extension(path, "yarnproject") {
        return Err(Failure::Usage(format!("{} is not a `.yarnproject`", path.display())));
    }
    Ok(Project::load(&[path])?)
}

/// `target` is a project, or a table whose one owner is to be found.
fn load_owner(target: &Path, workspace: &Workspace) -> Outcome<Project> {
    match has_extension(target, "yarnproject") {
        true => load_project(target),
        false => load_project(&workspace.owner_of(target)?),
    }
}

/// Lists the rows on standard output, and counts them on standard error.
fn print_changes(changes: &Changes) -> Outcome {
    output::report_in_full(&changes.warnings);
    let kinds =
        [("added", &changes.added), ("changed", &changes.changed), ("removed", &changes.removed)];
    let mut out = output::results();
    for (kind, rows) in kinds {
        rows.iter().try_for_each(|text_id| writeln!(out, "{kind} {}", printable(text_id)))?;
    }
    out.flush()?;
    output::note(&(kinds.map(|(kind, rows)| format!("{} {kind}", rows.len())).join(", ") + "."));
    Ok(())
}

/// Saves first, so that a closed pipe cannot pass for a save.
fn save_and_print(project: &mut Project, changes: &Changes) -> Outcome {
    let written = project.save_delivery()?;
    print_changes(changes)?;
    written.iter().for_each(|path| output::note(&format!("Wrote {}", path.display())));
    Ok(())
}

/// Reports faults at once, because no other command can list those of a document.
impl From<DeliveryError> for Failure {
    fn from(error: DeliveryError) -> Self {
        match error {
            DeliveryError::Faults(faults) => {
                output::report_in_full(&faults);
                Self::Reported
            }
            DeliveryError::NotAProjectName(_) => Self::Usage(error.to_string()),
            _ => Self::input(error),
        }
    }
}
