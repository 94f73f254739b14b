//! Values, and the variables that hold them.

use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, YarnString};

use crate::output::required;
use crate::status::Error;
use crate::text::made_one;
use crate::{Dialogue, Status, Text};

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum ValueKind {
    /// The result of a function that is only for `<<call>>`.
    None = 0,
    Number = 1,
    Bool = 2,
    /// Text that a line shows as it is, whatever a player may have typed.
    String = 3,
    /// Text whose tags take effect in a line. It reads back as a string.
    Markup = 4,
}

/// Only the field for its kind is read. An enum's case is its raw value.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    /// A `YarnspoolValueKind`.
    pub kind: u32,
    /// 0 for false.
    pub boolean: u32,
    /// A story keeps it as a `float`.
    pub number: f64,
    pub string: Text,
}

impl Value {
    pub(crate) fn number(number: f64) -> Self {
        Self { kind: ValueKind::Number as u32, number, ..Self::default() }
    }

    pub(crate) fn boolean(flag: bool) -> Self {
        Self { kind: ValueKind::Bool as u32, boolean: flag.into(), ..Self::default() }
    }

    pub(crate) fn string(string: Text) -> Self {
        Self { kind: ValueKind::String as u32, string, ..Self::default() }
    }

    #[inline]
    pub(crate) unsafe fn read(&self) -> Result<runtime::Value, Error> {
        let is = |kind: ValueKind| self.kind == kind as u32;
        Ok(match self.kind {
            _ if is(ValueKind::Number) => self.number.into(),
            _ if is(ValueKind::Bool) => (self.boolean != 0).into(),
            _ if is(ValueKind::String) => self.string.read()?.into(),
            _ if is(ValueKind::Markup) => YarnString::markup(self.string.read()?).into(),
            other => return Err(Error::NoSuchConstant(other, "kind that has a value")),
        })
    }
}

impl From<&runtime::Value> for Value {
    fn from(value: &runtime::Value) -> Self {
        match value {
            runtime::Value::Number(number) => Self::number((*number).into()),
            runtime::Value::Bool(flag) => Self::boolean(*flag),
            runtime::Value::String(text) => Self::string(text.as_str().into()),
        }
    }
}

/// A value of that kind.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_number(number: f64) -> Value {
    Value::number(number)
}

/// A value of that kind.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_bool(flag: bool) -> Value {
    Value::boolean(flag)
}

/// A value of that kind. The text is not copied.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_string(text: Text) -> Value {
    Value::string(text)
}

/// Gives a variable's value. Its name includes `$`. Lifetime: made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_variable(
    dialogue: Dialogue,
    name: Text,
    value: Option<&mut MaybeUninit<Value>>,
) -> Status {
    dialogue.with(|session| {
        required(value)?.write(match session.dialogue.variable(name.read()?)? {
            runtime::Value::String(text) => Value::string(made_one(text.as_str().into())),
            other => (&other).into(),
        });
        Ok(())
    })
}

/// Sets a variable, which must be of the value's type.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_set_variable(
    dialogue: Dialogue,
    name: Text,
    value: Value,
) -> Status {
    dialogue.with(|session| Ok(session.dialogue.set_variable(name.read()?, value.read()?)?))
}

/// Puts every variable back to its declared value, and forgets visits and `once` flags.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_clear_variables(dialogue: Dialogue) -> Status {
    dialogue.with(|session| {
        session.dialogue.clear_variables();
        Ok(())
    })
}
