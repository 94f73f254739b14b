use std::io::Write;

use clap::Args;
use yarnspool_compiler::{ProjectError, printable, ysc};

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::Inputs;

/// List the scripts that a project takes in
#[derive(Args)]
pub struct ListSources {
    #[command(flatten)]
    inputs: Inputs,
}

impl ListSources {
    pub fn run(self) -> Outcome {
        let project = match self.inputs.load() {
            // An empty list is a true answer.
            Err(Failure::Project(none @ ProjectError::NoScripts(_))) => {
                output::warning(&none.to_string());
                return Ok(());
            }
            loaded => loaded?,
        };
        let mut out = output::results();
        for name in ysc::list_sources(&project)? {
            writeln!(out, "{}", printable(name))?;
        }
        Ok(out.flush()?)
    }
}
