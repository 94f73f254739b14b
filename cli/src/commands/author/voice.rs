use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use yarnspool_compiler::author::{VoiceAudit, VoiceFinding, VoiceProblem};
use yarnspool_compiler::printable;
use yarnspool_runtime::Locale;

use super::{ProjectFile, counted, with_progress};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::Assets;

/// Find lines with no voice clip, clips with no line, and clips that are out of date
#[derive(Args)]
pub struct Voice {
    #[command(flatten)]
    project: ProjectFile,
    #[command(flatten)]
    assets: Assets,
    /// Only this locale; may be repeated
    #[arg(long)]
    locale: Vec<Locale>,
    /// Record that the clips say what their lines say now, in a file to commit
    #[arg(long)]
    accept: bool,
    /// Print one JSON object for each finding
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    problem: &'static str,
    locale: &'a str,
    id: Option<&'a str>,
    path: &'a str,
}

impl Voice {
    pub fn run(self) -> Outcome {
        let project = self.assets.given_to(self.project.load()?);
        let mut audit =
            with_progress("Checking clips", || VoiceAudit::new(&project, &self.locale))?;
        if self.accept {
            output::note(&format!("The texts are recorded in {}", audit.accept()?.display()));
        }
        let printed = self.print(audit.findings());
        if let count @ 1.. = audit.unaccepted() {
            let clips = counted(count, "clip");
            output::note(&format!(
                "{clips} not yet accepted: run with --accept to hear of changes to their text."
            ));
        }
        // A closed pipe must not turn a failed check into a pass.
        if let count @ 1.. = audit.findings().len() {
            return Err(Failure::Input(format!(
                "{} with the voice clips",
                counted(count, "problem")
            )));
        }
        output::note("No problems found.");
        Ok(printed?)
    }

    fn print(&self, findings: &[VoiceFinding]) -> io::Result<()> {
        let mut out = output::results();
        for VoiceFinding { problem, locale, id, path, .. } in findings {
            let problem = match problem {
                VoiceProblem::Missing => "missing",
                VoiceProblem::Orphaned => "orphaned",
                VoiceProblem::WrongKind => "wrong-kind",
                VoiceProblem::Outdated => "outdated",
            };
            if self.json {
                output::json_line(
                    &mut out,
                    &Row { problem, locale: locale.as_str(), id: id.as_deref(), path },
                )?;
            } else {
                let line =
                    format!("{locale:7} {problem:10} {path}  {}", id.as_deref().unwrap_or(""));
                writeln!(out, "{}", printable(line.trim_end()))?;
            }
        }
        out.flush()
    }
}
