use std::fmt;

use super::error::{Damage, Part};
use super::records::{LinePosition, LineRecord};
use super::{Node, Table};
use crate::Locale;

/// A line, option or line-group item of a [`Table`]: everything about it but its finished text,
/// which a [`Localizer`](crate::Localizer) gives.
///
/// What a damaged table has lost reads as empty here; [`Table::verify`] finds it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub(super) table: &'a Table,
    pub(crate) index: u32,
    pub(super) record: &'a LineRecord,
}

impl<'a> Line<'a> {
    /// The line's ID, with its `line:`.
    #[inline]
    pub fn id(self) -> &'a str {
        self.table.sections().strings.get_or_empty(self.record.id)
    }

    /// The line's place among [`Table::lines`]. It changes when scripts do, so do not save it.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The table that holds the line.
    pub fn table(self) -> &'a Table {
        self.table
    }

    /// The line's hashtags in order, without `#`.
    #[inline]
    pub fn tags(self) -> impl Iterator<Item = &'a str> + Clone {
        split_tags(self.table.sections().strings.get_or_empty(self.record.tags))
    }

    /// The value of the first `#key:value` tag: for `#picture:lamp`, `picture` gives `lamp`.
    #[inline]
    pub fn metadata(self, key: &str) -> Option<&'a str> {
        self.tags().find_map(|tag| tag.strip_prefix(key)?.strip_prefix(':'))
    }

    /// The line whose text this one reuses, if it has a `#shadow:` tag.
    #[inline]
    pub fn shadow_source(self) -> Option<Line<'a>> {
        let source = self.text_index();
        if source == self.index { None } else { self.table.line_at(source).ok() }
    }

    /// The text in the base language as a translator sees it, with its markup and `{0}`.
    pub fn raw_text(self) -> &'a str {
        self.raw_text_at(0).unwrap_or_default()
    }

    /// As [`raw_text`](Self::raw_text), in exactly this locale, if the line is translated.
    pub fn raw_text_in(self, locale: &Locale) -> Option<&'a str> {
        self.raw_text_at(self.table.locales().position(|code| code == locale.as_str())?)
    }

    pub(crate) fn raw_text_at(self, locale: usize) -> Option<&'a str> {
        self.table.sections().locales.get(locale)?.source(self.text_index()).ok()?
    }

    /// The node that the line is in.
    pub fn node(self) -> Option<Node<'a>> {
        self.table.node_at(self.position()?.node.get()).ok()
    }

    /// The script that the line is in, relative to the project's folder.
    pub fn file(self) -> &'a str {
        self.node().map_or("", Node::file)
    }

    /// Where in its script the line is, counting from 1.
    pub fn line_number(self) -> u32 {
        self.position().map_or(0, |position| position.line_number.get())
    }

    fn position(self) -> Option<&'a LinePosition> {
        self.table.sections().line_positions.get(self.index())
    }

    /// Where each locale keeps this line's text.
    #[inline]
    pub(crate) fn text_index(self) -> u32 {
        self.record.source.get()
    }

    /// Fails if the ID, tags or shadow source would read as empty through damage.
    #[inline]
    pub(crate) fn check(self) -> Result<Self, Damage> {
        let sections = self.table.sections();
        sections.strings.get(self.record.id)?;
        sections.strings.get(self.record.tags)?;
        let has_source = (self.text_index() as usize) < sections.lines.records.len();
        if has_source { Ok(self) } else { Err(Part::Lines.damaged()) }
    }
}

#[inline]
pub(super) fn split_tags(mut joined: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let end = memchr::memchr(b' ', joined.as_bytes()).unwrap_or(joined.len());
        let tag = joined.get(..end).filter(|tag| !tag.is_empty())?;
        joined = joined.get(end + 1..).unwrap_or_default();
        Some(tag)
    })
}

impl fmt::Debug for Line<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Line").field(&self.id()).finish()
    }
}
