//! How a build script describes the game's functions and commands.

use rustc_hash::FxHashSet;
use yarnspool_runtime::ValueType;

use super::BuildError;
use crate::check::{Definitions, ParameterType, Program, Signature};

/// The type of a parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A number.
    Number,
    /// `true` or `false`.
    Bool,
    /// Text.
    String,
    /// A case of the scripts' enum with this name.
    Enum(&'static str),
    /// Any value, or for a result, none.
    Any,
}

impl Type {
    fn checked_as(self) -> ParameterType {
        match self {
            Self::Number => ParameterType::Basic(ValueType::Number),
            Self::Bool => ParameterType::Basic(ValueType::Bool),
            Self::String => ParameterType::Basic(ValueType::String),
            Self::Enum(name) => ParameterType::Enum(name.into()),
            Self::Any => ParameterType::Any,
        }
    }
}

/// What a function or command takes. An array of [`Type`]s gives those that it requires.
#[derive(Clone, Debug)]
#[must_use]
pub struct Parameters(Signature);

impl<const N: usize> From<[Type; N]> for Parameters {
    fn from(required: [Type; N]) -> Self {
        Self(Signature { required: N, ..Signature::default() }).optional(required)
    }
}

impl Parameters {
    /// Adds some that may be left out.
    pub fn optional(mut self, types: impl IntoIterator<Item = Type>) -> Self {
        self.0.parameters.extend(types.into_iter().map(Type::checked_as));
        self
    }

    /// Allows any number more, of this type.
    pub fn rest(self, of: Type) -> Self {
        Self(Signature { rest: Some(of.checked_as()), ..self.0 })
    }

    pub(super) fn returning(self, result: Type) -> Signature {
        Signature { result: result.checked_as(), ..self.0 }
    }
}

/// The checks take an unknown enum for any type, so a renamed one would otherwise go unnoticed.
pub(super) fn check_enums(own: &Definitions, program: &Program<'_>) -> Result<(), BuildError> {
    let scripts = program.scripts.iter();
    let declared: FxHashSet<_> =
        scripts.flat_map(|script| script.enums.iter().map(|it| script.slice(it.name))).collect();
    for (user, signature) in own.functions.iter().chain(&own.commands) {
        for used in signature.parameters.iter().chain(&signature.rest).chain([&signature.result]) {
            if let ParameterType::Enum(name) = used
                && !declared.contains(name.as_str())
            {
                return Err(BuildError::UnknownEnum { user: user.clone(), name: name.clone() });
            }
        }
    }
    Ok(())
}
