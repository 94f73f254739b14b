//! Saving, restoring, and swapping in a new table.

use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, Snapshot};

use crate::output::required;
use crate::status::Error;
use crate::text::made_one;
use crate::{Dialogue, Status, Table, Text};

/// What to do if a patch has removed the saved place.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum IfLost {
    /// Change nothing, and return `YARNSPOOL_STATUS_PLACE_LOST`.
    Refuse = 0,
    /// Start that node again, with the saved variables. If the node is gone too, refuse.
    RestartNode = 1,
    /// Take the saved variables, and leave the dialogue ended.
    KeepVariables = 2,
}

impl IfLost {
    fn read(number: u32) -> Result<runtime::IfLost, Error> {
        let is = |constant: Self| number == constant as u32;
        match number {
            _ if is(Self::Refuse) => Ok(runtime::IfLost::Refuse),
            _ if is(Self::RestartNode) => Ok(runtime::IfLost::RestartNode),
            _ if is(Self::KeepVariables) => Ok(runtime::IfLost::KeepVariables),
            other => Err(Error::NoSuchConstant(other, "YarnspoolIfLost")),
        }
    }
}

/// What did not come back exactly as it was saved.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Restored {
    /// Whether the place was gone, and the `YarnspoolIfLost` was followed.
    pub was_lost: bool,
    /// How many variables have changed type, and so have their declared values.
    pub retyped_variables: usize,
    /// How many of the options on show are gone.
    pub missing_options: usize,
}

fn report(restored: &runtime::Restored, out: Option<&mut MaybeUninit<Restored>>) {
    if let Some(out) = out {
        out.write(Restored {
            was_lost: restored.lost.is_some(),
            retyped_variables: restored.retyped.len(),
            missing_options: restored.missing_options,
        });
    }
}

/// Gives the variables, the place and the random state as JSON, at any event. Lifetime: made.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_save(
    dialogue: Dialogue,
    save: Option<&mut MaybeUninit<Text>>,
) -> Status {
    dialogue.with(|session| {
        required(save)?.write(made_one(serde_json::to_string(&session.dialogue.snapshot())?));
        Ok(())
    })
}

/// Puts a save back, into the same table or a patched one. Nothing is run again: `current` gives the
/// event that was on show. `if_lost` is a `YarnspoolIfLost`, and `restored` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_restore(
    dialogue: Dialogue,
    save: Text,
    if_lost: u32,
    restored: Option<&mut MaybeUninit<Restored>>,
) -> Status {
    dialogue.with(|session| {
        let snapshot: Snapshot = serde_json::from_str(save.read()?)?;
        report(&session.moving_on().restore(&snapshot, IfLost::read(if_lost)?)?, restored);
        Ok(())
    })
}

/// Swaps in another build of the table, staying on the event on show. It is otherwise as `restore`.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_reload(
    dialogue: Dialogue,
    table: Table,
    if_lost: u32,
    restored: Option<&mut MaybeUninit<Restored>>,
) -> Status {
    dialogue.with(|session| {
        report(&session.moving_on().reload(table.get()?, IfLost::read(if_lost)?)?, restored);
        Ok(())
    })
}
