//! One file for each subcommand.

mod author;
mod check;
mod compile;
mod delivery;
mod explore;
mod lines;
mod run;
mod test;
mod verify;
mod ysc;

use clap::Subcommand;

use crate::failure::Outcome;

#[derive(Subcommand)]
pub enum Command {
    Compile(compile::Compile),
    Check(check::Check),
    Lines(lines::Lines),
    Verify(verify::Verify),
    Run(run::Run),
    Test(test::Test),
    Explore(explore::Explore),
    #[command(flatten)]
    Author(author::Command),
    #[command(flatten)]
    Delivery(delivery::Command),
    #[command(flatten)]
    Ysc(ysc::Command),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Compile(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Lines(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Explore(command) => command.run(),
            Self::Author(command) => command.run(),
            Self::Delivery(command) => command.run(),
            Self::Ysc(command) => command.run(),
        }
    }
}
