use std::fmt;

use crate::{Damage, LineError, ValueType, limits};

/// Why a dialogue could not do what was asked, and where in the scripts if they are the cause.
///
/// An error from [`advance`](crate::Dialogue::advance) ends the run, unless it only says that an
/// option must be chosen first. The variables are kept, and the dialogue can be started again.
#[derive(Debug)]
pub struct DialogueError(Box<Located>);

#[derive(Debug)]
struct Located {
    kind: DialogueErrorKind,
    position: Option<(String, u32)>,
}

impl DialogueError {
    /// What went wrong.
    pub fn kind(&self) -> &DialogueErrorKind {
        &self.0.kind
    }

    /// The file and line number of the statement that was running.
    pub fn position(&self) -> Option<(&str, u32)> {
        self.0.position.as_ref().map(|(file, line)| (file.as_str(), *line))
    }

    pub(super) fn at(mut self, position: Option<(&str, u32)>) -> Self {
        self.0.position = position.map(|(file, line)| (file.to_owned(), line));
        self
    }
}

impl<K: Into<DialogueErrorKind>> From<K> for DialogueError {
    #[cold]
    fn from(kind: K) -> Self {
        Self(Box::new(Located { kind: kind.into(), position: None }))
    }
}

impl fmt::Display for DialogueError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((file, line)) = self.position() {
            write!(formatter, "{file}:{line}: ")?;
        }
        self.kind().fmt(formatter)
    }
}

impl std::error::Error for DialogueError {}

/// The kinds of [`DialogueError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum DialogueErrorKind {
    #[error("the dialogue is not running; start it at a node first")]
    NotRunning,
    #[error("options are on show; choose one, or none, before going on")]
    ChoiceNeeded,
    #[error("no options are on show")]
    NoOptions,
    #[error("there is no option at index {index}, as there are {count} of them")]
    NoSuchOption { index: usize, count: usize },
    #[error("there is no node named `{0}`")]
    UnknownNode(String),
    #[error("there is no variable named `{0}`")]
    UnknownVariable(String),
    #[error("`{0}` is a smart variable, so it cannot be set")]
    ReadOnly(String),
    #[error("`{name}` is a {expected}, not a {found}")]
    WrongType { name: String, expected: ValueType, found: ValueType },
    #[error("`{name}` should be {expected}, but is `{found}`")]
    UnexpectedValue { name: &'static str, expected: &'static str, found: crate::Value },
    #[error("the game has no function named `{0}`")]
    UnknownFunction(String),
    #[error("`{name}` failed: {cause}")]
    Function { name: String, cause: FunctionError },
    #[error("`%` needs two finite numbers, and the second must not round to zero")]
    Remainder,
    #[error("the saliency strategy picked a candidate that it was not offered")]
    NotOffered,
    #[error("a string would be longer than the limit of {} bytes", limits::STRING_BYTES)]
    StringTooLong,
    #[error("more detours are pending than the limit of {}", limits::PENDING_DETOURS)]
    TooManyDetours,
    #[error(
        "node groups ask about each other's content past the nesting limit of {}",
        limits::NESTING
    )]
    TooDeep,
    #[error(
        "no line, options or command came within the limit of {0} instructions; is there an endless loop?"
    )]
    TooManyInstructions(u64),
    #[error("this save is damaged: the event on show does not fit its place")]
    DamagedSave,
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Damaged(#[from] Damage),
}

/// Why a call of a function failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FunctionError {
    #[error("it takes {expected} arguments, but was given {found}")]
    ArgumentCount { expected: usize, found: usize },
    /// `position` counts from 1.
    #[error("argument {position} should be {expected}, but is `{found}`")]
    Argument { position: usize, expected: &'static str, found: crate::Value },
    #[error("the script uses its result as a {0}, which it is not")]
    Result(ValueType),
    /// The function's own error.
    #[error("{0}")]
    Failed(String),
}
