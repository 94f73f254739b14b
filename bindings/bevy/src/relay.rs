//! Carries what a runner tells its presenters over to observers.
//!
//! A presenter cannot reach the world, and an observer must be able to reach the runner. So each
//! call is noted down, and becomes an event once the runner is no longer borrowed.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use yarnspool_runtime::present::{Pace, Presenter, Problem, Progress, Stage};
use yarnspool_runtime::{
    DialogueError, LocalizedLine, Options, OwnedLine, OwnedOptions, RestoreError, Restored,
};

use crate::events::*;

pub(crate) enum Notice {
    Started,
    Ended,
    LineStarted(Arc<OwnedLine>),
    LineChanged(Arc<OwnedLine>),
    LineEnded,
    OptionsOffered(Arc<OwnedOptions>),
    OptionsEnded,
    Reloaded(Box<Result<Restored, RestoreError>>),
    Problem(Box<Problem>),
    Failed(DialogueError),
}

impl Notice {
    pub fn trigger(self, entity: Entity, world: &mut World) {
        match self {
            Self::Started => world.trigger(DialogueStarted { entity }),
            Self::Ended => world.trigger(DialogueEnded { entity }),
            Self::LineStarted(line) => world.trigger(LineStarted { entity, line }),
            Self::LineChanged(line) => world.trigger(LineChanged { entity, line }),
            Self::LineEnded => world.trigger(LineEnded { entity }),
            Self::OptionsOffered(options) => world.trigger(OptionsOffered { entity, options }),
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

#[derive(Default)]
pub(crate) struct Relay {
    pub notices: Vec<Notice>,
    pub holds_lines: bool,
    /// Written over for each line, unless the game has kept the last.
    line: Option<Arc<OwnedLine>>,
    options: Option<Arc<OwnedOptions>>,
    is_offering: bool,
}

impl Relay {
    fn share(&mut self, line: LocalizedLine<'_>) -> Arc<OwnedLine> {
        let kept = self.line.get_or_insert_with(|| Arc::new(line.into_owned()));
        Arc::make_mut(kept).set(line);
        Arc::clone(kept)
    }
}

impl Presenter for Relay {
    fn dialogue_started(&mut self, _: &mut Stage<'_>) {
        self.notices.push(Notice::Started);
    }

    fn dialogue_ended(&mut self, _: &mut Stage<'_>) {
        self.notices.push(Notice::Ended);
    }

    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        let line = self.share(line);
        self.notices.push(Notice::LineStarted(line));
    }

    fn line_changed(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        let line = self.share(line);
        self.notices.push(Notice::LineChanged(line));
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
        let kept = self.options.get_or_insert_with(|| Arc::new(options.into_owned()));
        Arc::make_mut(kept).set(options);
        self.notices.push(Notice::OptionsOffered(Arc::clone(kept)));
    }

    fn options_ended(&mut self, _: &mut Stage<'_>) {
        self.is_offering = false;
        self.notices.push(Notice::OptionsEnded);
    }
}
