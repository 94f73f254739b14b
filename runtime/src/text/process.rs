//! Marker processors: a game's own code, run on the contents of a tag.

use std::ops::Range;

use super::CHARACTER;
use super::attribute::{Attribute, AttributeRecord, PropertyValue};
use super::marked::MarkedString;
use super::problem::TextProblem;
use super::render::Hooks;
use crate::span::{Span, narrow};

/// Rewrites the contents of one kind of tag. The tag then yields no attribute, unless
/// [`Contents::keep_attribute`] is called.
///
/// Inner tags are processed first. A tag that overlaps another, or the end of the speaker, is
/// processed once for each piece. What a processor writes is never read as markup.
///
/// ```
/// use yarnspool_runtime::{Attribute, Contents, Localizer};
///
/// # let table = yarnspool_compiler::compile_text(
/// #     "title: Start\n---\n[b]Steady[/b][pause=400/], now. #line:steady\n===")?;
/// let mut localizer = Localizer::new(table);
/// localizer.add_processor("b", |_: Attribute<'_>, contents: &mut Contents<'_>| {
///     contents.wrap_invisible("<b>", "</b>");
/// })?;
///
/// // [b]Steady[/b][pause=400/], now.
/// let text = localizer.line("line:steady", &[])?.marked_text();
/// assert_eq!(text.as_str(), "<b>Steady</b>, now.");
/// let pause = text.attribute("pause").unwrap();
/// assert_eq!(text.visible_offset(pause.range().start), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait MarkerProcessor: Send + Sync {
    /// Edits `contents`, the text that `tag` covers.
    fn process(&mut self, tag: Attribute<'_>, contents: &mut Contents<'_>);
}

impl<F: FnMut(Attribute<'_>, &mut Contents<'_>) + Send + Sync> MarkerProcessor for F {
    fn process(&mut self, tag: Attribute<'_>, contents: &mut Contents<'_>) {
        self(tag, contents);
    }
}

/// A tag can have only one processor, and `select`, `plural` and `ordinal` have theirs built in.
#[derive(Debug, thiserror::Error)]
#[error("the `{0}` tag already has a marker processor")]
pub struct ProcessorTaken(String);

/// The text inside a tag, as a [`MarkerProcessor`] edits it. Offsets count bytes from its start,
/// and the attributes inside it move with each edit.
pub struct Contents<'a> {
    text: &'a mut String,
    piece: Piece,
    /// Every attribute that opened after this tag did.
    later: &'a mut [AttributeRecord],
    /// How many of those opened before this piece of the tag began.
    earlier_pieces: usize,
    invisible: &'a mut Vec<Span>,
    added: &'a mut Vec<(String, Span)>,
    problems: &'a mut Vec<TextProblem>,
    locale: &'a str,
    keeps_attribute: bool,
}

impl Contents<'_> {
    /// The text inside the tag; empty for a self-closing one.
    pub fn as_str(&self) -> &str {
        self.text.get(self.piece.start..).unwrap_or_default()
    }

    /// The locale of the text.
    pub fn locale(&self) -> &str {
        self.locale
    }

    /// Replaces all of the text.
    pub fn set(&mut self, text: &str) {
        self.replace(0..self.as_str().len(), text);
    }

    /// Replaces `range` with `text`. A range that does not fit is reported, and changes nothing.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.edit(range, text);
    }

    /// Inserts text that the player does not see, such as an engine's rich-text tag.
    pub fn insert_invisible(&mut self, at: usize, text: &str) {
        if let Some(inserted) = self.edit(at..at, text) {
            self.invisible.push(inserted);
        }
    }

    /// Puts invisible text around the contents.
    pub fn wrap_invisible(&mut self, before: &str, after: &str) {
        self.insert_invisible(0, before);
        self.insert_invisible(self.as_str().len(), after);
    }

    /// Leaves the tag among the line's attributes.
    pub fn keep_attribute(&mut self) {
        self.keeps_attribute = true;
    }

    /// Adds an attribute without properties over part of the text.
    pub fn add_attribute(&mut self, name: &str, range: Range<usize>) {
        if let Some(range) = self.in_line(range) {
            self.added.push((name.to_owned(), Span::new(range)));
        }
    }

    /// Adds to the line's [problems](crate::LocalizedLine::problems).
    pub fn report(&mut self, message: impl Into<String>) {
        self.problems.push(TextProblem::Processor(message.into()));
    }

    fn in_line(&mut self, range: Range<usize>) -> Option<Range<usize>> {
        if self.as_str().get(range.clone()).is_none() {
            self.report(format!("a marker processor used {range:?}, which is not in its text"));
            return None;
        }
        Some(self.piece.start + range.start..self.piece.start + range.end)
    }

    fn edit(&mut self, range: Range<usize>, replacement: &str) -> Option<Span> {
        let old = self.in_line(range)?;
        let new = old.start..old.start + replacement.len();
        let is_append = old.start == self.text.len();
        self.text.replace_range(old.clone(), replacement);
        if is_append {
            return Some(Span::new(new));
        }

        let moved = |at: usize| match at {
            _ if at < old.start => at,
            _ if at < old.end => self.text.floor_char_boundary(at.min(new.end)),
            _ => at - old.end + new.end,
        };
        // What ends where an insertion goes does not grow to hold it.
        let moved_end = |at: usize| if at == old.start { at } else { moved(at) };
        let (earlier, inner) = self.later.split_at_mut(self.earlier_pieces.min(self.later.len()));
        for attribute in earlier {
            attribute.range.end = narrow(moved_end(attribute.range.range().end));
        }
        let spans = (inner.iter_mut().map(|attribute| &mut attribute.range))
            .chain(self.invisible.iter_mut().skip(self.piece.invisible))
            .chain(self.added.iter_mut().map(|(_, span)| span));
        for span in spans {
            let start = moved(span.range().start);
            *span = Span::new(start..moved_end(span.range().end).max(start));
        }
        Some(Span::new(new))
    }
}

