//! The commands that tag, translate and record.

mod extract;
mod strings;
mod tag;
mod voice;

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use yarnspool_compiler::Project;
use yarnspool_compiler::author::AuthorError;

use crate::failure::{Failure, Outcome};
use crate::source::Inputs;

#[derive(Subcommand)]
pub enum Command {
    Tag(tag::Tag),
    /// Keep translation sheets up to date, send them out and take them back
    #[command(subcommand)]
    Strings(strings::Command),
    Extract(extract::Extract),
    Voice(voice::Voice),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Tag(command) => command.run(),
            Self::Strings(command) => command.run(),
            Self::Extract(command) => command.run(),
            Self::Voice(command) => command.run(),
        }
    }
}

#[derive(Args)]
struct ProjectFile {
    /// A .yarnproject
    project: PathBuf,
}

impl ProjectFile {
    fn load(&self) -> Outcome<Project> {
        Inputs { paths: vec![self.project.clone()] }.load()
    }
}

impl From<AuthorError> for Failure {
    fn from(error: AuthorError) -> Self {
        match error {
            AuthorError::Mistakes(diagnostics) => diagnostics.into(),
            AuthorError::Project(error) => error.into(),
            error => Self::input(error),
        }
    }
}

/// Shows a spinner and the time taken, on a terminal, once `work` has proved slow.
fn with_progress<T>(message: &'static str, work: impl FnOnce() -> T) -> T {
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{spinner} {msg} ({elapsed})");
            let spinner = ProgressBar::new_spinner().with_style(style.expect("a valid template"));
            let mut wait = Duration::from_millis(300);
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                spinner.set_message(message);
                spinner.tick();
                wait = Duration::from_millis(100);
            }
            spinner.finish_and_clear();
        });
        let _working = working;
        work()
    })
}

/// Such as `1 line` or `3 lines`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
