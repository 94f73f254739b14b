//! The game's commands, as plain typed closures.

mod arguments;
mod task;

use std::fmt::Display;

use rustc_hash::FxHashMap;

pub use self::arguments::{CommandArgument, CommandArguments};
pub use self::task::{Completion, Task};
use super::seconds;
use crate::Command;

/// Why a command was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum CommandError {
    #[error("the game has no such command")]
    Unknown,
    #[error("it has too many arguments: {found}, where {most} is the most")]
    TooManyArguments { most: usize, found: usize },
    /// `position` counts from 1.
    #[error("argument {position} is missing, and should be {expected}")]
    MissingArgument { position: usize, expected: &'static str },
    #[error("argument {position} should be {expected}, but is `{found}`")]
    Argument { position: usize, expected: &'static str, found: String },
    /// The handler's own error.
    #[error("{0}")]
    Failed(String),
}

/// What a command's handler can return: `()` if it is done, a [`Task`] if it goes on, or a `Result`
/// of those.
pub trait CommandResult {
    /// What is left to do.
    ///
    /// # Errors
    /// If the command failed.
    fn into_task(self) -> Result<Task, CommandError>;
}

impl CommandResult for () {
    fn into_task(self) -> Result<Task, CommandError> {
        Ok(Task::done())
    }
}

impl CommandResult for Task {
    fn into_task(self) -> Result<Task, CommandError> {
        Ok(self)
    }
}

impl<T: CommandResult, E: Display> CommandResult for Result<T, E> {
    fn into_task(self) -> Result<Task, CommandError> {
        self.map_err(|error| CommandError::Failed(error.to_string()))?.into_task()
    }
}

/// A closure that carries out a command. It takes up to eight [`CommandArgument`]s, or the whole
/// [`Command`], and returns a [`CommandResult`]. `Signature` is inferred.
pub trait CommandHandler<Signature>: Send + Sync + 'static {
    /// Reads the arguments and calls the closure.
    ///
    /// # Errors
    /// If they do not fit, or it fails.
    fn handle(&mut self, command: Command<'_>) -> Result<Task, CommandError>;
}

impl<F, R> CommandHandler<[R; 0]> for F
where
    F: FnMut(Command<'_>) -> R + Send + Sync + 'static,
    R: CommandResult,
{
    fn handle(&mut self, command: Command<'_>) -> Result<Task, CommandError> {
        self(command).into_task()
    }
}

type Boxed = Box<dyn FnMut(Command<'_>) -> Result<Task, CommandError> + Send + Sync>;

pub(super) struct Commands {
    by_name: FxHashMap<String, Boxed>,
    fallback: Boxed,
}

impl Commands {
    pub fn new() -> Self {
        let fallback = Box::new(|_: Command<'_>| Err(CommandError::Unknown));
        let mut commands = Self { by_name: FxHashMap::default(), fallback };
        commands.add("wait", |length: f64| Task::wait(seconds(length)));
        commands
    }

    pub fn add<Signature>(&mut self, name: &str, mut handler: impl CommandHandler<Signature>) {
        self.by_name.insert(name.to_owned(), Box::new(move |command| handler.handle(command)));
    }

    pub fn set_fallback<Signature>(&mut self, mut handler: impl CommandHandler<Signature>) {
        self.fallback = Box::new(move |command| handler.handle(command));
    }

    pub fn run(&mut self, command: Command<'_>) -> Result<Task, CommandError> {
        self.by_name.get_mut(command.name()).unwrap_or(&mut self.fallback)(command)
    }
}
