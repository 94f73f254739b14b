use std::fmt;

use super::records::LineRecord;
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
    #[inline(always)]
    pub fn tags(self) -> impl Iterator<Item = &'a str> + Clone {
        self.table.sections().strings.words(self.record.tags)
    }

    /// The value of the first `#key:value` tag: for `#picture:lamp`, `picture` gives `lamp`.
    #[inline(always)]
    pub fn metadata(self, key: &str) -> Option<&'a str> {
        self.table.sections().strings.value_among(self.record.tags, key)
    }

    /// The line whose text this one reuses, if it has a `#shadow:` tag.
    #[inline]
    pub fn shadow_source(self) -> Option<Line<'a>> {
        let shadows = self.table.sections().shadows;
        let found = shadows.binary_search_by_key(&self.index, |it| it.line.get()).ok()?;
        self.table.line_at(shadows.get(found)?.source.get()).ok()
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
        let source = self.shadow_source().unwrap_or(self);
        self.table.sections().locales.get(locale)?.source(source.index).ok()?
    }

    /// The node that the line is in.
    pub fn node(self) -> Option<Node<'a>> {
        let nodes = self.table.sections().nodes.records;
        let index = nodes.partition_point(|node| node.lines.end.get() <= self.index);
        self.table.node_at(index as u32).ok()
    }

    /// The script that the line is in, relative to the project's folder.
    pub fn file(self) -> &'a str {
        self.node().map_or("", Node::file)
    }

    /// Where in its script the line is, counting from 1.
    pub fn line_number(self) -> u32 {
        self.table.sections().line_numbers.get(self.index()).map_or(0, |number| number.get())
    }
}

impl fmt::Debug for Line<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Line").field(&self.id()).finish()
    }
}
