//! Plays a dialogue, for a person or for a program.

mod input;
mod json;
pub mod save;
mod setup;
mod sounds;
mod terminal;

use std::io;

use yarnspool_compiler::playtest::PlanRecorder;
use yarnspool_runtime::{
    Command, Dialogue, Event, IfLost, LocalizedLine, Options, Restored, TextProblem,
};

pub use self::input::Input;
pub use self::json::JsonPlayer;
pub use self::setup::{Stubs, Variables, choose_locale};
pub use self::sounds::Sounds;
pub use self::terminal::TerminalPlayer;
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::Source;

/// What to do after showing an event.
pub enum Answer {
    GoOn,
    /// An option's index, or none.
    Choose(Option<usize>),
    InputEnded,
    StoryChanged,
}

pub trait Player {
    fn line(&mut self, line: LocalizedLine<'_>) -> Outcome<Answer>;

    fn command(&mut self, command: Command<'_>) -> Outcome;

    fn options(&mut self, options: Options<'_>) -> Outcome<Answer>;

    fn end(&mut self) -> Outcome;

    fn flush(&mut self) -> io::Result<()>;
}

/// Where play stopped.
#[derive(PartialEq)]
pub enum Stop {
    StoryEnded,
    AtChoice,
}

pub struct Playthrough<'a> {
    pub dialogue: &'a mut Dialogue,
    pub source: &'a Source,
    pub player: &'a mut dyn Player,
    pub recorder: Option<&'a mut PlanRecorder>,
}

impl Playthrough<'_> {
    /// Plays from the event on show, if there is one, until the story or the input ends.
    pub fn play(mut self) -> Outcome<Stop> {
        let outcome = self.play_events();
        // What was said before an error comes out before the error does.
        let flushed = self.player.flush();
        outcome.and_then(|stop| Ok(flushed.map(|()| stop)?))
    }

    fn play_events(&mut self) -> Outcome<Stop> {
        loop {
            match self.show()? {
                Answer::GoOn => {}
                Answer::Choose(choice) => self.choose(choice)?,
                Answer::InputEnded => return Ok(Stop::AtChoice),
                Answer::StoryChanged => {
                    self.reload().unwrap_or_else(|failure| {
                        failure.report();
                        output::note("Still playing the story as it was.");
                    });
                    continue;
                }
            }
            if self.dialogue.advance()?.is_none() {
                self.record(PlanRecorder::end);
                return self.player.end().map(|()| Stop::StoryEnded);
            }
        }
    }

    fn show(&mut self) -> Outcome<Answer> {
        let Some(event) = self.dialogue.current() else { return Ok(Answer::GoOn) };
        if let Some(recorder) = &mut self.recorder {
            recorder.event(event);
        }
        match event {
            Event::Line(line) => {
                warn_of_problems(&line);
                self.player.line(line)
            }
            Event::Options(options) => {
                options.iter().for_each(|option| warn_of_problems(&option.line));
                self.player.options(options)
            }
            Event::Command(command) => self.player.command(command).map(|()| Answer::GoOn),
            _ => Ok(Answer::GoOn),
        }
    }

    fn choose(&mut self, choice: Option<usize>) -> Outcome {
        self.record(|recorder| recorder.choice(choice));
        Ok(match choice {
            Some(index) => self.dialogue.choose(index),
            None => self.dialogue.choose_none(),
        }?)
    }

    fn reload(&mut self) -> Outcome {
        let reloaded = self.dialogue.reload(self.source.table()?, IfLost::RestartNode);
        report_restored(&reloaded.map_err(Failure::input)?);
        output::note("Reloaded.");
        Ok(())
    }

    fn record(&mut self, note: impl FnOnce(&mut PlanRecorder)) {
        self.recorder.as_deref_mut().map(note);
    }
}

fn report_restored(Restored { lost, retyped, missing_options, .. }: &Restored) {
    lost.iter().for_each(|place| output::warning(&place.to_string()));
    retyped.iter().for_each(|variable| output::warning(&variable.to_string()));
    if *missing_options > 0 {
        output::warning(&format!("{missing_options} of the options on show no longer exist"));
    }
}

fn warn_of_problems(line: &LocalizedLine<'_>) {
    for problem in line.problems().iter().filter(|it| **it != TextProblem::Untranslated) {
        let line = line.line();
        output::warning(&format!("{}:{}: {problem}", line.file(), line.line_number()));
    }
}
