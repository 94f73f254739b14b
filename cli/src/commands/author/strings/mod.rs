mod export;
mod import;
mod status;
mod update;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Update(update::Update),
    Status(status::Status),
    Export(export::Export),
    Import(import::Import),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Update(command) => command.run(),
            Self::Status(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Import(command) => command.run(),
        }
    }
}
