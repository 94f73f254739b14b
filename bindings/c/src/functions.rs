//! The game's functions.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, FunctionError, GameFunction};

use crate::output::{List, required};
use crate::{Dialogue, Status, Text, Value, ValueKind};

/// A function that scripts can call. Neither of its callbacks may throw or `longjmp`.
#[repr(C)]
pub struct Function {
    /// Sets `*result` and returns true. To fail, it returns false, perhaps with a message as a
    /// string in `*result`. The arguments last for the call. The result's text is copied after the
    /// return, so it cannot be a local variable's. The dialogue that calls it is busy.
    pub call: Option<
        unsafe extern "C" fn(
            user_data: *mut c_void,
            arguments: *const Value,
            count: usize,
            result: *mut Value,
        ) -> bool,
    >,
    /// Called once, when the function is replaced or its dialogue is freed. It may be null.
    pub release: Option<unsafe extern "C" fn(user_data: *mut c_void)>,
    pub user_data: *mut c_void,
}

struct Added {
    call: unsafe extern "C" fn(*mut c_void, *const Value, usize, *mut Value) -> bool,
    release: Option<unsafe extern "C" fn(*mut c_void)>,
    user_data: *mut c_void,
    /// Kept so that a call does not allocate.
    arguments: Vec<Value>,
}

// SAFETY: It is only used within the game's own calls, so the game decides on which threads.
unsafe impl Send for Added {}

impl GameFunction<Self> for Added {
    fn call(
        &mut self,
        arguments: &[runtime::Value],
    ) -> Result<Option<runtime::Value>, FunctionError> {
        self.arguments.clear();
        self.arguments.extend(arguments.iter().map(Value::from));
        let mut result = Value::default();
        let (arguments, count) = (self.arguments.as_ptr(), self.arguments.len());
        // SAFETY: The game promised this of the function when adding it, and of its result's text.
        let (succeeded, result) = unsafe {
            let succeeded = (self.call)(self.user_data, arguments, count, &raw mut result);
            (succeeded, (result.kind != ValueKind::None as u32).then(|| result.read()).transpose())
        };
        match result.map_err(|error| FunctionError::Failed(error.to_string()))? {
            result if succeeded => Ok(result),
            Some(message) => Err(FunctionError::Failed(message.to_string())),
            None => Err(FunctionError::Failed("it returned false".into())),
        }
    }
}

impl Drop for Added {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: The game gave it for this data, and this is its one call.
            unsafe { release(self.user_data) };
        }
    }
}

/// Lets scripts call `function`, in place of any that had this name. If this fails, `release` is
/// not called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_add_function(
    dialogue: Dialogue,
    name: Text,
    function: Function,
) -> Status {
    dialogue.with(|session| {
        let Function { call, release, user_data } = function;
        let (name, call) = (name.read()?, required(call)?);
        session
            .dialogue
            .add_function(name, Added { call, release, user_data, arguments: Vec::new() });
        Ok(())
    })
}

/// Lists the functions that scripts call and the game has not added. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_missing_functions(
    dialogue: Dialogue,
    names: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    dialogue.with(|session| {
        List::new(names, capacity, count)?.fill(session.dialogue.missing_functions())
    })
}
