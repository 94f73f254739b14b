use std::io::{self, Write};

use clap::Args;

use crate::failure::Outcome;

/// Print the versions of this program and of the Yarn that it compiles
#[derive(Args)]
pub struct Version;

impl Version {
    pub fn run(self) -> Outcome {
        let version = env!("CARGO_PKG_VERSION");
        Ok(writeln!(io::stdout(), "spool version {version}\nYarn language version 3.2")?)
    }
}
