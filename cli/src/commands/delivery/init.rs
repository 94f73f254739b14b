use std::path::PathBuf;

use clap::Args;

use super::{Root, load_project, save_and_print};
use crate::failure::Outcome;
use crate::source::Assets;

/// Give a project an identity, and a table with a row for each line that has an #audio: tag
#[derive(Args)]
pub struct Init {
    /// The .yarnproject
    project: PathBuf,
    /// Where the table goes [default: NAME.delivery.json, beside the project]
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    #[command(flatten)]
    assets: Assets,
    #[command(flatten)]
    root: Root,
}

impl Init {
    pub fn run(self) -> Outcome {
        let mut project = self.assets.given_to(load_project(&self.project)?);
        let changes = self.root.workspace()?.init(&mut project, self.table.as_deref())?;
        save_and_print(&mut project, &changes)
    }
}
