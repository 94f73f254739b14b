use std::path::PathBuf;

use clap::Args;

use super::{Root, load_project};
use crate::failure::Outcome;
use crate::output;
use crate::source::Assets;

/// Copy a project's scripts, sheets and delivery table under a new identity
#[derive(Args)]
pub struct CloneProject {
    /// The .yarnproject to copy
    project: PathBuf,
    /// The copy's .yarnproject, in a folder of its own
    destination: PathBuf,
    #[command(flatten)]
    assets: Assets,
    #[command(flatten)]
    root: Root,
}

impl CloneProject {
    pub fn run(self) -> Outcome {
        let source = self.assets.given_to(load_project(&self.project)?);
        let (mut workspace, assets) = (self.root.workspace()?, source.asset_registry());
        workspace.clone_project(&source, &self.destination, assets.as_ref().map(|it| it as _))?;
        output::note(&format!("Wrote {}", self.destination.display()));
        Ok(())
    }
}
