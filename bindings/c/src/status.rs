//! Turns errors and panics into codes.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use yarnspool_runtime::{
    AssetError, Damage, DialogueError, DialogueErrorKind, InvalidLocale, LineError, RestoreError,
    TableError,
};

use crate::Text;

/// How a call went. `yarnspool_error_message` says more.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Status {
    Ok = 0,
    /// A pointer is null, or a handle is zero.
    Null = 1,
    /// A handle has been freed, or a line is past its lifetime.
    Stale = 2,
    /// The dialogue is in the middle of another call, on another thread or around this callback.
    Busy = 3,
    /// Text is not UTF-8, a number is out of range, or a value is of the wrong type.
    InvalidArgument = 4,
    /// There is no such line, node or variable.
    NotFound = 5,
    /// The call does not fit the event on show, or the dialogue has not been started.
    WrongState = 6,
    /// A file cannot be opened.
    Io = 7,
    /// The bytes are not a table, or it is damaged or from a later version.
    BadTable = 8,
    /// The text is not a save, or it is damaged or from a later version.
    BadSave = 9,
    /// The saved place is no longer in the story. Nothing has changed.
    PlaceLost = 10,
    /// The story or one of the game's functions failed. The dialogue can be started again.
    Script = 11,
    /// A bug in Yarnspool. Free the dialogue.
    Panic = 12,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("a pointer is null, or a handle is zero")]
    Null,
    #[error("this handle has been freed, or never was one")]
    StaleHandle,
    #[error("this line is past its lifetime")]
    StaleLine,
    #[error("this dialogue is in the middle of another call")]
    Busy,
    #[error("a text is not valid UTF-8")]
    NotUtf8,
    #[error("a length is larger than any object can be")]
    TooLong,
    #[error("{0} is not a {1}")]
    NoSuchConstant(u32, &'static str),
    #[error("no command is on show")]
    NoCommand,
    #[error("this is not a save that can be read: {0}")]
    Save(#[from] serde_json::Error),
    #[error("Yarnspool has a bug: {0}")]
    Panic(String),
    #[error(transparent)]
    Locale(#[from] InvalidLocale),
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Damage(#[from] Damage),
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Dialogue(#[from] DialogueError),
    #[error(transparent)]
    Restore(#[from] RestoreError),
}

impl From<DialogueErrorKind> for Error {
    fn from(kind: DialogueErrorKind) -> Self {
        Self::Dialogue(kind.into())
    }
}

impl Error {
    fn status(&self) -> Status {
        match self {
            Self::Null => Status::Null,
            Self::StaleHandle | Self::StaleLine => Status::Stale,
            Self::Busy => Status::Busy,
            Self::NotUtf8
            | Self::TooLong
            | Self::NoSuchConstant(..)
            | Self::Locale(_)
            | Self::Asset(_) => Status::InvalidArgument,
            Self::NoCommand => Status::WrongState,
            Self::Save(_) => Status::BadSave,
            Self::Panic(_) => Status::Panic,
            Self::Table(TableError::Io { .. }) => Status::Io,
            Self::Line(LineError::Unknown(_)) => Status::NotFound,
            Self::Table(_) | Self::Damage(_) | Self::Line(_) => Status::BadTable,
            Self::Dialogue(error) | Self::Restore(RestoreError::Dialogue(error)) => {
                status_of(error)
            }
            Self::Restore(RestoreError::Lost(_)) => Status::PlaceLost,
            Self::Restore(_) => Status::BadSave,
        }
    }

    #[cold]
    fn report(self) -> Status {
        // The thread's storage is gone if this is a call from a destructor, and the code still tells.
        _ = MESSAGE.try_with(|message| message.replace(self.to_string()));
        self.status()
    }
}

fn status_of(error: &DialogueError) -> Status {
    use DialogueErrorKind as Kind;
    match error.kind() {
        Kind::Damaged(_) | Kind::Line(_) => Status::BadTable,
        Kind::DamagedSave => Status::BadSave,
        _ if error.position().is_some() => Status::Script,
        Kind::NotRunning | Kind::ChoiceNeeded | Kind::NoOptions => Status::WrongState,
        Kind::UnknownNode(_) | Kind::UnknownVariable(_) => Status::NotFound,
        Kind::NoSuchOption { .. }
        | Kind::ReadOnly(_)
        | Kind::WrongType { .. }
        | Kind::StringTooLong => Status::InvalidArgument,
        _ => Status::Script,
    }
}

thread_local!(static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) });

/// Runs the body of an exported function.
#[inline]
pub(crate) fn guarded(body: impl FnOnce() -> Result<(), Error>) -> Status {
    // A panic can leave a dialogue wrong, but never unsafe to use or to free.
    let outcome =
        catch_unwind(AssertUnwindSafe(|| body().map_or_else(Error::report, |()| Status::Ok)));
    outcome.unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied());
        Error::Panic(message.unwrap_or_default().to_owned()).report()
    })
}

/// What went wrong in this thread's last failed call, with file and line if a script was the cause.
/// It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_error_message() -> Text {
    MESSAGE.try_with(|message| message.borrow().as_str().into()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code() {
        assert_eq!(guarded(|| panic!("no {}", "oil".to_uppercase())), Status::Panic);
        // SAFETY: Nothing has failed since.
        let message = unsafe { yarnspool_error_message().read() };
        assert_eq!(message.unwrap(), "Yarnspool has a bug: no OIL");
    }
}
