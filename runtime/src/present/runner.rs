//! The runner, and how a game sets it up.

mod cast;
mod changes;
mod play;

use std::any::Any;

use self::cast::Cast;
use super::command::Commands;
use super::{CommandHandler, Presenter, Problem, Task};
use crate::{Dialogue, Event, LocalizedLine, Options};

/// Drives a [`Dialogue`] from a game loop, and never waits. The [module's documentation](super)
/// has an example.
///
/// Until it is given others, text comes from the built-in line provider, and assets from
/// [`TagAssetProvider::default`](crate::TagAssetProvider).
pub struct Runner {
    dialogue: Dialogue,
    cast: Cast,
    commands: Commands,
    state: State,
    /// Set by `start`. A dialogue that came any other way may be in the middle of a node.
    is_fresh: bool,
}

/// What the presenters have been told of.
enum State {
    Ended,
    /// The next update takes the dialogue to an event.
    Between,
    Line,
    Options,
    Command(Task),
}

impl Runner {
    /// A runner with no presenters, and `wait` for its only command.
    pub fn new(dialogue: Dialogue) -> Self {
        Self {
            dialogue,
            cast: Cast::default(),
            commands: Commands::new(),
            state: State::Ended,
            is_fresh: false,
        }
    }

    /// The dialogue, for its variables, table and node.
    pub fn dialogue(&self) -> &Dialogue {
        &self.dialogue
    }

    /// The dialogue, for setting variables and adding functions and marker processors. Start,
    /// advance and restore it through the runner, so that the presenters are told.
    pub fn dialogue_mut(&mut self) -> &mut Dialogue {
        &mut self.dialogue
    }

    /// Adds a presenter, after the others. If the dialogue is running, it joins in.
    pub fn add_presenter(&mut self, presenter: impl Presenter) {
        let is_running = !matches!(self.state, State::Ended);
        self.cast.add(Box::new(presenter), &mut self.dialogue, is_running);
    }

    /// The first presenter that is a `P`.
    pub fn presenter<P: Presenter>(&self) -> Option<&P> {
        self.cast.presenters().find_map(|it| (it as &dyn Any).downcast_ref())
    }

    /// The first presenter that is a `P`, to change it.
    pub fn presenter_mut<P: Presenter>(&mut self) -> Option<&mut P> {
        self.cast.presenters_mut().find_map(|it| (it as &mut dyn Any).downcast_mut())
    }

    /// Has `handler` carry out `<<name ...>>`, in place of any that did, `wait` included.
    ///
    /// ```
    /// # use yarnspool_runtime::{Command, Dialogue, present::Runner};
    /// # let mut runner = Runner::new(Dialogue::new(yarnspool_compiler::compile_text("title: Start\n---\nHi\n===")?));
    /// runner.add_command("hail", |boat: &str, times: Option<u32>| println!("{boat} {times:?}"));
    /// runner.add_command("log", |command: Command<'_>| println!("{}", command.text()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_command<Signature>(&mut self, name: &str, handler: impl CommandHandler<Signature>) {
        self.commands.add(name, handler);
    }

    /// Has `handler` take the commands that no other does, which are otherwise reported.
    pub fn set_fallback_command<Signature>(&mut self, handler: impl CommandHandler<Signature>) {
        self.commands.set_fallback(handler);
    }

    /// Whether the dialogue has been started and has not ended.
    #[inline]
    pub fn is_running(&self) -> bool {
        !matches!(self.state, State::Ended) || self.dialogue.is_running()
    }

    /// The line on show.
    pub fn line(&self) -> Option<LocalizedLine<'_>> {
        match self.current_if(matches!(self.state, State::Line))? {
            Event::Line(line) => Some(line),
            _ => None,
        }
    }

    /// The options on offer.
    pub fn options(&self) -> Option<Options<'_>> {
        match self.current_if(matches!(self.state, State::Options))? {
            Event::Options(options) => Some(options),
            _ => None,
        }
    }

    /// Games ask each frame, and finding a line's text only to drop it is not free.
    #[inline]
    fn current_if(&self, is_wanted: bool) -> Option<Event<'_>> {
        if is_wanted { self.dialogue.current() } else { None }
    }

    /// What has gone wrong since this was last called, up to the first 256: missing clips, unknown
    /// commands, faulty text. A game should log them.
    #[inline]
    pub fn take_problems(&mut self) -> impl Iterator<Item = Problem> {
        self.cast.backstage.problems.take()
    }

    /// Whether a line that falls back to another language is a problem. By default it is not.
    pub fn set_report_untranslated(&mut self, report: bool) {
        self.cast.backstage.reports_untranslated = report;
    }
}

// Engines that run systems in parallel ask both of a component.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Runner>();
};
