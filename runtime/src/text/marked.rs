//! Finished text with its attributes, borrowed and owned.

use std::fmt;
use std::ops::Range;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, IntoBytes};

use super::CHARACTER;
use super::attribute::{Attribute, AttributeRecord, PropertyRecord, PropertyValue};
use super::template::OpKind;
use crate::span::{Span, narrow};

/// Where the `Name: ` at the start of a text ends. Most lines have one, so it needs no record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Speaker {
    pub name: u32,
    /// Past the colon and its whitespace; 0 if there is no speaker.
    pub end: u32,
}

impl Speaker {
    pub const NONE: Self = Self { name: 0, end: 0 };
}

/// Text whose values are filled in and whose markup has been read.
///
/// ```
/// # use yarnspool_runtime::Localizer;
/// # let table = yarnspool_compiler::compile_text(
/// #     "title: Start\n---\nRosa: It is [wave size=2]very[/wave] late. #line:late\n===")?;
/// # let mut localizer = Localizer::new(table);
/// // Rosa: It is [wave size=2]very[/wave] late.
/// let text = localizer.line("line:late", &[])?.marked_text();
/// assert_eq!(text.as_str(), "Rosa: It is very late.");
/// assert_eq!(text.character(), Some("Rosa"));
///
/// let wave = text.attribute("wave").unwrap();
/// assert_eq!(text.covered_by(&wave), "very");
/// assert_eq!(wave.property("size").and_then(|size| size.as_integer()), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct MarkedText<'a> {
    text: &'a str,
    speaker: Speaker,
    markup: Markup<'a>,
}

/// Decoded only when asked for, so that a line costs the same with markup as without.
#[derive(Clone, Copy)]
enum Markup<'a> {
    Stored(&'a [u8]),
    Rendered(&'a MarkedString),
}

#[derive(Default)]
struct Records<'a> {
    attributes: &'a [AttributeRecord],
    properties: &'a [PropertyRecord],
    strings: &'a str,
}

impl<'a> Records<'a> {
    fn decode(bytes: &'a [u8]) -> Option<Self> {
        let (counts, rest) = <[U32; 3]>::ref_from_prefix(bytes).ok()?;
        let [attributes, properties, strings] = counts.map(|count| count.get() as usize);
        let (attributes, rest) = FromBytes::ref_from_prefix_with_elems(rest, attributes).ok()?;
        let (properties, rest) = FromBytes::ref_from_prefix_with_elems(rest, properties).ok()?;
        Some(Self { attributes, properties, strings: str::from_utf8(rest.get(..strings)?).ok()? })
    }
}

impl<'a> MarkedText<'a> {
    #[inline]
    pub(crate) fn stored(text: &'a str, speaker: Speaker, markup: &'a [u8]) -> Self {
        Self { text, speaker, markup: Markup::Stored(markup) }
    }

