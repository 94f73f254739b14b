use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::{Root, load_owner};
use crate::failure::Outcome;
use crate::output;
use crate::source::output_file;

/// Write a delivery table as a LineDelivery V1 document
#[derive(Args)]
pub struct Export {
    /// A .yarnproject, or its delivery table
    #[arg(value_name = "PROJECT|TABLE")]
    target: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE", value_parser = output_file())]
    output: Option<PathBuf>,
    #[command(flatten)]
    root: Root,
}

impl Export {
    pub fn run(self) -> Outcome {
        let project = load_owner(&self.target, &self.root.workspace()?)?;
        let Some(path) = self.output else {
            return Ok(io::stdout().write_all(project.export_delivery()?.as_bytes())?);
        };
        project.export_delivery_to(&path)?;
        output::note(&format!("Wrote {}", path.display()));
        Ok(())
    }
}
