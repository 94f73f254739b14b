//! What the machine may read and change outside itself.

use crate::dialogue::error::DialogueError;
use crate::dialogue::saliency::Strategy;
use crate::dialogue::variables::{Slots, Variables};
use crate::{Value, Variable};

pub(in crate::dialogue) struct World {
    pub variables: Variables,
    pub strategy: Strategy,
}

pub(in crate::dialogue) enum Scope<'a> {
    Live(&'a mut World),
    /// Leaves the world as it is, and keeps what it would have set.
    Trial(&'a World, Slots),
}

impl Scope<'_> {
    #[inline]
    pub(super) fn world(&self) -> &World {
        match self {
            Self::Live(world) => world,
            Self::Trial(world, _) => world,
        }
    }

    #[inline]
    pub(super) fn get(&self, variable: Variable<'_>) -> Result<Option<Value>, DialogueError> {
        if let Self::Trial(_, changes) = self
            && let Some(value) = changes.get(variable.index)
        {
            return Ok(Some(value.clone()));
        }
        self.world().variables.get(variable)
    }

    #[inline]
    pub(super) fn set(&mut self, variable: Variable<'_>, value: Value) {
        match self {
            Self::Live(world) => world.variables.set(variable, value),
            Self::Trial(_, changes) => changes.set(variable.index, value),
        }
    }

    /// A visit count or view count.
    pub(super) fn count(&self, variable: Variable<'_>) -> Result<f32, DialogueError> {
        Ok(self.get(variable)?.and_then(|count| count.as_number()).unwrap_or(0.0))
    }

    pub(super) fn increment(&mut self, variable: Variable<'_>) -> Result<(), DialogueError> {
        self.set(variable, Value::Number(self.count(variable)? + 1.0));
        Ok(())
    }
}