    /// The whole text, the speaker included.
    #[inline]
    pub fn as_str(&self) -> &'a str {
        self.text
    }

    /// Who is speaking: the text before the first colon, or the name in a `[character]` tag.
    #[inline]
    pub fn character(&self) -> Option<&'a str> {
        if self.speaker.end == 0 {
            return self.attribute(CHARACTER)?.property("name")?.as_str();
        }
        self.text.get(..self.speaker.name as usize)
    }

    /// The text after the speaker.
    #[inline]
    pub fn without_character(&self) -> &'a str {
        let leads = |range: &Range<usize>| {
            self.text.get(..range.start).is_some_and(|it| it.trim().is_empty())
        };
        let end = match self.speaker.end {
            0 => {
                self.attribute(CHARACTER).map(|it| it.range()).filter(leads).map_or(0, |it| it.end)
            }
            end => end as usize,
        };
        self.text.get(end..).unwrap_or(self.text)
    }

    /// The attributes in the order that they open. A speaker comes first, as `character`.
    #[inline]
    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'a>> + use<'a> {
        let Speaker { name, end } = self.speaker;
        let name = self.text.get(..name as usize).filter(|_| end != 0);
        let Records { attributes, properties, strings } = self.records().unwrap_or_default();
        let recorded = attributes.iter().map(move |it| Attribute::new(it, properties, strings));
        name.map(|name| Attribute::speaker(name, end as usize)).into_iter().chain(recorded)
    }

    /// The first attribute with exactly this name.
    pub fn attribute(&self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| attribute.name() == name)
    }

    /// The text that `attribute` covers; empty if it belongs to some longer text.
    pub fn covered_by(&self, attribute: &Attribute<'_>) -> &'a str {
        self.text.get(attribute.range()).unwrap_or_default()
    }

    /// The ranges that marker processors added for the engine and not the player, in order.
    pub fn invisible_ranges(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let spans = match self.markup {
            Markup::Stored(_) => &[],
            Markup::Rendered(rendered) => rendered.invisible.as_slice(),
        };
        spans.iter().map(|span| span.range())
    }

    /// How many characters come before byte `offset`.
    pub fn char_offset(&self, offset: usize) -> usize {
        self.chars_before(offset).count()
    }

    /// How many UTF-16 units come before byte `offset`, as C# and Unreal count.
    pub fn utf16_offset(&self, offset: usize) -> usize {
        self.chars_before(offset).map(|(_, character)| character.len_utf16()).sum()
    }

    /// How many characters that the player sees come before byte `offset`.
    pub fn visible_offset(&self, offset: usize) -> usize {
        self.visible_chars().take_while(|&(at, _)| at < offset).count()
    }

    /// The characters that the player sees, each with its byte offset.
    pub fn visible_chars(&self) -> impl Iterator<Item = (usize, char)> + use<'a> {
        let mut hidden = self.invisible_ranges().peekable();
        self.text.char_indices().filter(move |(at, _)| {
            while hidden.next_if(|range| range.end <= *at).is_some() {}
            !hidden.peek().is_some_and(|range| range.contains(at))
        })
    }

    fn chars_before(&self, offset: usize) -> impl Iterator<Item = (usize, char)> {
        self.text.char_indices().take_while(move |&(at, _)| at < offset)
    }

    /// A copy without `deleted` or the text that it covers. The other attributes move to suit.
    pub fn delete_range(&self, deleted: &Attribute<'_>) -> MarkedString {
        let cut = Some(deleted.range()).filter(|cut| self.text.get(cut.clone()).is_some());
        let cut = cut.unwrap_or_default();
        let moved = |at: usize| at + cut.start - at.clamp(cut.start, cut.end);

        let mut copy = MarkedString { text: self.text.to_owned(), ..MarkedString::default() };
        copy.text.replace_range(cut.clone(), "");
        let own = self.attributes().position(|attribute| attribute == *deleted);
        for (index, attribute) in self.attributes().enumerate() {
            let Range { start, end } = attribute.range();
            let is_swallowed = moved(start) == moved(end) && end > cut.start && start < cut.end;
            if Some(index) != own && !is_swallowed {
                copy.push_attribute(attribute.name(), moved(start)..moved(end));
                attribute.properties().for_each(|(name, value)| copy.push_property(name, value));
            }
        }
        let invisible = self.invisible_ranges().map(|it| Span::new(moved(it.start)..moved(it.end)));
        copy.invisible.extend(invisible.filter(|span| !span.range().is_empty()));
        copy
    }

    #[inline]
    fn records(&self) -> Option<Records<'a>> {
        match self.markup {
            Markup::Stored([]) => Some(Records::default()),
            Markup::Stored(bytes) => Records::decode(bytes),
            Markup::Rendered(MarkedString { attributes, properties, strings, .. }) => {
                Some(Records { attributes, properties, strings })
            }
        }
    }

    /// Whether the records decode and every range fits the text.
    pub(crate) fn is_sound(&self) -> bool {
        self.records().is_some() && self.attributes().all(|it| self.text.get(it.range()).is_some())
    }
}

