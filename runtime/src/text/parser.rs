//! The markup parser, which turns a line's raw text into a template.

mod nesting;
mod properties;
mod search;

use std::ops::Range;

use self::nesting::OpenTag;
use self::search::position;
use super::escape::{placeholder, unescape};
use super::marked::Speaker;
use super::problem::{MarkupError, MarkupErrorKind as Kind};
use super::process::Processors;
use super::tag::{Form, RawProperty, Tag, TagScanner};
use super::template::{Op, OpKind, TemplateRef};
use crate::span::{Span, narrow};

/// More mistakes than this in one line tell a writer nothing new.
const MOST_ERRORS: usize = 16;

/// `：`
const WIDE_COLON: [u8; 3] = [0xEF, 0xBC, 0x9A];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    /// In running text, where a value's own markup takes effect.
    Text,
    /// In a property or in `nomarkup`, where a value is only data.
    Data,
    /// In the name of a tag or property, which cannot be read until the value is known.
    Name,
}

#[derive(Clone)]
pub(super) struct Placeholder {
    pub slot: u32,
    pub range: Range<usize>,
    pub placement: Placement,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Options<'a> {
    /// Whether `：` also marks the speaker.
    pub wide_colon: bool,
    /// If given, overlapping tags are cut into pieces that nest, for the processors to work on.
    pub processors: Option<&'a Processors>,
}

/// A template and what was learnt while making it. The buffers are reused.
#[derive(Default)]
pub(super) struct Parsed {
    /// The source, so that most ops can point into that, and then whatever text it does not have.
    strings: String,
    ops: Vec<Op>,
    pub placeholders: Vec<Placeholder>,
    pub errors: Vec<MarkupError>,
    pub has_speaker: bool,
    open: Vec<OpenTag>,
    properties: Vec<RawProperty>,
}

impl Parsed {
    /// Parses `source`, which must be in NFC. If there are errors, the template shows the tags as
    /// they were written.
    pub fn parse(&mut self, source: &str, options: Options<'_>) {
        self.placeholders.clear();
        self.errors.clear();
        Parser::new(self, source, options).markup();
        if let Some(name) = self.first_name_placeholder() {
            let error = Kind::UnfitName.at(name.range.clone());
            self.errors.clear();
            self.errors.push(error);
        }
        if !self.errors.is_empty() {
            let known = self.placeholders.len();
            Parser::new(self, source, Options { processors: None, ..options }).verbatim();
            // Values keep their markup only where the first pass put them in running text.
            self.placeholders.iter_mut().skip(known).for_each(|it| it.placement = Placement::Data);
        }
    }

    pub fn first_name_placeholder(&self) -> Option<&Placeholder> {
        self.placeholders.iter().find(|it| it.placement == Placement::Name)
    }

    pub fn template(&self) -> TemplateRef<'_> {
        TemplateRef { strings: &self.strings, ops: &self.ops, speaker: Speaker::NONE }
    }
}

struct Parser<'a> {
    out: &'a mut Parsed,
    source: &'a str,
    options: Options<'a>,
    at: usize,
    /// The text among the strings that has no op yet.
    pending: Range<usize>,
    seeks_speaker: bool,
    attributes: u32,
    /// After a malformed tag, its partner's being unmatched is not a second mistake.
    saw_malformed_tag: bool,
}

impl<'a> Parser<'a> {
    fn new(out: &'a mut Parsed, source: &'a str, options: Options<'a>) -> Self {
        source.clone_into(&mut out.strings);

        out.ops.clear();
        out.open.clear();
        out.has_speaker = false;
        let seeks_speaker = !source.trim_start().starts_with("[character");
        Self {
            out,
            source,
            options,
            at: 0,
            pending: 0..0,
            seeks_speaker,
            attributes: 0,
            saw_malformed_tag: false,
        }
    }

    fn markup(mut self) {
        while let Some(&byte) = self.source.as_bytes().get(self.at) {
            if byte == b'[' {
                self.tag();
            } else {
                self.reopen_suspended();
                self.text(self.source.len(), Placement::Text);
            }
        }
        self.flush();
        self.report_unclosed();
    }

    /// Keeps brackets and their escapes, as Yarn Spinner does when markup is broken.
    fn verbatim(mut self) {
        let could_have_speaker = self.seeks_speaker;
        let mut is_in_brackets = false;
        while self.at < self.source.len() {
            let length = match self.rest().as_bytes() {
                [b'\\', b'[' | b']', ..] => 2,
                [bracket @ (b'[' | b']'), ..] => {
                    is_in_brackets = *bracket == b'[';
                    1
                }
                rest => {
                    self.seeks_speaker =
                        could_have_speaker && !is_in_brackets && !self.out.has_speaker;
                    let stop = |&byte: &u8| matches!(byte, b']' | b'[' | b'\\' | b'{');
                    let length = rest.iter().skip(1).position(stop).map_or(rest.len(), |it| it + 1);
                    self.text(self.at + length, Placement::Data);
                    continue;
                }
            };
            self.copy(length);
        }
        self.flush();
    }

