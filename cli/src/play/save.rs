//! Saves as JSON files.

use std::path::Path;

use clap::ValueEnum;
use yarnspool_compiler::playtest::{read_save, write_save};
use yarnspool_runtime::{Dialogue, IfLost, RestoreError};

use super::report_restored;
use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(Clone, Copy, ValueEnum)]
pub enum IfLostName {
    /// Start the saved node again, with the saved variables
    RestartNode,
    /// Begin at the start node, with the saved variables
    KeepVariables,
}

pub fn store(dialogue: &Dialogue, path: &Path) -> Outcome {
    write_save(&dialogue.snapshot(), path)?;
    output::note(&format!("Saved to {}", path.display()));
    Ok(())
}

pub fn load(dialogue: &mut Dialogue, path: &Path, if_lost: Option<IfLostName>) -> Outcome {
    let if_lost = match if_lost {
        None => IfLost::Refuse,
        Some(IfLostName::RestartNode) => IfLost::RestartNode,
        Some(IfLostName::KeepVariables) => IfLost::KeepVariables,
    };
    let restored = dialogue.restore(&read_save(path)?, if_lost).map_err(|error| {
        let remedy = match &error {
            RestoreError::Lost(place) if place.can_restart => {
                "; load it with `--if-lost restart-node` or `--if-lost keep-variables`"
            }
            RestoreError::Lost(_) => "; load it with `--if-lost keep-variables`",
            _ => "",
        };
        Failure::Input(format!("{}: {error}{remedy}", path.display()))
    })?;
    report_restored(&restored);
    Ok(())
}
