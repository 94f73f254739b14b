//! The values that have been set, by the table's index for each variable.

use super::error::{DialogueError, DialogueErrorKind};
use super::storage::VariableStorage;
use crate::{Value, Variable};

pub(super) enum Variables {
    Own(Slots),
    Game(Box<dyn VariableStorage>),
}

impl Variables {
    /// `None` if the variable still has its declared value.
    #[inline]
    pub fn get(&self, variable: Variable<'_>) -> Result<Option<Value>, DialogueError> {
        match self {
            Self::Own(slots) => Ok(slots.get(variable.index).cloned()),
            Self::Game(storage) => {
                storage.get(variable.name()).map(|it| typed(variable, it)).transpose()
            }
        }
    }

    #[inline]
    pub fn set(&mut self, variable: Variable<'_>, value: Value) {
        match self {
            Self::Own(slots) => slots.set(variable.index, value),
            Self::Game(storage) => storage.set(variable.name(), value),
        }
    }

    pub fn clear(&mut self) {
        match self {
            Self::Own(slots) => *slots = Slots::default(),
            Self::Game(storage) => storage.clear(),
        }
    }
}

/// Checks a value that comes from outside the scripts.
pub(super) fn typed(variable: Variable<'_>, value: Value) -> Result<Value, DialogueError> {
    let (expected, found) = (variable.value_type()?, value.value_type());
    if expected != found {
        let name = variable.name().to_owned();
        return Err(DialogueErrorKind::WrongType { name, expected, found }.into());
    }
    Ok(value)
}

/// A sparse set: reading is two indexings, and listing costs only what has been set.
#[derive(Default)]
pub(super) struct Slots {
    /// By variable: its place in `values` plus one, or 0. Grows on demand.
    places: Vec<u32>,
    values: Vec<(u32, Value)>,
}

impl Slots {
    #[inline]
    fn place(&self, variable: u32) -> Option<usize> {
        (*self.places.get(variable as usize)? as usize).checked_sub(1)
    }

    #[inline]
    pub fn get(&self, variable: u32) -> Option<&Value> {
        self.values.get(self.place(variable)?).map(|(_, value)| value)
    }

    #[inline]
    pub fn set(&mut self, variable: u32, value: Value) {
        match self.place(variable).and_then(|place| self.values.get_mut(place)) {
            Some((_, old)) => *old = value,
            None => self.insert(variable, value),
        }
    }

    fn insert(&mut self, variable: u32, value: Value) {
        self.values.push((variable, value));
        self.places.resize(self.places.len().max(variable as usize + 1), 0);
        if let Some(place) = self.places.get_mut(variable as usize) {
            *place = self.values.len() as u32;
        }
    }
}
