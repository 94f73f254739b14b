//! The ways that a command ends badly, and their exit codes.

use std::io;
use std::process::ExitCode;

use yarnspool_compiler::{Diagnostics, FileError, ProjectError};
use yarnspool_runtime::{Damage, DialogueError, TableError};

use crate::output;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The command has already said what is wrong.
    #[error("see above")]
    Reported,
    /// The command was called wrongly.
    #[error("{0}")]
    Usage(String),
    /// The input is at fault.
    #[error("{0}")]
    Input(String),
    #[error(transparent)]
    Diagnostics(#[from] Diagnostics),
    #[error(transparent)]
    Project(#[from] ProjectError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Damage(#[from] Damage),
    #[error(transparent)]
    Dialogue(#[from] DialogueError),
    /// Standard input or output failed.
    #[error(transparent)]
    Stream(#[from] io::Error),
}

impl Failure {
    /// For any library error that blames the input.
    pub fn input(error: impl std::error::Error) -> Self {
        Self::Input(error.to_string())
    }

    pub fn report(self) -> ExitCode {
        match &self {
            Self::Stream(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Reported => {}
            Self::Diagnostics(diagnostics) => output::report(diagnostics),
            _ => output::error(&self.to_string()),
        }
        ExitCode::from(if self.is_wrong_call() { 2 } else { 1 })
    }

    pub fn is_wrong_call(&self) -> bool {
        matches!(self, Self::Usage(_) | Self::Project(ProjectError::NotAlone(_)))
    }
}
