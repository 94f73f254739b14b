//! The part of a command that takes more than one frame.

use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::Dialogue;
use crate::present::Progress;

/// What a command has left to do. The dialogue waits for it, and drops it if it is stopped.
///
/// ```
/// use std::time::Duration;
/// use yarnspool_runtime::present::{Progress, Runner, Task};
///
/// # let table = yarnspool_compiler::compile_text("title: Start\n---\nHi\n===")?;
/// # let mut runner = Runner::new(yarnspool_runtime::Dialogue::new(table));
/// runner.add_command("walk", |mut metres: f32| {
///     Task::each_frame(move |elapsed: Duration, _| {
///         metres -= 1.5 * elapsed.as_secs_f32();
///         Progress::finished_if(metres <= 0.0)
///     })
/// });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "return it from the command's handler"]
pub struct Task(Work);

type Step = Box<dyn FnMut(Duration, &mut Dialogue) -> Progress + Send + Sync>;

enum Work {
    Wait(Duration),
    EachFrame(Step),
    Until(Weak<()>),
    Deferred,
}

/// Holds a dialogue at its command until this and every clone of it are dropped, on any thread.
#[derive(Clone, Debug)]
#[must_use = "dropping it lets the dialogue go on"]
pub struct Completion {
    _held: Arc<()>,
}

impl Task {
    /// Nothing.
    pub fn done() -> Self {
        Self::wait(Duration::ZERO)
    }

    /// Lets `length` of the game's time pass.
    pub fn wait(length: Duration) -> Self {
        Self(Work::Wait(length))
    }

    /// Calls `step` at once with no time elapsed, and then each frame until it has finished. It gets
    /// the dialogue to read and set variables.
    pub fn each_frame(
        step: impl FnMut(Duration, &mut Dialogue) -> Progress + Send + Sync + 'static,
    ) -> Self {
        Self(Work::EachFrame(Box::new(step)))
    }

    /// Waits for work that goes on elsewhere, which keeps the [`Completion`] until it is done.
    pub fn elsewhere() -> (Self, Completion) {
        let held = Arc::new(());
        (Self(Work::Until(Arc::downgrade(&held))), Completion { _held: held })
    }

    /// Leaves the command to the game's own loop, where the whole world is within reach. See
    /// [`Runner::deferred_command`](crate::present::Runner::deferred_command).
    pub fn deferred() -> Self {
        Self(Work::Deferred)
    }

    pub(crate) fn is_deferred(&self) -> bool {
        matches!(self.0, Work::Deferred)
    }

    pub(crate) fn update(&mut self, elapsed: Duration, dialogue: &mut Dialogue) -> Progress {
        match &mut self.0 {
            Work::Wait(left) => {
                *left = left.saturating_sub(elapsed);
                Progress::finished_if(left.is_zero())
            }
            Work::EachFrame(step) => step(elapsed, dialogue),
            Work::Until(held) => Progress::finished_if(held.upgrade().is_none()),
            Work::Deferred => Progress::Busy,
        }
    }
}
