use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use yarnspool_compiler::{Diagnostics, Severity};

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::{Assets, Inputs};

/// Report mistakes without writing anything
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    assets: Assets,
    /// Print one JSON object for each diagnostic
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    code: &'a str,
    severity: String,
    file: &'a str,
    line: u32,
    column: u32,
    message: &'a str,
    label: &'a str,
    help: Option<&'a str>,
}

impl Check {
    pub fn run(self) -> Outcome {
        let diagnostics = self.assets.given_to(self.inputs.load()?).check();
        let mut printed = Ok(());
        if self.json {
            printed = print_json(&diagnostics);
        } else if diagnostics.is_empty() {
            output::note("No mistakes found.");
        } else {
            output::report(&diagnostics);
        }
        // A closed pipe must not turn a failed check into a pass.
        if diagnostics.has_errors()
            || self.deny_warnings && diagnostics.count(Severity::Warning) > 0
        {
            return Err(Failure::Reported);
        }
        Ok(printed?)
    }
}

fn print_json(diagnostics: &Diagnostics) -> io::Result<()> {
    let mut out = output::results();
    for diagnostic in diagnostics.iter() {
        let place = diagnostic.place();
        let row = Row {
            code: diagnostic.code().as_str(),
            severity: diagnostic.severity().to_string(),
            file: place.file(),
            line: place.line(),
            column: place.column(),
            message: diagnostic.message(),
            label: place.text(),
            help: diagnostic.help(),
        };
        output::json_line(&mut out, &row)?;
    }
    out.flush()
}
