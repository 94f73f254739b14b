//! A line that is ready to show, borrowed and owned.

use std::fmt;

use super::delivered::DeliveryBuffer;
use crate::table::StoredText;
use crate::{Attribute, Line, MarkedString, MarkedText, Table, TextProblem, Value};

/// Where a line's text came from.
#[derive(Clone, Copy, Default)]
pub(super) enum Origin {
    /// This locale of the table has it finished.
    Stored(usize),
    /// It was rendered from this locale of the table.
    Rendered(usize),
    /// A provider gave it.
    #[default]
    Provided,
}

/// Holds whatever of a line the table does not. It is reused from line to line.
#[derive(Clone, Default)]
pub(crate) struct LineBuffer {
    pub(super) origin: Origin,
    pub(super) rendered: MarkedString,
    pub(super) problems: Vec<TextProblem>,
    pub(super) provided_text: String,
    pub(super) provided_locale: String,
    /// A written or caption text that is parsed at run time, with numbers for its names.
    pub(super) numbered: String,
    /// Made for the first line that has delivery data. It means nothing for a line that has none.
    pub(super) delivery: Option<Box<DeliveryBuffer>>,
}

impl LineBuffer {
    /// The line that was last put in this buffer, again.
    #[inline(always)]
    pub fn view<'a>(&'a self, line: Line<'a>, values: &'a [Value]) -> LocalizedLine<'a> {
        let stored = match self.origin {
            Origin::Stored(locale) => line.table().text_at(locale, line.index),
            Origin::Rendered(_) | Origin::Provided => None,
        };
        let text = match stored.map(StoredText::finished) {
            Some(Ok(text)) => text,
            _ => self.rendered.as_text(),
        };
        LocalizedLine { line, values, text, buffer: self }
    }

    /// Makes this a copy of `line`'s buffer.
    pub fn set(&mut self, line: LocalizedLine<'_>) {
        self.copy_from(line.buffer);
        if let Some(from) = line.line.delivery().and(line.buffer.delivery.as_deref()) {
            let to = self.delivery.get_or_insert_default();
            to.timing = from.timing;
            to.texts.iter_mut().zip(&from.texts).for_each(|(to, from)| to.copy_from(from));
        }
    }

    fn copy_from(&mut self, other: &Self) {
        self.origin = other.origin;
        self.problems.clone_from(&other.problems);
        if !matches!(other.origin, Origin::Stored(_)) {
            self.rendered.copy_from(&other.rendered);
            self.provided_text.clone_from(&other.provided_text);
            self.provided_locale.clone_from(&other.provided_locale);
        }
    }
}

/// A line in the player's language, with its values filled in and its markup read.
///
/// It borrows from the table and from whatever made it; [`into_owned`](Self::into_owned) lets go.
#[derive(Clone, Copy)]
pub struct LocalizedLine<'a> {
    pub(super) line: Line<'a>,
    pub(super) values: &'a [Value],
    pub(super) text: MarkedText<'a>,
    pub(super) buffer: &'a LineBuffer,
}

impl<'a> LocalizedLine<'a> {
    /// The line in the table, for its tags, shadow source and position.
    #[inline]
    pub fn line(&self) -> Line<'a> {
        self.line
    }

    /// The line's ID, with its `line:`. A shadow line has its own.
    #[inline]
    pub fn id(&self) -> &'a str {
        self.line.id()
    }

    /// The whole text, the speaker included.
    #[inline]
    pub fn text(&self) -> &'a str {
        self.text.as_str()
    }

    /// Who is speaking.
    #[inline]
    pub fn character(&self) -> Option<&'a str> {
        self.text.character()
    }

    /// The text after the speaker.
    #[inline]
    pub fn text_without_character(&self) -> &'a str {
        self.text.without_character()
    }

    /// The attributes, as ranges of [`text`](Self::text).
    #[inline]
    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'a>> + use<'a> {
        self.text.attributes()
    }

    /// The text and its attributes together, with ways to look into both.
    #[inline]
    pub fn marked_text(&self) -> MarkedText<'a> {
        self.text
    }

    /// The line's hashtags, without `#`.
    #[inline]
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.line.tags()
    }

    /// The value of the first `#key:value` tag.
    #[inline]
    pub fn metadata(&self, key: &str) -> Option<&'a str> {
        self.line.metadata(key)
    }

    /// The line whose text this one reuses, if it has a `#shadow:` tag.
    pub fn shadow_source(&self) -> Option<Line<'a>> {
        self.line.shadow_source()
    }

    /// The values of the line's `{expressions}`.
    pub fn values(&self) -> &'a [Value] {
        self.line.own_values(self.values)
    }

    /// The text before values and markup, in the locale shown.
    pub fn raw_text(&self) -> &'a str {
        match self.buffer.origin {
            Origin::Stored(locale) | Origin::Rendered(locale) => {
                self.line.raw_text_at(locale).unwrap_or_default()
            }
            Origin::Provided => &self.buffer.provided_text,
        }
    }

    /// The locale of the text, which after a fallback is not the one that was asked for.
    pub fn locale(&self) -> &'a str {
        match self.buffer.origin {
            Origin::Stored(locale) | Origin::Rendered(locale) => {
                self.line.table().locale_code(locale)
            }
            Origin::Provided => &self.buffer.provided_locale,
        }
    }

    /// What went wrong with the text, its being untranslated included. Usually nothing.
    pub fn problems(&self) -> &'a [TextProblem] {
        &self.buffer.problems
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> OwnedLine {
        let (table, buffer) = (self.line.table().clone(), LineBuffer::default());
        let mut owned = OwnedLine { table, index: 0, values: Vec::new(), buffer };
        owned.set(self);
        owned
    }
}

impl fmt::Debug for LocalizedLine<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("LocalizedLine").field(&self.id()).field(&self.text).finish()
    }
}

/// A [`LocalizedLine`] that can be kept.
#[derive(Clone)]
pub struct OwnedLine {
    table: Table,
    index: u32,
    values: Vec<Value>,
    buffer: LineBuffer,
}

impl OwnedLine {
    /// The line.
    #[inline]
    pub fn get(&self) -> LocalizedLine<'_> {
        self.buffer.view(self.table.known_line(self.index), &self.values)
    }

    /// Makes this a copy of `line`, in the memory that it already has.
    pub fn set(&mut self, line: LocalizedLine<'_>) {
        if !self.table.is(line.line.table()) {
            self.table = line.line.table().clone();
        }
        self.index = line.line.index;
        line.values.clone_into(&mut self.values);
        self.buffer.set(line);
    }
}

impl fmt::Debug for OwnedLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}
