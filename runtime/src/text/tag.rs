//! The syntax of one `[tag]`.

use std::ops::Range;

use super::escape::placeholder;
use super::parser::{Placeholder, Placement};
use super::problem::{MarkupError, MarkupErrorKind as Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Open,
    SelfClosing,
    Close,
    CloseAll,
}

/// All ranges are of the source.
pub(super) struct Tag {
    pub form: Form,
    pub name: Range<usize>,
    pub whole: Range<usize>,
}

#[derive(Clone)]
pub(super) struct RawProperty {
    pub name: Range<usize>,
    /// Without its quotes.
    pub value: Range<usize>,
    pub is_quoted: bool,
}

pub(super) struct TagScanner<'a> {
    pub source: &'a str,
    /// Starts at the `[`, and ends past the tag or where it went wrong.
    pub at: usize,
    pub properties: &'a mut Vec<RawProperty>,
    pub placeholders: &'a mut Vec<Placeholder>,
}

impl TagScanner<'_> {
    pub fn scan(&mut self) -> Result<Tag, MarkupError> {
        let start = self.at;
        self.at += 1;
        self.properties.clear();
        let is_closing = self.eat(b'/');
        if is_closing && self.eat(b']') {
            return Ok(Tag { form: Form::CloseAll, name: start..start, whole: start..self.at });
        }
        let name = self.name().ok_or_else(|| Kind::MissingName.at(start..self.after_next()))?;
        let form = if is_closing { Form::Close } else { self.properties(&name)? };
        if !self.eat(b']') {
            return Err(Kind::MissingBracket.at(start..self.after_next()));
        }
        Ok(Tag { form, name, whole: start..self.at })
    }

    fn properties(&mut self, tag_name: &Range<usize>) -> Result<Form, MarkupError> {
        if self.eat(b'=') {
            self.value(tag_name.clone())?;
        }
        while let Some(name) = self.name() {
            if !self.eat(b'=') {
                return Err(Kind::MissingValue.at(name));
            }
            self.value(name)?;
        }
        Ok(if self.eat(b'/') { Form::SelfClosing } else { Form::Open })
    }

    fn name(&mut self) -> Option<Range<usize>> {
        self.skip_whitespace();
        let start = self.at;
        loop {
            let continues = |it: char| it.is_alphanumeric() || it == '_' || it == '|';
            if self.at > start || self.rest().starts_with(char::is_alphanumeric) {
                self.skip_while(continues);
            }
            let Some((slot, length)) = placeholder(self.rest().as_bytes()) else { break };
            let range = self.at..self.at + length;
            self.placeholders.push(Placeholder { slot, range, placement: Placement::Name });
            self.at += length;
        }
        (self.at > start).then_some(start..self.at)
    }

    fn value(&mut self, name: Range<usize>) -> Result<(), MarkupError> {
        self.skip_whitespace();
        let start = self.at;
        let first = self.rest().chars().next();
        let (value, is_quoted) = match first {
            None | Some(']' | '/') => return Err(Kind::MissingValue.at(name)),
            Some('"') => (self.delimited(b'"')?, true),
            Some('{') if placeholder(self.rest().as_bytes()).is_none() => {
                (self.delimited(b'}')?, true)
            }
            Some(first) => {
                self.bare(first)?;
                (start..self.at, false)
            }
        };
        self.properties.push(RawProperty { name, value, is_quoted });
        Ok(())
    }

    fn delimited(&mut self, closer: u8) -> Result<Range<usize>, MarkupError> {
        let opener = self.at;
        let mut is_escaped = false;
        let length = self.rest().bytes().skip(1).position(|byte| {
            let closes = byte == closer && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        self.at = length.map_or(self.source.len(), |length| opener + length + 2);
        length.map(|_| opener + 1..self.at - 1).ok_or(Kind::UnclosedQuote.at(opener..self.at))
    }

    fn bare(&mut self, first: char) -> Result<(), MarkupError> {
        let start = self.at;
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        let is_number = first == '-' || first.is_ascii_digit();
        if first != '{' {
            self.at += first.len_utf8();
            self.skip_while(
                |it| if is_number { it.is_ascii_digit() || it == '.' } else { is_word(it) },
            );
        }
        let literal_end = self.at;
        while let Some((_, length)) = placeholder(self.rest().as_bytes()) {
            self.at += length;
            self.skip_while(|it| is_word(it) || it == '.');
        }
        let text = self.source.get(start..self.at).unwrap_or_default();
        if is_number && self.at == literal_end && text.parse::<f32>().is_err() {
            return Err(Kind::BadNumber.at(start..self.at));
        }
        Ok(())
    }

    #[inline]
    fn rest(&self) -> &str {
        self.source.get(self.at..).unwrap_or_default()
    }

    fn after_next(&self) -> usize {
        self.at + self.rest().chars().next().map_or(0, char::len_utf8)
    }

    #[inline]
    fn skip_while(&mut self, accepts: impl Fn(char) -> bool) {
        self.at = self.source.len() - self.rest().trim_start_matches(accepts).len();
    }

    #[inline]
    fn skip_whitespace(&mut self) {
        self.skip_while(char::is_whitespace);
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        self.skip_whitespace();
        let is_next = self.source.as_bytes().get(self.at) == Some(&byte);
        self.at += usize::from(is_next);
        is_next
    }
}
