use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use yarnspool_compiler::author::{TagStyle, Tagging};
use yarnspool_compiler::printable;

use super::{counted, with_progress};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::Inputs;

/// Give each line a #line: ID, and change nothing else
#[derive(Args)]
pub struct Tag {
    #[command(flatten)]
    inputs: Inputs,
    /// Write copies of the scripts to this folder, and leave the originals alone
    #[arg(short, long, value_name = "DIR")]
    output_directory: Option<PathBuf>,
    /// What new IDs look like
    #[arg(long, value_enum, default_value = "hash")]
    style: Style,
    /// Change nothing, list the lines that have no ID, and fail if there are any
    #[arg(long)]
    check: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Style {
    /// The ID that the line has without a tag, which keeps players' saves
    Hash,
    /// The node, a number and the speaker, as in Pier_0200_Rosa
    Descriptive,
}

impl Tag {
    pub fn run(self) -> Outcome {
        let style = match self.style {
            Style::Hash => TagStyle::Hash,
            Style::Descriptive => TagStyle::Descriptive,
        };
        let tagging = with_progress("Tagging", || Tagging::plan(&self.inputs.paths, style))?;
        for project in &tagging.unread_projects {
            let project = project.display();
            output::warning(&format!("{project} cannot be read, so its IDs were not considered"));
        }
        tagging.mistakes.iter().for_each(output::report);
        let counts = tagging.scripts.iter().map(|script| script.tagged_lines.len());
        let (lines, files) = (counts.clone().sum(), counts.filter(|&it| it > 0).count());
        let summary = format!("{} in {}", counted(lines, "line"), counted(files, "script"));

        if self.check && lines > 0 {
            // A closed pipe must not turn a failed check into a pass.
            let _ = list_untagged(&tagging);
            return Err(Failure::Input(format!("{summary} without an ID; run `spool tag`")));
        }
        if !self.check {
            with_progress("Writing scripts", || self.save(&tagging))?;
        }
        if lines > 0 {
            output::note(&format!("Tagged {summary}."));
        }
        let displaced = tagging.scripts.iter().map(|script| script.displaced).sum();
        if displaced > 0 {
            let lines = counted(displaced, "line");
            output::warning(&format!(
                "{lines} got a new ID, since a sheet or another script holds the implicit one"
            ));
        }
        if !tagging.mistakes.is_empty() {
            return Err(Failure::Input("the scripts with errors were left as they were".into()));
        }
        if lines == 0 {
            output::note("Every line has an ID.");
        }
        Ok(())
    }

    fn save(&self, tagging: &Tagging) -> Outcome {
        for script in &tagging.scripts {
            match &self.output_directory {
                Some(folder) => _ = script.save_in(folder)?,
                None => script.save()?,
            }
        }
        Ok(())
    }
}

fn list_untagged(tagging: &Tagging) -> std::io::Result<()> {
    let mut out = output::results();
    for script in &tagging.scripts {
        let path = script.path.to_string_lossy();
        for line in &script.tagged_lines {
            writeln!(out, "{}:{line}: no ID", printable(&path))?;
        }
    }
    out.flush()
}
