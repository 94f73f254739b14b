//! What a dialogue tells its entity's observers.

use bevy_ecs::prelude::*;
use yarnspool_runtime::present::Problem;
use yarnspool_runtime::{
    DialogueError, LocalizedLine, Options, OwnedLine, OwnedOptions, RestoreError, Restored,
};

/// The dialogue has started, or has been restored from a save.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct DialogueStarted {
    /// The runner's entity.
    pub entity: Entity,
}

/// The dialogue has ended, been stopped or failed.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct DialogueEnded {
    /// The runner's entity.
    pub entity: Entity,
}

/// A line has come. Clone the event to keep it.
#[derive(EntityEvent, Clone, Debug)]
pub struct LineStarted {
    /// The runner's entity.
    pub entity: Entity,
    pub(crate) line: Box<OwnedLine>,
}

impl LineStarted {
    /// The line.
    #[inline]
    pub fn line(&self) -> LocalizedLine<'_> {
        self.line.get()
    }
}

/// The line on show has been made again, after a hot reload or a change of language.
#[derive(EntityEvent, Clone, Debug)]
pub struct LineChanged {
    /// The runner's entity.
    pub entity: Entity,
    pub(crate) line: Box<OwnedLine>,
}

impl LineChanged {
    /// The line as it is now.
    pub fn line(&self) -> LocalizedLine<'_> {
        self.line.get()
    }
}

/// The line is over.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct LineEnded {
    /// The runner's entity.
    pub entity: Entity,
}

/// Options wait for the game to [`choose`](yarnspool_runtime::present::Runner::choose). At least
/// one is available. After a hot reload or a change of language they end and are offered again.
#[derive(EntityEvent, Clone, Debug)]
pub struct OptionsOffered {
    /// The runner's entity.
    pub entity: Entity,
    pub(crate) options: Box<OwnedOptions>,
}

impl OptionsOffered {
    /// The options, the unavailable ones included.
    #[inline]
    pub fn options(&self) -> Options<'_> {
        self.options.get()
    }
}

/// The options are no longer on offer.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct OptionsEnded {
    /// The runner's entity.
    pub entity: Entity,
}

/// The table has changed under the runner.
#[derive(EntityEvent, Debug)]
pub struct DialogueReloaded {
    /// The runner's entity.
    pub entity: Entity,
    /// What did not carry over, which is also logged.
    pub outcome: Result<Restored, RestoreError>,
}

/// Something went wrong, and the dialogue goes on. It is also logged as a warning.
#[derive(EntityEvent, Debug)]
pub struct DialogueProblem {
    /// The runner's entity.
    pub entity: Entity,
    /// What and where.
    pub problem: Problem,
}

/// The dialogue could not start, or cannot go on and is about to end. It is also logged as an error.
#[derive(EntityEvent, Debug)]
pub struct DialogueFailed {
    /// The runner's entity.
    pub entity: Entity,
    /// What and where.
    pub error: DialogueError,
}
