use std::fmt;
use std::ops::Range;

use super::Command;
use super::machine::{Choice, Choices};
use crate::provide::LineBuffer;
use crate::{LocalizedLine, Node, Table};

/// What a dialogue has come to. It borrows from the dialogue, which can give it again with
/// [`current`](crate::Dialogue::current).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A line to show.
    Line(LocalizedLine<'a>),
    /// Options to offer. The game must [`choose`](crate::Dialogue::choose) before it goes on.
    Options(Options<'a>),
    /// A command to carry out.
    Command(Command<'a>),
    /// A node is about to run, or to go on after a detour. Any of [its lines](Node::lines) may come
    /// next, so this is the time to load their assets.
    NodeStarted(Node<'a>),
    /// A node has been left, and its visit counted.
    NodeFinished(Node<'a>),
}

/// A group of options, the unavailable ones included.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub(super) table: &'a Table,
    pub(super) choices: &'a Choices,
    pub(super) buffers: &'a [LineBuffer],
}

/// One of some [`Options`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DialogueOption<'a> {
    /// What to pass to [`choose`](crate::Dialogue::choose).
    pub index: usize,
    /// Whether its condition holds. Games hide or dim an option that is not available.
    pub is_available: bool,
    /// Its text.
    pub line: LocalizedLine<'a>,
}

impl<'a> Options<'a> {
    /// How many there are, which is at least one.
    #[allow(clippy::len_without_is_empty, reason = "a group is never empty")]
    pub fn len(self) -> usize {
        self.choices.list.len()
    }

    /// The option at `index`.
    pub fn get(self, index: usize) -> Option<DialogueOption<'a>> {
        Some(self.option(index, self.choices.list.get(index)?, self.buffers.get(index)?))
    }

    /// The options in script order.
    pub fn iter(self) -> OptionsIter<'a> {
        OptionsIter { options: self, indexes: 0..self.len() }
    }

    fn option(self, index: usize, choice: &Choice, buffer: &'a LineBuffer) -> DialogueOption<'a> {
        let line = buffer.view(self.table.known_line(choice.line), self.choices.values_of(choice));
        DialogueOption { index, is_available: choice.is_available, line }
    }

    /// Whether any is available. If none is, a game usually calls
    /// [`choose_none`](crate::Dialogue::choose_none).
    pub fn any_available(self) -> bool {
        self.choices.list.iter().any(|choice| choice.is_available)
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> OwnedOptions {
        let (table, choices) = (self.table.clone(), Choices::default());
        let mut owned = OwnedOptions { table, choices, buffers: Vec::new() };
        owned.set(self);
        owned
    }
}

impl<'a> IntoIterator for Options<'a> {
    type Item = DialogueOption<'a>;
    type IntoIter = OptionsIter<'a>;

    fn into_iter(self) -> OptionsIter<'a> {
        self.iter()
    }
}

/// Each of some [`Options`].
// Named, since the borrow checker takes an `impl Iterator` to use the dialogue when it is dropped,
// which rules out choosing inside a `for` or a `match` on one.
#[derive(Clone, Debug)]
pub struct OptionsIter<'a> {
    options: Options<'a>,
    indexes: Range<usize>,
}

impl<'a> Iterator for OptionsIter<'a> {
    type Item = DialogueOption<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.options.get(self.indexes.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl ExactSizeIterator for OptionsIter<'_> {}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// [`Options`] that can be kept.
///
/// ```
/// # use yarnspool_runtime::{Dialogue, Event};
/// # let table = yarnspool_compiler::compile_text("title: Start\n---\n-> Pay {1 + 1}.\n-> Swim.\n===")?;
/// # let mut dialogue = Dialogue::new(table);
/// # dialogue.start("Start")?;
/// # dialogue.advance()?;
/// let Some(Event::Options(options)) = dialogue.advance()? else { panic!() };
/// let kept = options.into_owned();
/// drop(dialogue);
/// assert!(kept.get().iter().map(|option| option.line.text()).eq(["Pay 2.", "Swim."]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct OwnedOptions {
    table: Table,
    choices: Choices,
    /// As many as the largest group so far has needed.
    buffers: Vec<LineBuffer>,
}

impl OwnedOptions {
    /// The options.
    #[inline]
    pub fn get(&self) -> Options<'_> {
        Options { table: &self.table, choices: &self.choices, buffers: &self.buffers }
    }

    /// Makes this a copy of `options`, in the memory that it already has.
    pub fn set(&mut self, options: Options<'_>) {
        if !self.table.is(options.table) {
            self.table = options.table.clone();
        }
        self.choices.copy_from(options.choices);
        self.buffers.resize_with(self.buffers.len().max(options.len()), LineBuffer::default);
        self.buffers.iter_mut().zip(options).for_each(|(buffer, option)| buffer.set(option.line));
    }
}

impl fmt::Debug for OwnedOptions {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}
