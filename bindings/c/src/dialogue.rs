//! Making a dialogue, and steering it.

use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, OwnedLine};

use crate::handle::Registry;
use crate::output::required;
use crate::status::{Error, guarded};
use crate::{Status, Table, Text};

/// A handle to one conversation: where it is, its variables, and the game's functions.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialogue {
    pub id: u64,
}

pub(crate) struct Session {
    pub dialogue: runtime::Dialogue,
    /// Counts the calls that end an event's lifetime.
    pub event_serial: u64,
    pub looked_up: Option<OwnedLine>,
    pub look_up_serial: u64,
    /// Kept so that a look-up does not allocate.
    pub values: Vec<runtime::Value>,
}

impl Session {
    /// For a call that ends the lifetime of the event on show, whether or not it succeeds.
    #[inline]
    pub fn moving_on(&mut self) -> &mut runtime::Dialogue {
        self.event_serial += 1;
        &mut self.dialogue
    }
}

static DIALOGUES: Registry<Session> = Registry::new();

impl Dialogue {
    #[inline]
    pub(crate) fn with(self, work: impl FnOnce(&mut Session) -> Result<(), Error>) -> Status {
        guarded(|| DIALOGUES.with(self.id, work))
    }
}

/// Makes a dialogue. One that is never started still serves for looking lines up.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_new(
    table: Table,
    dialogue: Option<&mut MaybeUninit<Dialogue>>,
) -> Status {
    guarded(|| {
        let out = required(dialogue)?;
        let session = Session {
            dialogue: runtime::Dialogue::new(table.get()?),
            event_serial: 0,
            looked_up: None,
            look_up_serial: 0,
            values: Vec::new(),
        };
        out.write(Dialogue { id: DIALOGUES.insert(session) });
        Ok(())
    })
}

/// Frees a dialogue, and releases its functions.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_free(dialogue: Dialogue) -> Status {
    guarded(|| DIALOGUES.remove(dialogue.id).map(drop))
}

/// Drops whatever was running, and makes `node` the next to run. Variables are kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_start(dialogue: Dialogue, node: Text) -> Status {
    dialogue.with(|session| Ok(session.moving_on().start(node.read()?)?))
}

/// Picks the option at `index`, counting from 0. It need not be available.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_choose(dialogue: Dialogue, index: usize) -> Status {
    dialogue.with(|session| Ok(session.moving_on().choose(index)?))
}

/// Picks no option, so that the story goes on after the group.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_choose_none(dialogue: Dialogue) -> Status {
    dialogue.with(|session| Ok(session.moving_on().choose_none()?))
}

/// Ends the dialogue where it is.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_stop(dialogue: Dialogue) -> Status {
    dialogue.with(|session| {
        session.moving_on().stop();
        Ok(())
    })
}
