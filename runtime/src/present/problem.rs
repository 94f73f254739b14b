//! What goes wrong without stopping the dialogue.

use std::fmt;

use smol_str::SmolStr;

use super::{AudioError, CommandError};
use crate::{AssetError, Line, TextProblem};

/// A game that never collects its problems must not run out of memory for them.
const KEPT: usize = 256;

/// Something that went wrong, after which the dialogue went on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Problem {
    /// What it was.
    pub kind: ProblemKind,
    file: SmolStr,
    line_number: u32,
}

impl Problem {
    /// The file and line number of the line, options or command.
    pub fn position(&self) -> (&str, u32) {
        (&self.file, self.line_number)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{}: {}", self.file, self.line_number, self.kind)
    }
}

impl std::error::Error for Problem {}

/// The kinds of [`Problem`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum ProblemKind {
    #[error("`{id}`: {problem}")]
    Text { id: String, problem: TextProblem },
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error("`{path}` cannot be played: {cause}")]
    Audio { path: String, cause: AudioError },
    #[error("`<<{text}>>` was not carried out: {cause}")]
    Command { text: String, cause: CommandError },
    #[error("no presenter handles options, so these were passed over")]
    OptionsUnhandled,
}

#[derive(Default)]
pub(super) struct Problems(Vec<Problem>);

impl Problems {
    pub fn add(&mut self, (file, line_number): (&str, u32), kind: ProblemKind) {
        if self.0.len() < KEPT {
            self.0.push(Problem { kind, file: file.into(), line_number });
        }
    }

    pub fn add_at(&mut self, line: Line<'_>, kind: ProblemKind) {
        self.add((line.file(), line.line_number()), kind);
    }

    #[inline]
    pub fn take(&mut self) -> impl Iterator<Item = Problem> {
        self.0.drain(..)
    }
}
