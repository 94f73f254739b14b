use std::path::PathBuf;

use clap::Args;

use crate::failure::Outcome;
use crate::output;
use crate::source::Inputs;

/// Compile scripts into a .spool table
#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output_directory: PathBuf,
    /// The file's name without its extension [default: the one input's name, or Output]
    #[arg(short = 'n', long, value_name = "NAME")]
    output_name: Option<String>,
}

impl Compile {
    pub fn run(self) -> Outcome {
        let compiled = self.inputs.load()?.compile()?;
        output::report(compiled.diagnostics());
        let path = self.output_directory.join(format!("{}.spool", self.name()));
        compiled.write(&path)?;
        output::note(&format!("Wrote {}", path.display()));
        Ok(())
    }

    fn name(&self) -> String {
        let stem = match &self.inputs.paths[..] {
            [only] => only.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
            _ => None,
        };
        self.output_name.clone().or(stem).unwrap_or_else(|| "Output".to_owned())
    }
}
