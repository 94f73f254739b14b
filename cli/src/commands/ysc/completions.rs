use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::is_invoked_as_ysc;
use crate::Arguments;
use crate::failure::Outcome;

/// Print a script that makes a shell complete these commands
#[derive(Args)]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        let program = if is_invoked_as_ysc() { "ysc" } else { "spool" };
        // Into memory first, because the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), program, &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
