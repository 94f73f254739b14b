//! The values that scripts compute with.

mod string;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::string::YarnString;
pub(crate) use self::string::YarnStringBuilder;
use crate::text::number;

/// A number, a string or a Boolean. An enum's case is its raw value.
///
/// Its [`Display`](fmt::Display) form is the one that lines show.
///
/// ```
/// use yarnspool_runtime::Value;
///
/// assert_eq!(Value::from(3.0).to_string(), "3");
/// assert_eq!(Value::from(true).to_string(), "True");
/// assert_eq!(Value::from("Rosa").as_str(), Some("Rosa"));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Yarn's numbers are 32-bit floats.
    Number(f32),
    /// `true` or `false`.
    Bool(bool),
    /// Text.
    String(YarnString),
}

/// The type of a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ValueType {
    /// [`Value::Number`].
    Number,
    /// [`Value::Bool`].
    Bool,
    /// [`Value::String`].
    String,
}

impl Value {
    /// Which of the three types this is.
    #[inline]
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Number(_) => ValueType::Number,
            Self::Bool(_) => ValueType::Bool,
            Self::String(_) => ValueType::String,
        }
    }

    /// The number, if this is one.
    #[inline]
    pub fn as_number(&self) -> Option<f32> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The Boolean, if this is one.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(*flag) } else { None }
    }

    /// The text, if this is a string.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(string) = self { Some(string) } else { None }
    }

    #[inline]
    pub(crate) fn has_markup(&self) -> bool {
        matches!(self, Self::String(string) if !string.markup_ranges().is_empty())
    }

    #[inline]
    pub(crate) fn write_to(&self, out: &mut String) {
        match self {
            Self::Number(value) => number::write(*value, out),
            Self::Bool(flag) => out.push_str(bool_text(*flag)),
            Self::String(string) => out.push_str(string),
        }
    }
}

pub(crate) fn bool_text(flag: bool) -> &'static str {
    if flag { "True" } else { "False" }
}

impl ValueType {
    /// Reads `text` as a value of this type, as `number()` and `bool()` do in a script.
    ///
    /// ```
    /// use yarnspool_runtime::{Value, ValueType};
    ///
    /// assert_eq!(ValueType::Number.parse(" 1,234.5 "), Some(Value::Number(1234.5)));
    /// assert_eq!(ValueType::Bool.parse("yes"), None);
    /// ```
    pub fn parse(self, text: &str) -> Option<Value> {
        match self {
            Self::Number => number::parse(text).map(Value::Number),
            Self::Bool => [true, false]
                .into_iter()
                .find(|&flag| text.trim().eq_ignore_ascii_case(bool_text(flag)))
                .map(Value::Bool),
            Self::String => Some(text.into()),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        formatter.pad(&text)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

macro_rules! values_from {
    ($($source:ty),* => |$it:ident| $value:expr) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from($it: $source) -> Self {
                $value
            }
        }
    )*};
}

values_from!(f32 => |number| Self::Number(number));
values_from!(f64, i8, u8, i16, u16, i32, u32, i64, u64, isize, usize => |number| Self::Number(number as f32));
values_from!(bool => |flag| Self::Bool(flag));
values_from!(&str, String => |text| Self::String(text.into()));
values_from!(YarnString => |string| Self::String(string));
