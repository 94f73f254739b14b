//! Reads a command's words as typed arguments.

use super::{CommandError, CommandHandler, CommandResult, Task};
use crate::{Command, ValueType};

/// A type that a command's handler can take: a number type, `bool`, `&str` or `String`, or an
/// `Option` of one for an argument that may be left out. A game can add its own.
pub trait CommandArgument {
    /// `Self`, borrowing from the word if it needs to.
    type Borrowed<'a>;

    /// What an error calls this type, such as "a number".
    const EXPECTED: &'static str;

    /// Reads `word`, if it is of this type.
    fn from_word(word: &str) -> Option<Self::Borrowed<'_>>;

    /// What stands in when the word is left out, if it may be.
    fn if_absent<'a>() -> Option<Self::Borrowed<'a>> {
        None
    }
}

macro_rules! words {
    ($($type:ty),* => $expected:literal, |$word:ident| $read:expr) => {$(
        impl CommandArgument for $type {
            type Borrowed<'a> = Self;
            const EXPECTED: &'static str = $expected;

            fn from_word($word: &str) -> Option<Self> {
                $read
            }
        }
    )*};
}

words!(f32, f64 => "a number", |word| word.parse().ok().filter(|it: &Self| it.is_finite()));
words!(i8, u8, i16, u16, i32, u32, i64, u64, isize, usize => "a whole number in range", |word| word.parse().ok());
words!(bool => "true or false", |word| ValueType::Bool.parse(word)?.as_bool());
words!(String => "a word", |word| Some(word.to_owned()));

impl CommandArgument for &str {
    type Borrowed<'a> = &'a str;
    const EXPECTED: &'static str = "a word";

    fn from_word(word: &str) -> Option<&str> {
        Some(word)
    }
}

impl<A: CommandArgument> CommandArgument for Option<A> {
    type Borrowed<'a> = Option<A::Borrowed<'a>>;
    const EXPECTED: &'static str = A::EXPECTED;

    fn from_word(word: &str) -> Option<Self::Borrowed<'_>> {
        A::from_word(word).map(Some)
    }

    fn if_absent<'a>() -> Option<Self::Borrowed<'a>> {
        Some(None)
    }
}

fn read<A: CommandArgument>(
    command: Command<'_>,
    index: usize,
) -> Result<A::Borrowed<'_>, CommandError> {
    let (position, expected) = (index + 1, A::EXPECTED);
    match command.argument(index) {
        None => A::if_absent().ok_or(CommandError::MissingArgument { position, expected }),
        Some(word) => A::from_word(word).ok_or_else(|| CommandError::Argument {
            position,
            expected,
            found: word.to_owned(),
        }),
    }
}

/// A tuple of up to eight [`CommandArgument`]s, for reading a command without a runner.
///
/// ```
/// use yarnspool_runtime::OwnedCommand;
/// use yarnspool_runtime::present::CommandArguments;
///
/// let command = OwnedCommand::parse("walk Rosa 2.5");
/// assert_eq!(<(&str, f32, Option<bool>)>::read(command.get()), Ok(("Rosa", 2.5, None)));
/// ```
pub trait CommandArguments {
    /// `Self`, borrowing from the command if it needs to.
    type Borrowed<'a>;

    /// Reads all of the command's arguments.
    ///
    /// # Errors
    /// If there are too few or too many, or one is of another type.
    fn read(command: Command<'_>) -> Result<Self::Borrowed<'_>, CommandError>;
}

macro_rules! tuples {
    ($($count:literal: ($($type:ident $index:tt)*))*) => {$(
        impl<$($type: CommandArgument),*> CommandArguments for ($($type,)*) {
            type Borrowed<'a> = ($($type::Borrowed<'a>,)*);

            fn read(command: Command<'_>) -> Result<Self::Borrowed<'_>, CommandError> {
                match command.arguments().len() {
                    0..=$count => Ok(($(read::<$type>(command, $index)?,)*)),
                    found => Err(CommandError::TooManyArguments { most: $count, found }),
                }
            }
        }

        // The first bound infers the argument types, and the second lets them borrow.
        impl<F, R, $($type: CommandArgument),*> CommandHandler<fn($($type),*) -> R> for F
        where
            F: FnMut($($type),*) -> R + for<'a> FnMut($($type::Borrowed<'a>),*) -> R + Send + Sync + 'static,
            R: CommandResult,
        {
            fn handle(&mut self, command: Command<'_>) -> Result<Task, CommandError> {
                #[allow(unused_variables, reason = "there may be no arguments")]
                fn apply<R, $($type),*>(mut handler: impl FnMut($($type),*) -> R, all: ($($type,)*)) -> R {
                    handler($(all.$index),*)
                }
                apply::<R, $($type::Borrowed<'_>),*>(self, <($($type,)*)>::read(command)?).into_task()
            }
        }
    )*};
}

tuples! {
    0: ()
    1: (A0 0)
    2: (A0 0 A1 1)
    3: (A0 0 A1 1 A2 2)
    4: (A0 0 A1 1 A2 2 A3 3)
    5: (A0 0 A1 1 A2 2 A3 3 A4 4)
    6: (A0 0 A1 1 A2 2 A3 3 A4 4 A5 5)
    7: (A0 0 A1 1 A2 2 A3 3 A4 4 A5 5 A6 6)
    8: (A0 0 A1 1 A2 2 A3 3 A4 4 A5 5 A6 6 A7 7)
}
