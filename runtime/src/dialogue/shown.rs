//! The event on show, and the buffers that hold its text.

use super::error::DialogueError;
use super::machine::{Machine, Notice, Pause};
use super::{Event, Options, OwnedCommand};
use crate::provide::LineBuffer;
use crate::{Line, LocalizedLine, Localizer, Table, Value};

#[derive(Default)]
pub(super) struct Shown {
    /// `None` before the first event, and between a choice and the next event.
    pub pause: Option<Pause>,
    line: LineBuffer,
    /// As many as the largest group so far has needed.
    options: Vec<LineBuffer>,
    command: OwnedCommand,
}

impl Shown {
    /// Makes the text of `pause`. If that fails, nothing is on show.
    #[inline]
    pub fn render<'a>(
        &'a mut self,
        pause: Pause,
        table: &'a Table,
        machine: &'a Machine,
        localizer: &'a mut Localizer,
    ) -> Result<Option<Event<'a>>, DialogueError> {
        self.pause = None;
        match pause {
            Pause::Line(line) => {
                // Returned from here, since `event` would look the text up again.
                let localized =
                    localize(localizer, table.line_at(line)?, &machine.stack, &mut self.line)?;
                self.pause = Some(pause);
                return Ok(Some(Event::Line(localized)));
            }
            Pause::Options => {
                let choices = &machine.choices;
                self.options
                    .resize_with(self.options.len().max(choices.list.len()), LineBuffer::default);
                for (choice, buffer) in choices.list.iter().zip(&mut self.options) {
                    localize(
                        localizer,
                        table.line_at(choice.line)?,
                        choices.values_of(choice),
                        buffer,
                    )?;
                }
            }
            Pause::Command(literal) => self.command.fill(table.literal(literal)?, &machine.stack),
            Pause::Notice(Notice::Started(node)) => localizer.prepare(table.node_at(node)?),
            Pause::Notice(Notice::Finished(_))
            | Pause::Evaluated
            | Pause::NeedsGame
            | Pause::End => {}
        }
        self.pause = Some(pause);
        Ok(self.event(table, machine))
    }

    #[inline]
    pub fn event<'a>(&'a self, table: &'a Table, machine: &'a Machine) -> Option<Event<'a>> {
        Some(match self.pause? {
            Pause::Line(line) => {
                Event::Line(self.line.view(table.known_line(line), &machine.stack))
            }
            Pause::Options => {
                Event::Options(Options { table, choices: &machine.choices, buffers: &self.options })
            }
            Pause::Command(_) => Event::Command(self.command.get()),
            Pause::Notice(Notice::Started(node)) => Event::NodeStarted(table.node_at(node).ok()?),
            Pause::Notice(Notice::Finished(node)) => Event::NodeFinished(table.node_at(node).ok()?),
            Pause::Evaluated | Pause::NeedsGame | Pause::End => return None,
        })
    }
}

#[inline]
fn localize<'a>(
    localizer: &'a mut Localizer,
    line: Line<'a>,
    values: &'a [Value],
    buffer: &'a mut LineBuffer,
) -> Result<LocalizedLine<'a>, DialogueError> {
    let localized = localizer.localize_into(line, values, buffer);
    localized
        .map_err(|error| DialogueError::from(error).at(Some((line.file(), line.line_number()))))
}
