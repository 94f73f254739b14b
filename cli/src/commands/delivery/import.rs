use std::path::PathBuf;

use clap::{Args, ValueEnum};
use yarnspool_compiler::delivery::{Document, ImportMode};

use super::{Root, load_owner, print_changes, save_and_print};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::Assets;

/// Check a LineDelivery V1 document, and list the rows that it adds, changes and removes
#[derive(Args)]
pub struct Import {
    /// The document
    document: PathBuf,
    /// The .yarnproject that it belongs to, or that project's delivery table
    #[arg(value_name = "PROJECT|TABLE")]
    target: PathBuf,
    /// What to do with it
    #[arg(long)]
    mode: Mode,
    /// Where the table goes, for --mode create
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[command(flatten)]
    assets: Assets,
    #[command(flatten)]
    root: Root,
    /// Write the result
    #[arg(long)]
    save: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Make the rows of the project's table those of the document
    Update,
    /// Make a table for a project that has the document's identity and no table
    Create,
}

impl Import {
    pub fn run(self) -> Outcome {
        let mode = match (self.mode, self.table.as_deref()) {
            (Mode::Update, table) => ImportMode::UpdateExisting { table },
            (Mode::Create, Some(destination)) => {
                ImportMode::CreateNewPreservingIdentity { destination }
            }
            (Mode::Create, None) => {
                return Err(Failure::Usage(
                    "`--mode create` needs `--table FILE`, to say where the table goes".into(),
                ));
            }
        };
        let (document, workspace) = (Document::read(&self.document)?, self.root.workspace()?);
        let mut project = self.assets.given_to(load_owner(&self.target, &workspace)?);
        let assets = project.asset_registry();
        let changes =
            workspace.import(&document, &mut project, mode, assets.as_ref().map(|it| it as _))?;
        if self.save {
            return save_and_print(&mut project, &changes);
        }
        print_changes(&changes)?;
        output::note("Nothing was written. Add --save to keep this.");
        Ok(())
    }
}