/// The registered processors. Games have a handful, so a list is quicker than a map.
#[derive(Default)]
pub(super) struct Processors(Vec<(String, Box<dyn MarkerProcessor>)>);

impl Processors {
    pub fn add(
        &mut self,
        tag: &str,
        processor: Box<dyn MarkerProcessor>,
    ) -> Result<(), ProcessorTaken> {
        if self.handles(tag) || matches!(tag, "select" | "plural" | "ordinal") {
            return Err(ProcessorTaken(tag.to_owned()));
        }
        self.0.push((tag.to_owned(), processor));
        Ok(())
    }

    pub fn remove(&mut self, tag: &str) -> bool {
        self.0.extract_if(.., |(name, _)| name == tag).next().is_some()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn handles(&self, tag: &str) -> bool {
        self.0.iter().any(|(name, _)| name == tag)
    }
}

/// Where the current piece of a tag began.
#[derive(Clone, Copy, Default)]
struct Piece {
    start: usize,
    attributes: usize,
    invisible: usize,
}

impl Piece {
    fn at_end_of(out: &MarkedString) -> Self {
        Self {
            start: out.text.len(),
            attributes: out.attributes.len(),
            invisible: out.invisible.len(),
        }
    }
}

/// What a render with processors keeps between tags. The buffers are reused.
#[derive(Default)]
pub(super) struct Progress {
    /// Per tag: its attribute, and its current piece.
    tags: Vec<(usize, Piece)>,
    consumed: Vec<usize>,
    added: Vec<(String, Span)>,
    speaker: Option<usize>,
    speaker_name: String,
}

pub(super) struct Processing<'a> {
    processors: &'a mut Processors,
    progress: &'a mut Progress,
    locale: &'a str,
}

impl<'a> Processing<'a> {
    pub fn new(
        processors: &'a mut Processors,
        progress: &'a mut Progress,
        locale: &'a str,
    ) -> Self {
        progress.tags.clear();
        progress.consumed.clear();
        progress.speaker = None;
        Self { processors, progress, locale }
    }

    /// Drops the attributes of processed tags, and puts the speaker's first.
    pub fn finish(self, out: &mut MarkedString) {
        let Progress { consumed, speaker, .. } = self.progress;
        consumed.sort_unstable();
        if let Some(speaker) = speaker.filter(|it| consumed.binary_search(it).is_err()) {
            if let Some(up_to_speaker) = out.attributes.get_mut(..=speaker) {
                up_to_speaker.rotate_right(1);
            }
            consumed.iter_mut().filter(|index| **index < speaker).for_each(|index| *index += 1);
        }
        let mut indexes = 0..;
        out.attributes
            .retain(|_| indexes.next().is_some_and(|it| consumed.binary_search(&it).is_err()));
        out.invisible.sort_unstable_by_key(|span| span.start);
    }

    /// Runs the processor of the attribute at `index`, if it has one. `inner` are the attributes
    /// that edits may move.
    fn process(
        &mut self,
        index: usize,
        inner: Range<usize>,
        piece: Piece,
        out: &mut MarkedString,
        problems: &mut Vec<TextProblem>,
    ) -> Option<()> {
        let record = *out.attributes.get(index)?;
        let name = record.name.of(&out.strings);
        let (_, processor) = self.processors.0.iter_mut().find(|(tag, _)| tag == name)?;
        let this_piece =
            AttributeRecord { range: Span::new(piece.start..out.text.len()), ..record };
        let mut contents = Contents {
            text: &mut out.text,
            piece,
            earlier_pieces: piece.attributes.saturating_sub(inner.start),
            later: out.attributes.get_mut(inner)?,
            invisible: &mut out.invisible,
            added: &mut self.progress.added,
            problems,
            locale: self.locale,
            keeps_attribute: false,
        };
        processor
            .process(Attribute::new(&this_piece, &out.properties, &out.strings), &mut contents);
        if !contents.keeps_attribute {
            self.progress.consumed.push(index);
        }
        for (name, span) in self.progress.added.drain(..) {
            out.push_attribute(&name, span.range());
        }
        Some(())
    }
}

impl Hooks for Processing<'_> {
    fn open(&mut self, out: &MarkedString) {
        self.progress.tags.push((out.attributes.len(), Piece::at_end_of(out)));
    }

    fn reopen(&mut self, tag: usize, out: &MarkedString) {
        if let Some((_, piece)) = self.progress.tags.get_mut(tag) {
            *piece = Piece::at_end_of(out);
        }
    }

    fn close(&mut self, tag: usize, out: &mut MarkedString, problems: &mut Vec<TextProblem>) {
        if let Some(&(index, piece)) = self.progress.tags.get(tag) {
            self.process(index, index + 1..out.attributes.len(), piece, out, problems);
            out.end_attribute(index);
        }
    }

    /// The name may now have rich text in it, so the speaker needs a record with the plain one.
    fn speaker(&mut self, gap: u32, out: &mut MarkedString, problems: &mut Vec<TextProblem>) {
        out.invisible.sort_unstable_by_key(|span| span.start);
        let name = &mut self.progress.speaker_name;
        name.clear();
        name.extend(out.as_text().visible_chars().map(|(_, character)| character));
        name.truncate(name.floor_char_boundary(name.len().saturating_sub(gap as usize)));

        let index = out.attributes.len();
        out.push_attribute(CHARACTER, 0..0);
        out.push_property("name", PropertyValue::String(name));
        self.progress.speaker = Some(index);
        self.process(index, 0..index, Piece::default(), out, problems);
        out.end_attribute(index);
    }
}
