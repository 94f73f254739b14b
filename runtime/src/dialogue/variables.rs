//! The values that have been set, by the table's index for each variable.

use super::error::{DialogueError, DialogueErrorKind};
use super::storage::VariableStorage;
use crate::{Retyped, Table, Value, Variable};

pub(super) enum Variables {
    /// With any restored values that the table has no variable for.
    Own(Slots, Vec<(String, Value)>),
    Game(Box<dyn VariableStorage>),
}

impl Default for Variables {
    fn default() -> Self {
        Self::Own(Slots::default(), Vec::new())
    }
}

impl Variables {
    /// `None` if the variable still has its declared value.
    #[inline]
    pub fn get(&self, variable: Variable<'_>) -> Result<Option<Value>, DialogueError> {
        match self {
            Self::Own(slots, _) => Ok(slots.get(variable.index).cloned()),
            Self::Game(storage) => {
                storage.get(variable.name()).map(|it| typed(variable, it)).transpose()
            }
        }
    }

    #[inline]
    pub fn set(&mut self, variable: Variable<'_>, value: Value) {
        match self {
            Self::Own(slots, _) => slots.set(variable.index, value),
            Self::Game(storage) => storage.set(variable.name(), value),
        }
    }

    /// Everything that has been set, in any order.
    pub fn entries(&self, table: &Table) -> Vec<(String, Value)> {
        match self {
            Self::Own(slots, strangers) => {
                let named = |(index, value): &(u32, Value)| {
                    Some((table.variable_at(*index).ok()?.name().to_owned(), value.clone()))
                };
                slots.values.iter().filter_map(named).chain(strangers.iter().cloned()).collect()
            }
            Self::Game(storage) => storage.entries(),
        }
    }

    /// Replaces everything with `saved`, and returns what no longer fits its variable.
    pub fn replace<'a>(
        &mut self,
        table: &Table,
        saved: impl Iterator<Item = (&'a str, Value)>,
    ) -> Vec<Retyped> {
        self.clear();
        let mut retyped = Vec::new();
        for (name, value) in saved {
            match (table.variable(name), &mut *self) {
                (None, Self::Own(_, strangers)) => strangers.push((name.to_owned(), value)),
                (None, Self::Game(storage)) => storage.set(name, value),
                (Some(variable), _) => {
                    match variable.value_type().ok().filter(|_| !variable.is_smart()) {
                        now if now == Some(value.value_type()) => self.set(variable, value),
                        now => retyped.push(Retyped { name: name.to_owned(), saved: value, now }),
                    }
                }
            }
        }
        retyped
    }

    pub fn clear(&mut self) {
        match self {
            Self::Own(..) => *self = Self::default(),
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
