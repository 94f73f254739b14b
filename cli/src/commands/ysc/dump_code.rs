use std::io::Write;

use clap::Args;
use yarnspool_compiler::ysc;

use crate::failure::Outcome;
use crate::output;
use crate::source::Inputs;

/// Print the instructions that `compile --emit ysc` would write
#[derive(Args)]
pub struct DumpCode {
    #[command(flatten)]
    inputs: Inputs,
    /// Has no effect, as in ysc
    #[arg(short = 'p', long, hide = true)]
    allow_preview_features: bool,
}

impl DumpCode {
    pub fn run(self) -> Outcome {
        let files = ysc::compile(&self.inputs.load()?)?;
        output::report(files.compiled().diagnostics());
        let mut out = output::results();
        write!(out, "{}", files.listing())?;
        Ok(out.flush()?)
    }
}