    /// Takes one escape, one placeholder, or a run of ordinary text that stops by `limit`.
    #[inline(always)]
    fn text(&mut self, limit: usize, placement: Placement) {
        match *self.bytes(&(self.at..limit)) {
            [] => self.at = limit,
            [b'\\', ..] => {
                let rest = self.rest();
                self.at += self.write(|strings| unescape(rest, strings));
            }
            [b'{', ..] if self.placeholder(placement) => {}
            [b':', ..] if self.seeks_speaker => self.speaker(1),
            [a, b, c, ..]
                if self.seeks_speaker && self.options.wide_colon && [a, b, c] == WIDE_COLON =>
            {
                self.speaker(WIDE_COLON.len());
            }
            [_, ref after @ ..] => {
                let length = 1 + match self.seeks_speaker {
                    true => position(after, [b'[', b'{', b'\\', b':', WIDE_COLON[0]]),
                    false => position(after, *b"[{\\"),
                };
                self.copy(length);
            }
        }
    }

    fn placeholder(&mut self, placement: Placement) -> bool {
        let Some((slot, length)) = placeholder(self.rest().as_bytes()) else { return false };
        self.out.placeholders.push(Placeholder {
            slot,
            range: self.at..self.at + length,
            placement,
        });
        self.push(Op::new(OpKind::Value, slot, 0));
        self.at += length;
        true
    }

    /// Takes the colon, which is of so many bytes, and the whitespace after it.
    fn speaker(&mut self, colon: usize) {
        let after = self.source.get(self.at + colon..).unwrap_or_default().trim_start();
        let length = self.source.len() - after.len() - self.at;
        self.copy(length);
        self.suspend_down_to(0);
        let value_follows = placeholder(after.as_bytes()).is_some();
        self.push(Op::new(OpKind::Speaker, length as u32, value_follows.into()));
        self.seeks_speaker = false;
        self.out.has_speaker = true;
    }

    #[inline(always)]
    fn tag(&mut self) {
        let Parsed { properties, placeholders, .. } = self.out;
        let mut scanner = TagScanner { source: self.source, at: self.at, properties, placeholders };
        let scanned = scanner.scan();
        self.at = scanner.at;
        match scanned {
            Err(error) => {
                self.saw_malformed_tag = true;
                self.report(error);
            }
            Ok(tag) => match (tag.form, self.bytes(&tag.name)) {
                (Form::CloseAll, _) => self.close_all(),
                (Form::Close, _) => self.close(&tag),
                (_, b"select") => self.choice(OpKind::Select, &tag),
                (_, b"plural") => self.choice(OpKind::Plural, &tag),
                (_, b"ordinal") => self.choice(OpKind::Ordinal, &tag),
                (Form::Open, b"nomarkup") if self.out.properties.is_empty() => self.nomarkup(&tag),
                _ => self.open(&tag),
            },
        }
    }

    fn nomarkup(&mut self, tag: &Tag) {
        const END: &str = "[/nomarkup]";
        self.open(tag);
        let length = self.rest().find(END);
        let limit = length.map_or(self.source.len(), |length| self.at + length);
        let sought_speaker = std::mem::replace(&mut self.seeks_speaker, false);
        while self.at < limit {
            self.text(limit, Placement::Data);
        }
        self.seeks_speaker = sought_speaker;
        if length.is_some() {
            self.at = limit + END.len();
            self.close(tag);
        }
    }

    #[inline]
    fn rest(&self) -> &'a str {
        self.source.get(self.at..).unwrap_or_default()
    }

    #[inline]
    fn slice(&self, range: &Range<usize>) -> &'a str {
        self.source.get(range.clone()).unwrap_or_default()
    }

    /// For comparing, which needs no check that the range is of whole characters.
    #[inline(always)]
    fn bytes(&self, range: &Range<usize>) -> &'a [u8] {
        self.source.as_bytes().get(range.clone()).unwrap_or_default()
    }

    /// Takes the next bytes of the source as text.
    #[inline(always)]
    fn copy(&mut self, length: usize) {
        self.add_text(self.at..self.at + length);
        self.at += length;
    }

    /// Takes as text whatever `write` appends.
    fn write<T>(&mut self, write: impl FnOnce(&mut String) -> T) -> T {
        let start = self.out.strings.len();
        let result = write(&mut self.out.strings);
        self.add_text(start..self.out.strings.len());
        result
    }

    #[inline(always)]
    fn add_text(&mut self, text: Range<usize>) {
        if self.pending.end != text.start {
            self.flush();
            self.pending.start = text.start;
        }
        self.pending.end = text.end;
    }

    /// Makes an op of the text copied since the last one.
    #[inline(always)]
    fn flush(&mut self) {
        if !self.pending.is_empty() {
            self.out.ops.push(Op::text(OpKind::Text, Span::new(self.pending.clone())));
            self.pending.start = self.pending.end;
        }
    }

    #[inline(always)]
    fn push(&mut self, op: Op) {
        self.flush();
        self.out.ops.push(op);
    }

    #[inline(always)]
    fn push_name(&mut self, kind: OpKind, name: &Range<usize>) {
        self.push(Op::text(kind, Span::new(name.clone())));
    }

    /// Runs `emit` and returns how many ops it made.
    fn counting(&mut self, emit: impl FnOnce(&mut Self)) -> u32 {
        let before = self.out.ops.len();
        emit(self);
        self.flush();
        narrow(self.out.ops.len() - before).get()
    }

    fn report(&mut self, error: MarkupError) {
        if self.out.errors.len() < MOST_ERRORS {
            self.out.errors.push(error);
        }
    }
}
