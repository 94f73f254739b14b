//! Carries what a runner tells its presenters over to observers.
//!
//! A presenter cannot reach the world, and an observer must be able to reach the runner. So each
//! call is noted down, and becomes an event once the runner is no longer borrowed.

use bevy_ecs::prelude::*;
use yarnspool_runtime::present::{Pace, Presenter, Problem, Progress, Stage};
use yarnspool_runtime::{
    DialogueError, LocalizedLine, Options, OwnedLine, OwnedOptions, RestoreError, Restored,
};

use crate::events::*;

pub(crate) enum Notice {
    Started,
    Ended,
    LineStarted(Box<OwnedLine>),
    LineChanged(Box<OwnedLine>),
    LineEnded,
    OptionsOffered(Box<OwnedOptions>),
    OptionsEnded,
    Reloaded(Box<Result<Restored, RestoreError>>),
    Problem(Box<Problem>),
    Failed(DialogueError),
}

impl Notice {
    #[inline]
    pub fn trigger(self, entity: Entity, world: &mut World, spares: &mut Spares) {
        match self {
            Self::Started => world.trigger(DialogueStarted { entity }),
            Self::Ended => world.trigger(DialogueEnded { entity }),
            Self::LineStarted(line) => {
                let mut event = LineStarted { entity, line };
                world.trigger_ref(&mut event);
                spares.line = Some(event.line);
            }
            Self::LineChanged(line) => world.trigger(LineChanged { entity, line }),
            Self::LineEnded => world.trigger(LineEnded { entity }),
            Self::OptionsOffered(options) => {
                let mut event = OptionsOffered { entity, options };
                world.trigger_ref(&mut event);
                spares.options = Some(event.options);
            }
            Self::OptionsEnded => world.trigger(OptionsEnded { entity }),
            Self::Reloaded(outcome) => {
                log_reload(&outcome);
                world.trigger(DialogueReloaded { entity, outcome: *outcome });
            }
            Self::Problem(problem) => {
                log::warn!("{problem}");
                world.trigger(DialogueProblem { entity, problem: *problem });
            }
            Self::Failed(error) => {
                log::error!("{error}");
                world.trigger(DialogueFailed { entity, error });
            }
        }
    }
}

fn log_reload(outcome: &Result<Restored, RestoreError>) {
    match outcome {
        Ok(Restored { lost, retyped, .. }) => {
            lost.iter().for_each(|place| log::warn!("after a reload, {place}"));
            retyped.iter().for_each(|variable| log::warn!("after a reload, {variable}"));
        }
        Err(error) => log::error!("the dialogue cannot be reloaded: {error}"),
    }
}

/// The buffers of the last events, which every runner borrows so that a line allocates nothing.
#[derive(Default)]
pub(crate) struct Spares {
    line: Option<Box<OwnedLine>>,
    options: Option<Box<OwnedOptions>>,
}

impl Spares {
    fn keep_line(&mut self, line: LocalizedLine<'_>) -> Box<OwnedLine> {
        let Some(mut spare) = self.line.take() else { return Box::new(line.into_owned()) };
        spare.set(line);
        spare
    }

    fn keep_options(&mut self, options: Options<'_>) -> Box<OwnedOptions> {
        let Some(mut spare) = self.options.take() else { return Box::new(options.into_owned()) };
        spare.set(options);
        spare
    }
}

#[derive(Default)]
pub(crate) struct Relay {
    pub notices: Vec<Notice>,
    pub spares: Spares,
    pub holds_lines: bool,
    is_offering: bool,
}

impl Presenter for Relay {
    fn dialogue_started(&mut self, _: &mut Stage<'_>) {
        self.notices.push(Notice::Started);
    }

    fn dialogue_ended(&mut self, _: &mut Stage<'_>) {
        self.notices.push(Notice::Ended);
    }

    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        self.notices.push(Notice::LineStarted(self.spares.keep_line(line)));
    }

    fn line_changed(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        self.notices.push(Notice::LineChanged(self.spares.keep_line(line)));
    }

    fn update_line(&mut self, _: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        Progress::finished_if(!self.holds_lines || stage.pace() == Pace::NextLine)
    }

    fn line_ended(&mut self, _: &mut Stage<'_>) {
        self.notices.push(Notice::LineEnded);
    }

    fn handles_options(&self) -> bool {
        true
    }

    fn show_options(&mut self, options: Options<'_>, stage: &mut Stage<'_>) {
        if self.is_offering {
            self.options_ended(stage);
        }
        self.is_offering = true;
        self.notices.push(Notice::OptionsOffered(self.spares.keep_options(options)));
    }

    fn options_ended(&mut self, _: &mut Stage<'_>) {
        self.is_offering = false;
        self.notices.push(Notice::OptionsEnded);
    }
}
