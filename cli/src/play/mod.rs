//! Plays a dialogue, for a person or for a program.

mod json;
mod setup;
mod terminal;

use std::io::{self, BufRead};

use yarnspool_runtime::{Command, Dialogue, Event, LocalizedLine, Options, TextProblem};

pub use self::json::JsonPlayer;
pub use self::setup::{Assignment, Stubs, choose_locale};
pub use self::terminal::TerminalPlayer;
use crate::failure::Outcome;
use crate::output;

/// The answer to some options.
pub enum Answer {
    Option(usize),
    NoOption,
    InputEnded,
}

pub trait Player {
    fn line(&mut self, line: LocalizedLine<'_>) -> Outcome;

    fn command(&mut self, command: Command<'_>) -> Outcome;

    fn options(&mut self, options: Options<'_>) -> Outcome<Answer>;

    fn end(&mut self) -> Outcome;

    fn flush(&mut self) -> io::Result<()>;
}

/// Plays until the story or the input ends.
pub fn play(dialogue: &mut Dialogue, player: &mut impl Player) -> Outcome {
    let outcome = play_events(dialogue, player);
    // What was said before an error comes out before the error does.
    let flushed = player.flush();
    outcome.and(flushed.map_err(Into::into))
}

fn play_events(dialogue: &mut Dialogue, player: &mut impl Player) -> Outcome {
    while let Some(event) = dialogue.advance()? {
        match event {
            Event::Line(line) => {
                warn_of_problems(&line);
                player.line(line)?;
            }
            Event::Command(command) => player.command(command)?,
            Event::Options(options) => {
                options.iter().for_each(|option| warn_of_problems(&option.line));
                match player.options(options)? {
                    Answer::Option(index) => dialogue.choose(index)?,
                    Answer::NoOption => dialogue.choose_none()?,
                    Answer::InputEnded => return Ok(()),
                }
            }
            _ => {}
        }
    }
    player.end()
}

fn warn_of_problems(line: &LocalizedLine<'_>) {
    for problem in line.problems().iter().filter(|it| **it != TextProblem::Untranslated) {
        output::warning(&format!(
            "{}:{}: {problem}",
            line.line().file(),
            line.line().line_number()
        ));
    }
}

/// The next line of standard input, trimmed, or `None` at its end.
fn read_input() -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let length = io::stdin().lock().read_until(b'\n', &mut line)?;
    Ok((length > 0)
        .then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned()))
}
