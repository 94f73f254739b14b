//! The seam between a runner and the screen or speakers.

use std::any::Any;

use super::Stage;
use crate::{LocalizedLine, Node, Options};

/// Whether a presenter or a task has more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Call it again next frame.
    Busy,
    /// It no longer holds the dialogue up.
    Finished,
}

impl Progress {
    /// `Finished` if `is_finished`.
    pub fn finished_if(is_finished: bool) -> Self {
        if is_finished { Self::Finished } else { Self::Busy }
    }
}

/// How soon the line on show should be over. It only ever rises, until the next line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// In its own time.
    #[default]
    Normal,
    /// Show the whole of it now, and stay on it.
    HurryUp,
    /// Finish as soon as that can be done gracefully.
    NextLine,
}

/// Shows, speaks or otherwise acts on what a [`Runner`](super::Runner) comes to. Every method does
/// nothing by default, and none may wait.
///
/// ```
/// use yarnspool_runtime::LocalizedLine;
/// use yarnspool_runtime::present::{Presenter, Stage};
///
/// struct History(Vec<String>);
///
/// impl Presenter for History {
///     fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
///         self.0.push(line.text().to_owned());
///     }
/// }
/// ```
#[allow(unused_variables, reason = "the names are for implementers")]
pub trait Presenter: Any + Send + Sync {
    /// It has been added to a runner. This is the place to register marker processors.
    fn attach(&mut self, stage: &mut Stage<'_>) {}

    /// The dialogue has started, or was running when this was added.
    fn dialogue_started(&mut self, stage: &mut Stage<'_>) {}

    /// The dialogue has ended, been stopped or failed.
    fn dialogue_ended(&mut self, stage: &mut Stage<'_>) {}

    /// Any of [the node's lines](Node::lines) may come next. Called as a node starts or goes on
    /// after a detour, and when the locale, a provider or the table changes.
    fn prepare(&mut self, node: Node<'_>, stage: &mut Stage<'_>) {}

    /// A line has come. [`update_line`](Self::update_line) follows at once, with no time elapsed.
    fn line_started(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) {}

    /// The line on show has new text, as after a change of language or a reload.
    /// [`update_line`](Self::update_line) is called again, even if it had finished.
    fn line_changed(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) {}

    /// Called each frame until it says `Finished`, which it should soon after [`Stage::pace`] is
    /// [`Pace::NextLine`]. The line ends when every presenter has finished.
    fn update_line(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        Progress::Finished
    }

    /// The line is over, even if this presenter had not finished.
    fn line_ended(&mut self, stage: &mut Stage<'_>) {}

    /// Whether the three methods about options are called.
    fn handles_options(&self) -> bool {
        false
    }

    /// Options have come, of which at least one is available, or those on show have changed.
    fn show_options(&mut self, options: Options<'_>, stage: &mut Stage<'_>) {}

    /// Called each frame until a presenter gives the index of an option, or the game calls
    /// [`Runner::choose`](super::Runner::choose).
    fn update_options(&mut self, options: Options<'_>, stage: &mut Stage<'_>) -> Option<usize> {
        None
    }

    /// The options are no longer on offer.
    fn options_ended(&mut self, stage: &mut Stage<'_>) {}
}
