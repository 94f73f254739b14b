use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use smol_str::{SmolStr, SmolStrBuilder};

/// A string value: its text, and which parts of that are markup written on purpose.
///
/// Text from the game stays text. A player who is named `[b]` or `King: kneel` changes nothing in
/// a line but the characters shown. Literals in a script, and strings made with
/// [`YarnString::markup`], are read as markup. Equality looks only at the text.
#[derive(Clone)]
pub struct YarnString(Repr);

#[derive(Clone)]
enum Repr {
    Plain(SmolStr),
    Marked(Arc<Marked>),
}

struct Marked {
    text: SmolStr,
    /// Ascending, apart from each other, not empty, and on character boundaries.
    markup: Vec<Range<usize>>,
}

impl YarnString {
    /// A string whose tags and speaker colon take effect in a line. Not for text that players typed.
    pub fn markup(text: &str) -> Self {
        let has_syntax = text.contains(['[', ']', ':', '\\']);
        Self::with_markup(text.into(), has_syntax.then_some(0..text.len()).into_iter().collect())
    }

    /// The text, tags included.
    #[inline]
    pub fn as_str(&self) -> &str {
        match &self.0 {
            Repr::Plain(text) => text,
            Repr::Marked(marked) => &marked.text,
        }
    }

    /// This string and then `other`. Each keeps its own markup, as with `+` in a script.
    #[must_use]
    pub fn join(&self, other: &Self) -> Self {
        let mut joined = YarnStringBuilder::default();
        joined.push(self);
        joined.push(other);
        joined.finish()
    }

    #[inline]
    pub(crate) fn markup_ranges(&self) -> &[Range<usize>] {
        match &self.0 {
            Repr::Plain(_) => &[],
            Repr::Marked(marked) => &marked.markup,
        }
    }

    pub(crate) fn with_markup(text: SmolStr, markup: Vec<Range<usize>>) -> Self {
        if markup.is_empty() {
            Self(Repr::Plain(text))
        } else {
            Self(Repr::Marked(Arc::new(Marked { text, markup })))
        }
    }
}

/// Puts a string together from others, each keeping its markup.
#[derive(Default)]
pub(crate) struct YarnStringBuilder {
    text: SmolStrBuilder,
    length: usize,
    markup: Vec<Range<usize>>,
}

impl YarnStringBuilder {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, string: &YarnString) {
        self.push_part(string, 0..string.len());
    }

    pub fn push_part(&mut self, string: &YarnString, part: Range<usize>) {
        let Some(text) = string.get(part.clone()) else { return };
        let ranges = string.markup_ranges();
        let from_part = ranges.iter().skip(ranges.partition_point(|range| range.end <= part.start));
        let moved = |at: usize| at.clamp(part.start, part.end) - part.start + self.length;
        for range in from_part.take_while(|range| range.start < part.end && !part.is_empty()) {
            match self.markup.last_mut() {
                Some(last) if last.end == moved(range.start) => last.end = moved(range.end),
                _ => self.markup.push(moved(range.start)..moved(range.end)),
            }
        }
        self.text.push_str(text);
        self.length += text.len();
    }

    pub fn finish(self) -> YarnString {
        YarnString::with_markup(self.text.finish(), self.markup)
    }
}

impl Deref for YarnString {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<&str> for YarnString {
    fn from(text: &str) -> Self {
        Self(Repr::Plain(text.into()))
    }
}

impl From<String> for YarnString {
    fn from(text: String) -> Self {
        Self(Repr::Plain(text.into()))
    }
}

impl PartialEq for YarnString {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl Eq for YarnString {}

impl fmt::Debug for YarnString {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

impl fmt::Display for YarnString {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self)
    }
}
