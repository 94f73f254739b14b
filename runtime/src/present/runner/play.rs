//! Takes a dialogue from event to event.

use std::mem;
use std::time::Duration;

use super::{Runner, State};
use crate::present::{CommandError, Pace, ProblemKind, Progress, Task};
use crate::{Command, DialogueError, DialogueErrorKind, Event};

/// Keeps a loop of commands that finish at once from holding up the frame.
const EVENTS_PER_UPDATE: usize = 1000;

impl Runner {
    /// Ends whatever was running, and starts at `node` on the next update.
    ///
    /// # Errors
    /// If there is no such node, in which case nothing changes.
    pub fn start(&mut self, node: &str) -> Result<(), DialogueError> {
        self.dialogue.start(node)?;
        self.end();
        self.is_fresh = true;
        Ok(())
    }

    /// Lets `elapsed` pass for whatever is on show, and goes on if that has finished. Call it once a
    /// frame. At most one line starts in a call, so each is on show for at least a frame.
    ///
    /// # Errors
    /// If the script or the line provider fails, or a presenter picks an option that is not there.
    /// The dialogue has then ended.
    pub fn update(&mut self, elapsed: Duration) -> Result<(), DialogueError> {
        let outcome = self.play(elapsed);
        if outcome.is_err() || self.cast.backstage.is_stopping {
            self.stop();
        }
        outcome
    }

    /// Asks the presenters to show the whole line now. At any other time it does nothing.
    pub fn hurry_up(&mut self) {
        self.cast.backstage.pace = self.cast.backstage.pace.max(Pace::HurryUp);
    }

    /// Asks the presenters to finish the line. At any other time it does nothing.
    pub fn next_line(&mut self) {
        self.cast.backstage.pace = Pace::NextLine;
    }

    /// Picks the option at `index`, counting from 0. The dialogue goes on at the next update.
    ///
    /// # Errors
    /// If no options are on offer or there is no such one, in which case nothing changes.
    pub fn choose(&mut self, index: usize) -> Result<(), DialogueError> {
        self.options().ok_or(DialogueErrorKind::NoOptions)?;
        self.dialogue.choose(index)?;
        self.leave_event();
        Ok(())
    }

    /// Ends the dialogue now, with whatever is on show.
    pub fn stop(&mut self) {
        self.dialogue.stop();
        self.end();
    }

    /// The command whose handler returned [`Task::deferred`], until the game
    /// [answers](Self::answer_command) it.
    #[inline]
    pub fn deferred_command(&self) -> Option<Command<'_>> {
        match self.current_if(matches!(&self.state, State::Command(task) if task.is_deferred()))? {
            Event::Command(command) => Some(command),
            _ => None,
        }
    }

    /// Gives the [deferred command](Self::deferred_command) its outcome, if there still is one.
    pub fn answer_command(&mut self, outcome: Result<Task, CommandError>) {
        if self.deferred_command().is_some() {
            self.follow(outcome);
        }
    }

    fn play(&mut self, elapsed: Duration) -> Result<(), DialogueError> {
        let mut progress = match self.state {
            State::Ended if self.dialogue.is_running() => self.begin()?,
            State::Ended => return Ok(()),
            _ => self.update_event(elapsed)?,
        };
        for _ in 0..EVENTS_PER_UPDATE {
            if progress == Progress::Busy || self.cast.backstage.is_stopping {
                break;
            }
            self.leave_event();
            if !self.dialogue.is_running() || self.dialogue.advance()?.is_none() {
                self.end();
                break;
            }
            progress = self.enter_event()?;
        }
        Ok(())
    }

    fn begin(&mut self) -> Result<Progress, DialogueError> {
        self.state = State::Between;
        self.cast.tell_all(self.dialogue.localizer_mut(), |it, stage| it.dialogue_started(stage));
        // A restored dialogue is already at an event, in a node that started long ago.
        if !mem::take(&mut self.is_fresh) {
            self.prepare_again();
        }
        match self.dialogue.current() {
            Some(Event::Line(_) | Event::Options(_)) => self.enter_event(),
            _ => Ok(Progress::Finished),
        }
    }

    /// A line that has just started counts as busy, whatever its presenters say.
    fn enter_event(&mut self) -> Result<Progress, DialogueError> {
        self.cast.reset();
        match self.dialogue.current_and_localizer() {
            (Some(event @ Event::Line(_)), _) => {
                self.cast.backstage.report_texts(event);
                self.state = State::Line;
            }
            (Some(event @ Event::Options(options)), _) if self.cast.can_offer(options) => {
                self.cast.backstage.report_texts(event);
                self.state = State::Options;
            }
            (Some(Event::Options(_)), _) => self.dialogue.choose_none()?,
            (Some(Event::Command(command)), _) => {
                let outcome = self.commands.run(command);
                self.follow(outcome);
            }
            (Some(Event::NodeStarted(node)), localizer) => self.cast.prepare(node, localizer),
            (Some(Event::NodeFinished(_)) | None, _) => {}
        }
        let progress = self.update_event(Duration::ZERO)?;
        Ok(if matches!(self.state, State::Line) { Progress::Busy } else { progress })
    }

    fn follow(&mut self, outcome: Result<Task, CommandError>) {
        self.state = State::Command(outcome.unwrap_or_else(|cause| {
            if let Some(Event::Command(command)) = self.dialogue.current() {
                let problem = ProblemKind::Command { text: command.text().to_owned(), cause };
                self.cast
                    .backstage
                    .problems
                    .add(self.dialogue.position().unwrap_or_default(), problem);
            }
            Task::done()
        }));
    }

    fn update_event(&mut self, elapsed: Duration) -> Result<Progress, DialogueError> {
        if let State::Command(task) = &mut self.state {
            let progress = task.update(elapsed, &mut self.dialogue);
            if progress == Progress::Finished {
                self.leave_event();
            }
            return Ok(progress);
        }
        Ok(match (&self.state, self.dialogue.current_and_localizer()) {
            (State::Line, (Some(Event::Line(line)), localizer)) => {
                self.cast.update_line(line, localizer, elapsed)
            }
            (State::Options, (Some(Event::Options(options)), localizer)) => {
                let choice = self.cast.update_options(options, localizer, elapsed);
                choice.map(|index| self.choose(index)).transpose()?;
                Progress::finished_if(choice.is_some())
            }
            _ => Progress::Finished,
        })
    }

    pub(super) fn leave_event(&mut self) {
        let localizer = self.dialogue.localizer_mut();
        match mem::replace(&mut self.state, State::Between) {
            State::Line => self.cast.dismiss(localizer, |it, stage| it.line_ended(stage)),
            State::Options => self.cast.dismiss(localizer, |it, stage| it.options_ended(stage)),
            State::Ended => self.state = State::Ended,
            State::Between | State::Command(_) => {}
        }
    }

    pub(super) fn end(&mut self) {
        self.leave_event();
        if !matches!(mem::replace(&mut self.state, State::Ended), State::Ended) {
            self.cast.tell_all(self.dialogue.localizer_mut(), |it, stage| it.dialogue_ended(stage));
        }
        (self.cast.backstage.is_stopping, self.is_fresh) = (false, false);
    }
}
