//! What the game says about its own functions and commands.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use yarnspool_runtime::ValueType;

pub(super) const ADD_DEFINITION: &str =
    "If the game has it now, add it to the `.ysls.json` file or the build script.";

/// A list that is empty says nothing. Any other is taken to be complete.
#[derive(Clone, Debug, Default)]
pub(crate) struct Definitions {
    pub functions: BTreeMap<String, Signature>,
    pub commands: BTreeMap<String, Signature>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Signature {
    pub parameters: Vec<ParameterType>,
    /// Unity takes a Boolean parameter's own name, in a command, to mean true.
    pub flags: Vec<String>,
    /// How many of the parameters must be given.
    pub required: usize,
    /// The type of any further arguments.
    pub rest: Option<ParameterType>,
    pub result: ParameterType,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum ParameterType {
    #[default]
    Any,
    Basic(ValueType),
    /// An enum by name, or any type if the scripts declare no such enum.
    Enum(String),
}

impl Signature {
    pub fn arity(&self) -> RangeInclusive<usize> {
        self.required..=if self.rest.is_some() { usize::MAX } else { self.parameters.len() }
    }
}

/// As in "`wait` takes 1 argument, but is given 2".
pub(super) fn wrong_count(name: &str, arity: &RangeInclusive<usize>, given: usize) -> String {
    let (least, most) = (*arity.start(), *arity.end());
    let (range, last) = match most {
        _ if least == most => (String::new(), most),
        usize::MAX => ("at least ".to_owned(), least),
        _ => (format!("{least} to "), most),
    };
    let noun = if last == 1 { "argument" } else { "arguments" };
    format!("`{name}` takes {range}{last} {noun}, but is given {given}")
}