impl PartialEq for MarkedText<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.attributes().eq(other.attributes())
    }
}

impl fmt::Debug for MarkedText<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.text)?;
        self.attributes().try_for_each(|attribute| write!(formatter, " {attribute:?}"))
    }
}

/// An owned [`MarkedText`].
#[derive(Clone, Debug, Default)]
pub struct MarkedString {
    pub(super) text: String,
    pub(super) speaker: Speaker,
    pub(super) attributes: Vec<AttributeRecord>,
    pub(super) properties: Vec<PropertyRecord>,
    /// The names and string values that the records refer to.
    pub(super) strings: String,
    pub(super) invisible: Vec<Span>,
}

impl MarkedString {
    /// The text and its attributes.
    #[inline]
    pub fn as_text(&self) -> MarkedText<'_> {
        MarkedText { text: &self.text, speaker: self.speaker, markup: Markup::Rendered(self) }
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.speaker = Speaker::NONE;
        self.attributes.clear();
        self.properties.clear();
        self.strings.clear();
        self.invisible.clear();
    }

    /// As `clone_from`, which when derived would not reuse the buffers.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.text.clone_from(&other.text);
        self.speaker = other.speaker;
        self.attributes.clone_from(&other.attributes);
        self.properties.clone_from(&other.properties);
        self.strings.clone_from(&other.strings);
        self.invisible.clone_from(&other.invisible);
    }

    pub(crate) fn set_plain(&mut self, text: &str) {
        self.clear();
        self.text.push_str(text);
    }

    /// Makes the attribute at `index` end where the text does now.
    #[inline]
    pub(super) fn end_attribute(&mut self, index: usize) {
        if let Some(attribute) = self.attributes.get_mut(index) {
            attribute.range.end = narrow(self.text.len());
        }
    }

    /// Its name is among the strings already.
    #[inline(always)]
    pub(super) fn add_attribute(&mut self, name: Span, range: Range<usize>) {
        let properties = Span::new(self.properties.len()..self.properties.len());
        self.attributes.push(AttributeRecord { name, range: Span::new(range), properties });
    }

    pub(super) fn push_attribute(&mut self, name: &str, range: Range<usize>) {
        let name = Span::append(&mut self.strings, name);
        self.add_attribute(name, range);
    }

    /// Adds to the last attribute.
    #[inline(always)]
    pub(super) fn add_property(&mut self, property: PropertyRecord) {
        self.properties.push(property);
        if let Some(attribute) = self.attributes.last_mut() {
            attribute.properties.end = narrow(self.properties.len());
        }
    }

    pub(super) fn push_property(&mut self, name: &str, value: PropertyValue<'_>) {
        let name = Span::append(&mut self.strings, name);
        let value = value.encode(&mut self.strings);
        self.add_property(PropertyRecord { name, value });
    }

    /// Appends the attributes as a table stores them, with only the strings that they use.
    pub(super) fn encode_records(&mut self, spare: &mut String, out: &mut Vec<u8>) {
        std::mem::swap(&mut self.strings, spare);
        self.strings.clear();
        let mut keep = |span: &mut Span| *span = Span::append(&mut self.strings, span.of(spare));
        self.attributes.iter_mut().for_each(|attribute| keep(&mut attribute.name));
        for PropertyRecord { name, value } in &mut self.properties {
            keep(name);
            if value.is(OpKind::String) {
                keep(&mut value.operands);
            }
        }
        let counts = [self.attributes.len(), self.properties.len(), self.strings.len()];
        out.extend_from_slice(counts.map(narrow).as_bytes());
        out.extend_from_slice(self.attributes.as_bytes());
        out.extend_from_slice(self.properties.as_bytes());
        out.extend_from_slice(self.strings.as_bytes());
    }
}
