//! Variables kept outside the dialogue.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Value;

/// A game's own place for variables, `once` flags and visit counts.
///
/// It holds only what has been set. A variable that it lacks has its declared value.
pub trait VariableStorage: Send + Sync {
    /// The value stored under `name`, which includes `$`.
    fn get(&self, name: &str) -> Option<Value>;

    /// Stores `value` under `name`.
    fn set(&mut self, name: &str, value: Value);

    /// Everything that is stored, in any order.
    fn entries(&self) -> Vec<(String, Value)>;

    /// Forgets everything.
    fn clear(&mut self);
}

/// Storage whose clones all hold the same variables: for a conversation and the barks around it,
/// or for a function or command that sets variables itself.
///
/// ```
/// use yarnspool_runtime::{Dialogue, SharedVariables};
///
/// # let table = yarnspool_compiler::compile_text("title: Start\n---\n<<declare $oil = 4>>\n===")?;
/// let variables = SharedVariables::default();
/// let mut talk = Dialogue::with_storage(table.clone(), variables.clone());
/// let barks = Dialogue::with_storage(table, variables);
/// talk.set_variable("$oil", 2)?;
/// assert_eq!(barks.variable("$oil")?, 2.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SharedVariables(Arc<Mutex<HashMap<String, Value>>>);

impl SharedVariables {
    fn lock(&self) -> MutexGuard<'_, HashMap<String, Value>> {
        // No update here can be left half done, so a panic elsewhere spoils nothing.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl VariableStorage for SharedVariables {
    fn get(&self, name: &str) -> Option<Value> {
        self.lock().get(name).cloned()
    }

    fn set(&mut self, name: &str, value: Value) {
        let mut values = self.lock();
        match values.get_mut(name) {
            Some(old) => *old = value,
            None => drop(values.insert(name.to_owned(), value)),
        }
    }

    fn entries(&self) -> Vec<(String, Value)> {
        self.lock().iter().map(|(name, value)| (name.clone(), value.clone())).collect()
    }

    fn clear(&mut self) {
        self.lock().clear();
    }
}
