use std::io::{self, Write};

use clap::{Args, ValueEnum};
use serde::Serialize;
use yarnspool_compiler::author::{self, SheetStatus};

use crate::commands::author::{ProjectFile, with_progress};
use crate::failure::{Failure, Outcome};
use crate::output;

/// Show how far each translation has come
#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    project: ProjectFile,
    /// Print one JSON object for each locale
    #[arg(long)]
    json: bool,
    /// Fail if any locale has such lines
    #[arg(long, value_enum, value_delimiter = ',', value_name = "STATES")]
    deny: Vec<State>,
}

#[derive(Clone, Copy, ValueEnum)]
enum State {
    Missing,
    Stale,
    Broken,
    Obsolete,
}

impl State {
    fn count(self, status: &SheetStatus) -> (usize, &'static str) {
        match self {
            Self::Missing => (status.missing, "missing"),
            Self::Stale => (status.stale, "stale"),
            Self::Broken => (status.broken, "broken"),
            Self::Obsolete => (status.obsolete, "obsolete"),
        }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    locale: &'a str,
    translated: usize,
    missing: usize,
    stale: usize,
    obsolete: usize,
    broken: usize,
    words_done: usize,
    words_left: usize,
}

impl Status {
    pub fn run(self) -> Outcome {
        let project = self.project.load()?;
        let statuses = with_progress("Reading sheets", || author::sheet_status(&project))?;
        let printed = if self.json { print_json(&statuses) } else { print_table(&statuses) };
        if statuses.iter().any(|status| status.broken > 0) {
            output::note("`spool check` shows what is wrong with the broken translations.");
        }
        let denied = statuses.iter().flat_map(|status| {
            let counts = self.deny.iter().map(|state| state.count(status)).filter(|it| it.0 > 0);
            counts.map(|(count, state)| format!("{} has {count} {state}", status.locale))
        });
        // A closed pipe must not turn a failed check into a pass.
        match denied.collect::<Vec<_>>().join(", ") {
            denied if denied.is_empty() => Ok(printed?),
            denied => Err(Failure::Input(denied)),
        }
    }
}

fn print_json(statuses: &[SheetStatus]) -> io::Result<()> {
    let mut out = output::results();
    for status in statuses {
        let SheetStatus {
            translated,
            missing,
            stale,
            obsolete,
            broken,
            words_done,
            words_left,
            ..
        } = *status;
        let locale = status.locale.as_str();
        let row =
            Row { locale, translated, missing, stale, obsolete, broken, words_done, words_left };
        output::json_line(&mut out, &row)?;
    }
    out.flush()
}

fn print_table(statuses: &[SheetStatus]) -> io::Result<()> {
    const BAR: usize = 10;
    const HEADINGS: [&str; 7] =
        ["Translated", "Missing", "Stale", "Broken", "Obsolete", "Words done", "Words left"];

    let mut out = output::results();
    let width = statuses.iter().map(|it| it.locale.as_str().len()).fold("Locale".len(), usize::max);
    writeln!(out, "{:width$}  {:BAR$}       {}", "Locale", "Progress", HEADINGS.join("  "))?;
    for it in statuses {
        let lines = it.translated + it.missing + it.stale + it.broken;
        // Rounded down, so that 100% means done.
        let percent = (it.translated * 100).checked_div(lines).unwrap_or(100);
        write!(
            out,
            "{:width$}  {:░<BAR$} {percent:3}%",
            it.locale,
            "█".repeat(percent * BAR / 100)
        )?;
        let counts = [
            it.translated,
            it.missing,
            it.stale,
            it.broken,
            it.obsolete,
            it.words_done,
            it.words_left,
        ];
        for (count, heading) in counts.iter().zip(HEADINGS) {
            write!(out, "  {count:0$}", heading.len())?;
        }
        writeln!(out)?;
    }
    out.flush()
}
