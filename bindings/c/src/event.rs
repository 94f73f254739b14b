//! The event loop.

use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, DialogueErrorKind};

use crate::line::SHOWN;
use crate::output::{List, required};
use crate::status::Error;
use crate::{Dialogue, Line, LineSource, Status, Text};

/// Later versions may add kinds, which a game should pass over.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EventKind {
    /// From `advance`, the dialogue has ended. From `current`, nothing is on show.
    #[default]
    None = 0,
    Line = 1,
    /// The game must choose before it advances.
    Options = 2,
    Command = 3,
    /// A node is about to run, or to go on after a detour. This is the time to prepare its lines.
    NodeStarted = 4,
    NodeFinished = 5,
}

/// What a dialogue has come to. Fields that are not for its kind are empty. Lifetime: event.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Event {
    pub kind: EventKind,
    pub line: Line,
    /// The name of the command or node.
    pub name: Text,
    /// The whole of a command, with its values filled in.
    pub command: Text,
    /// How many options there are, or how many arguments the command has.
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub line: Line,
    /// Whether its condition holds. Games hide or dim an option that is not available.
    pub is_available: bool,
}

impl Event {
    #[inline]
    fn new(event: Option<runtime::Event<'_>>, dialogue: Dialogue, serial: u64) -> Self {
        let named = |kind, name: &str| Self { kind, name: name.into(), ..Self::default() };
        match event {
            Some(runtime::Event::Line(line)) => {
                let line = Line::new(line, LineSource::new(dialogue, serial, SHOWN));
                Self { kind: EventKind::Line, line, ..Self::default() }
            }
            Some(runtime::Event::Options(options)) => {
                Self { kind: EventKind::Options, count: options.len(), ..Self::default() }
            }
            Some(runtime::Event::Command(command)) => Self {
                command: command.text().into(),
                count: command.arguments().len(),
                ..named(EventKind::Command, command.name())
            },
            Some(runtime::Event::NodeStarted(node)) => named(EventKind::NodeStarted, node.name()),
            Some(runtime::Event::NodeFinished(node)) => named(EventKind::NodeFinished, node.name()),
            Some(other) => unimplemented!("{other:?} has no form in C"),
            None => Self::default(),
        }
    }
}

/// Runs up to the next event.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_advance(
    dialogue: Dialogue,
    event: Option<&mut MaybeUninit<Event>>,
) -> Status {
    dialogue.with(|session| {
        let (out, serial) = (required(event)?, session.event_serial + 1);
        out.write(Event::new(session.moving_on().advance()?, dialogue, serial));
        Ok(())
    })
}

/// Gives the event on show again, as after a restore or a change of locale.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_current(
    dialogue: Dialogue,
    event: Option<&mut MaybeUninit<Event>>,
) -> Status {
    dialogue.with(|session| {
        required(event)?.write(Event::new(
            session.dialogue.current(),
            dialogue,
            session.event_serial,
        ));
        Ok(())
    })
}

/// Lists the options on show, the unavailable ones included. Lifetime: event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_options(
    dialogue: Dialogue,
    options: *mut Choice,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    dialogue.with(|session| {
        let list = List::new(options, capacity, count)?;
        let Some(runtime::Event::Options(options)) = session.dialogue.current() else {
            return Err(DialogueErrorKind::NoOptions.into());
        };
        list.fill(options.iter().map(|option| {
            let source = LineSource::new(dialogue, session.event_serial, option.index as u32);
            Choice { line: Line::new(option.line, source), is_available: option.is_available }
        }))
    })
}

/// Lists the words after the name of the command on show, without their quotes. Lifetime: event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_arguments(
    dialogue: Dialogue,
    arguments: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    dialogue.with(|session| {
        let list = List::new(arguments, capacity, count)?;
        match session.dialogue.current() {
            Some(runtime::Event::Command(command)) => list.fill(command.arguments()),
            _ => Err(Error::NoCommand),
        }
    })
}
