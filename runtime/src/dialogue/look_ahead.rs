//! Tells what comes next, without changing anything.

use super::machine::{Interpreter, Pause};
use crate::Dialogue;
use crate::table::code::Opcode;

/// The kind of event that a dialogue will come to next, not counting those about nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upcoming {
    /// A line.
    Line,
    /// Options.
    Options,
    /// A command.
    Command,
    /// The end of the dialogue.
    End,
    /// That depends on a choice, on one of the game's functions or on its saliency strategy; or
    /// the script is about to fail.
    Unknown,
}

impl Dialogue {
    /// What comes next if no variable is changed meanwhile. It runs none of the game's functions,
    /// and changes nothing, not even the random state.
    ///
    /// ```
    /// # use yarnspool_runtime::{Dialogue, Upcoming};
    /// # let table = yarnspool_compiler::compile_text("title: Start\n---\n<<if true>>\n-> Go.\n<<endif>>\n===")?;
    /// # let mut dialogue = Dialogue::new(table);
    /// dialogue.start("Start")?;
    /// let keeps_the_box_open = dialogue.upcoming() == Upcoming::Options;
    /// # assert!(keeps_the_box_open);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn upcoming(&self) -> Upcoming {
        if !self.can_advance {
            return Upcoming::End;
        }
        if self.shown.pause == Some(Pause::Options) {
            return Upcoming::Unknown;
        }
        self.with_trial(self.machine.fork(), |trial| {
            trial.may_ask_game = false;
            loop {
                match trial.run() {
                    Ok(Pause::Notice(_)) => {}
                    Ok(Pause::Line(_)) => return Upcoming::Line,
                    Ok(Pause::Options) => return Upcoming::Options,
                    Ok(Pause::Command(_)) => return Upcoming::Command,
                    Ok(Pause::End) => return Upcoming::End,
                    Ok(Pause::NeedsGame) => return whatever_the_answer(trial),
                    Ok(Pause::Evaluated) | Err(_) => return Upcoming::Unknown,
                }
            }
        })
    }
}

/// A function that only gives a line, option or command a value cannot change what comes next.
fn whatever_the_answer(trial: &Interpreter<'_>) -> Upcoming {
    let ahead = (trial.machine.statement_position()..).map_while(|at| trial.table.instruction(at));
    match ahead.map(|(opcode, _)| opcode).find(|opcode| !opcode.is_expression()) {
        Some(Opcode::Line) => Upcoming::Line,
        Some(Opcode::Option) => Upcoming::Options,
        Some(Opcode::Command) => Upcoming::Command,
        _ => Upcoming::Unknown,
    }
}
