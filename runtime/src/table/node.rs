use std::fmt;
use std::ops::Range;

use super::records::{FileRecord, NONE, NodeKind, NodeRecord};
use super::{Line, Table};

/// A node of a [`Table`], or a whole node group.
///
/// What a damaged table has lost reads as empty here; [`Table::verify`] finds it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) table: &'a Table,
    pub(crate) index: u32,
    pub(super) record: &'a NodeRecord,
}

impl<'a> Node<'a> {
    /// The name that starts this node. For a member of a group it is `Title.subtitle`, with the ID
    /// of the first line standing in for a missing subtitle.
    pub fn name(self) -> &'a str {
        self.table.sections().strings.get_or_empty(self.record.name)
    }

    /// The title as it was written, which the members of a group share.
    pub fn title(self) -> &'a str {
        self.group().unwrap_or(self).name()
    }

    /// The node's place among [`Table::nodes`]. It changes when scripts do, so do not save it.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// Whether this stands for a node group, and so picks one of its members to run.
    pub fn is_group(self) -> bool {
        self.record.kind == NodeKind::Group as u8
    }

    /// The node group that this is a member of.
    pub fn group(self) -> Option<Node<'a>> {
        self.table.node_at(self.record.group.get()).ok()
    }

    /// The keys and values of the headers in order, without `when`.
    pub fn headers(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let sections = self.table.sections();
        let headers = sections.headers.get(self.record.headers.range()).unwrap_or_default();
        let text = |span| sections.strings.get_or_empty(span);
        headers.iter().map(move |header| (text(header.key), text(header.value)))
    }

    /// The value of the first header with this key.
    pub fn header(self, key: &str) -> Option<&'a str> {
        self.headers().find_map(|(name, value)| (name == key).then_some(value))
    }

    /// The words of the `tags` header.
    pub fn tags(self) -> impl Iterator<Item = &'a str> {
        self.header("tags").unwrap_or_default().split_whitespace()
    }

    /// Every line and option that the node may show, in script order.
    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let lines = self.record.lines;
        (lines.start.get()..lines.end.get()).map_while(|index| self.table.line_at(index).ok())
    }

    /// The script that the node is in, relative to the project's folder.
    pub fn file(self) -> &'a str {
        self.file_record().map_or("", |file| self.table.sections().strings.get_or_empty(file.name))
    }

    /// The hashtags at the top of the node's script, without `#`.
    pub fn file_tags(self) -> impl Iterator<Item = &'a str> {
        let tags = self.file_record().map(|file| file.tags).unwrap_or_default();
        self.table.sections().strings.words(tags)
    }

    /// Where in its script the node's first header is, counting from 1.
    pub fn line_number(self) -> u32 {
        self.record.line_number.get()
    }

    fn file_record(self) -> Option<&'a FileRecord> {
        self.table.sections().files.get(self.record.file.get() as usize)
    }

    pub(crate) fn code(self) -> Range<usize> {
        self.record.code.range()
    }

    pub(crate) fn visits_variable(self) -> Option<u32> {
        Some(self.record.visits.get()).filter(|&variable| variable != NONE)
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Node").field(&self.name()).finish()
    }
}
