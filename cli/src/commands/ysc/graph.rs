use std::path::PathBuf;

use clap::{Args, ValueEnum};
use yarnspool_compiler::ysc::{self, GraphFormat};

use crate::failure::Outcome;
use crate::output;
use crate::source::{Inputs, output_file, refuse_input};

/// Draw which nodes jump and detour to which
#[derive(Args)]
pub struct Graph {
    #[command(flatten)]
    inputs: Inputs,
    /// The language to write the graph in
    #[arg(short, long, default_value = "dot", ignore_case = true)]
    format: Format,
    /// Draw a box around the nodes of each script
    #[arg(short, long)]
    clustering: bool,
    /// The file to write [default: dialogue.dot or dialogue.mmd]
    #[arg(short, long, value_name = "FILE", value_parser = output_file())]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Dot,
    Mermaid,
}

impl Graph {
    pub fn run(self) -> Outcome {
        let project = self.inputs.load()?;
        let graph = ysc::Graph::of(&project)?.clustered(self.clustering);
        output::report(graph.diagnostics());
        let (format, default) = match self.format {
            Format::Dot => (GraphFormat::Dot, "dialogue.dot"),
            Format::Mermaid => (GraphFormat::Mermaid, "dialogue.mmd"),
        };
        let path = self.output.unwrap_or(default.into());
        refuse_input(&path, &project)?;
        graph.write(&path, format)?;
        output::note(&format!("Wrote {}", path.display()));
        Ok(())
    }
}
