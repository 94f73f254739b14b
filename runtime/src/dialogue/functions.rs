//! The game's functions, as plain typed closures.

use std::fmt::Display;

use rustc_hash::FxHashMap;

use super::error::FunctionError;
use super::library::{STANDARD_FUNCTIONS, StandardFunction};
use crate::{Table, Value, YarnString};

/// A type that a game's function can take: `f32`, `f64`, an integer, `bool`, `&str`, `String`,
/// [`YarnString`], or [`Value`] for any type. An integer is rounded, with ties to even.
pub trait Argument {
    /// `Self`, borrowing from the value if it needs to.
    type Borrowed<'a>;

    /// What an error calls this type, such as "a number".
    const EXPECTED: &'static str;

    /// Converts `value`, if it is of the right type.
    fn from_value(value: &Value) -> Option<Self::Borrowed<'_>>;
}

macro_rules! arguments {
    ($($type:ty),* => $expected:literal, |$value:ident| $convert:expr) => {$(
        impl Argument for $type {
            type Borrowed<'a> = Self;
            const EXPECTED: &'static str = $expected;

            fn from_value($value: &Value) -> Option<Self> {
                $convert
            }
        }
    )*};
}

arguments!(f32 => "a number", |value| value.as_number());
arguments!(f64 => "a number", |value| value.as_number().map(f64::from));
arguments!(i8, u8, i16, u16, i32, u32, i64, u64, isize, usize => "a whole number in range", |value| {
    let number = value.as_number().filter(|number| number.is_finite())?;
    (number.round_ties_even() as i128).try_into().ok()
});
arguments!(bool => "true or false", |value| value.as_bool());
arguments!(String => "a string", |value| value.as_str().map(Into::into));
arguments!(YarnString => "a string", |value| match value {
    Value::String(string) => Some(string.clone()),
    _ => None,
});
arguments!(Value => "any value", |value| Some(value.clone()));

impl Argument for &str {
    type Borrowed<'a> = &'a str;
    const EXPECTED: &'static str = "a string";

    fn from_value(value: &Value) -> Option<&str> {
        value.as_str()
    }
}

pub(super) fn argument<A: Argument>(
    values: &[Value],
    index: usize,
) -> Result<A::Borrowed<'_>, FunctionError> {
    let count = FunctionError::ArgumentCount { expected: index + 1, found: values.len() };
    let value = values.get(index).ok_or(count)?;
    A::from_value(value).ok_or_else(|| FunctionError::Argument {
        position: index + 1,
        expected: A::EXPECTED,
        found: value.clone(),
    })
}

/// What a game's function can return: anything that converts to a [`Value`], `()` if it is only
/// for `<<call>>`, or a `Result` of those.
pub trait FunctionResult {
    /// The value, if there is one.
    ///
    /// # Errors
    /// If the function failed.
    fn into_result(self) -> Result<Option<Value>, FunctionError>;
}

impl<T: Into<Value>> FunctionResult for T {
    fn into_result(self) -> Result<Option<Value>, FunctionError> {
        Ok(Some(self.into()))
    }
}

impl FunctionResult for () {
    fn into_result(self) -> Result<Option<Value>, FunctionError> {
        Ok(None)
    }
}

impl<T: FunctionResult, E: Display> FunctionResult for Result<T, E> {
    fn into_result(self) -> Result<Option<Value>, FunctionError> {
        self.map_err(|error| FunctionError::Failed(error.to_string()))?.into_result()
    }
}

/// A closure that scripts can call. It takes up to eight [`Argument`]s, or a single `&[Value]` for
/// any number of any type, and returns a [`FunctionResult`]. `Signature` is inferred.
pub trait GameFunction<Signature>: Send + 'static {
    /// Converts the arguments and calls the closure.
    ///
    /// # Errors
    /// If they do not fit, or it fails.
    fn call(&mut self, arguments: &[Value]) -> Result<Option<Value>, FunctionError>;
}

impl<F, R> GameFunction<[R; 0]> for F
where
    F: FnMut(&[Value]) -> R + Send + 'static,
    R: FunctionResult,
{
    fn call(&mut self, arguments: &[Value]) -> Result<Option<Value>, FunctionError> {
        self(arguments).into_result()
    }
}

macro_rules! game_functions {
    ($($count:literal: ($($type:ident $index:tt)*))*) => {$(
        // The first bound infers the argument types, and the second lets them borrow.
        impl<F, R, $($type: Argument),*> GameFunction<fn($($type),*) -> R> for F
        where
            F: FnMut($($type),*) -> R + for<'a> FnMut($($type::Borrowed<'a>),*) -> R + Send + 'static,
            R: FunctionResult,
        {
            fn call(&mut self, arguments: &[Value]) -> Result<Option<Value>, FunctionError> {
                #[allow(unused_variables, reason = "there may be no arguments")]
                fn apply<R, $($type),*>(mut function: impl FnMut($($type),*) -> R, all: ($($type,)*)) -> R {
                    function($(all.$index),*)
                }
                if arguments.len() != $count {
                    return Err(FunctionError::ArgumentCount { expected: $count, found: arguments.len() });
                }
                apply::<R, $($type::Borrowed<'_>),*>(self, ($(argument::<$type>(arguments, $index)?,)*)).into_result()
            }
        }
    )*};
}

game_functions! {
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

type Boxed = Box<dyn FnMut(&[Value]) -> Result<Option<Value>, FunctionError> + Send>;

#[derive(Clone, Copy)]
pub(super) enum Callee {
    Game(usize),
    Standard(&'static StandardFunction),
}

#[derive(Default)]
pub(super) struct Functions {
    names: FxHashMap<String, usize>,
    game: Vec<Boxed>,
    /// By the table's function index, for those that have been called.
    resolved: Vec<Option<Callee>>,
}

impl Functions {
    pub fn add<Signature>(&mut self, name: &str, mut function: impl GameFunction<Signature>) {
        let function: Boxed = Box::new(move |arguments| function.call(arguments));
        match self.names.get(name).and_then(|&index| self.game.get_mut(index)) {
            Some(old) => *old = function,
            None => {
                self.names.insert(name.to_owned(), self.game.len());
                self.game.push(function);
            }
        }
        self.forget_indexes();
    }

    pub fn forget_indexes(&mut self) {
        self.resolved.clear();
    }

    /// The game's function comes before a standard one of the same name.
    pub fn find(&self, name: &str) -> Option<Callee> {
        let standard =
            || STANDARD_FUNCTIONS.iter().find(|it| it.name == name).map(Callee::Standard);
        self.names.get(name).copied().map(Callee::Game).or_else(standard)
    }

    #[inline]
    pub fn resolve(&mut self, table: &Table, index: usize) -> Option<Callee> {
        if let Some(Some(callee)) = self.resolved.get(index) {
            return Some(*callee);
        }
        // Before making room, since an index from a damaged table can be anything.
        table.sections().functions.get(index)?;
        let callee = self.find(table.function_name(index));
        self.resolved.resize(self.resolved.len().max(index + 1), None);
        *self.resolved.get_mut(index)? = callee;
        callee
    }

    pub fn call(
        &mut self,
        index: usize,
        arguments: &[Value],
    ) -> Result<Option<Value>, FunctionError> {
        self.game.get_mut(index).map_or(Ok(None), |function| function(arguments))
    }
}
