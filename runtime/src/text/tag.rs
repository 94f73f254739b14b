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
    #[inline(always)]
    pub fn scan(&mut self) -> Result<Tag, MarkupError> {
        let start = self.at;
        self.at += 1;
        self.properties.clear();
        self.skip_whitespace();
        let is_closing = self.eat(b'/');
        if is_closing {
            self.skip_whitespace();
            if self.eat(b']') {
                return Ok(Tag { form: Form::CloseAll, name: start..start, whole: start..self.at });
            }
        }
        let name = self.name().ok_or_else(|| Kind::MissingName.at(start..self.after_next()))?;
        let mut form = if is_closing { Form::Close } else { Form::Open };
        if !self.eat(b']') {
            if !is_closing {
                form = self.properties(&name)?;
            }
            self.skip_whitespace();
            if !self.eat(b']') {
                return Err(Kind::MissingBracket.at(start..self.after_next()));
            }
        }
        Ok(Tag { form, name, whole: start..self.at })
    }

    #[inline(never)]
    fn properties(&mut self, tag_name: &Range<usize>) -> Result<Form, MarkupError> {
        self.skip_whitespace();
        if self.eat(b'=') {
            self.value(tag_name.clone())?;
        }
        while let Some(name) = self.name() {
            self.skip_whitespace();
            if !self.eat(b'=') {
                return Err(Kind::MissingValue.at(name));
            }
            self.value(name)?;
        }
        Ok(if self.eat(b'/') { Form::SelfClosing } else { Form::Open })
    }

    #[inline(always)]
    fn name(&mut self) -> Option<Range<usize>> {
        let start = self.at;
        if !matches!(self.next_byte(), Some(b'_' | b'|')) {
            self.skip_name();
        }
        if self.next_byte() == Some(b'{') {
            self.placeholders_in_name();
        }
        (self.at > start).then_some(start..self.at)
    }

    #[cold]
    fn placeholders_in_name(&mut self) {
        while let Some((slot, length)) = placeholder(self.rest_bytes()) {
            let range = self.at..self.at + length;
            self.placeholders.push(Placeholder { slot, range, placement: Placement::Name });
            self.at += length;
            self.skip_name();
        }
    }

    #[inline(always)]
    fn next_byte(&self) -> Option<u8> {
        self.source.as_bytes().get(self.at).copied()
    }

    /// Also takes the whitespace on both sides.
    #[inline(always)]
    fn value(&mut self, name: Range<usize>) -> Result<(), MarkupError> {
        self.skip_whitespace();
        let start = self.at;
        let (value, is_quoted) = match self.next_byte() {
            None | Some(b']' | b'/') => return Err(Kind::MissingValue.at(name)),
            Some(b'"') => (self.delimited(b'"')?, true),
            Some(b'{') if placeholder(self.rest_bytes()).is_none() => (self.delimited(b'}')?, true),
            Some(first) => {
                self.bare(first)?;
                (start..self.at, false)
            }
        };
        self.properties.push(RawProperty { name, value, is_quoted });
        self.skip_whitespace();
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

    #[inline(always)]
    fn bare(&mut self, first: u8) -> Result<(), MarkupError> {
        let start = self.at;
        let is_word = |it: char| it.is_alphanumeric() || it == '_';
        let mut may_be_wrong = false;
        match first {
            b'{' => {}
            b'-' | b'0'..=b'9' => {
                self.at += 1;
                self.skip_while(|it| it.is_ascii_digit());
                may_be_wrong = first == b'-' || self.next_byte() == Some(b'.');
                if may_be_wrong {
                    self.skip_while(|it| it.is_ascii_digit() || it == '.');
                }
            }
            _ => {
                self.at = self.after_next();
                self.skip_while(is_word);
            }
        }
        while let Some((_, length)) = placeholder(self.rest_bytes()) {
            self.at += length;
            self.skip_while(|it| is_word(it) || it == '.');
            may_be_wrong = false;
        }
        let is_number =
            || self.source.get(start..self.at).is_some_and(|it| it.parse::<f32>().is_ok());
        if may_be_wrong && !is_number() { Err(Kind::BadNumber.at(start..self.at)) } else { Ok(()) }
    }

    #[inline]
    fn rest(&self) -> &str {
        self.source.get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    fn rest_bytes(&self) -> &[u8] {
        self.source.as_bytes().get(self.at..).unwrap_or_default()
    }

    fn after_next(&self) -> usize {
        self.at + self.rest().chars().next().map_or(0, char::len_utf8)
    }

    /// Tags are nearly always ASCII, which needs no decoding.
    #[inline(always)]
    fn skip_while(&mut self, accepts: impl Fn(char) -> bool) {
        let mut at = self.at;
        while let Some(&byte) = self.source.as_bytes().get(at) {
            if !byte.is_ascii() {
                at = skip_wide(self.source, at, &accepts);
                break;
            }
            if !accepts(byte.into()) {
                break;
            }
            at += 1;
        }
        self.at = at;
    }

    #[inline(always)]
    fn skip_whitespace(&mut self) {
        if self.next_byte().is_some_and(|byte| !byte.is_ascii_graphic()) {
            self.at = skip_blanks(self.source, self.at);
        }
    }

    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.next_byte() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// As `skip_while(continues_name)`, but with one look-up for each ASCII byte.
    #[inline(always)]
    fn skip_name(&mut self) {
        let is_name = |byte: u8| ASCII_NAME.get(usize::from(byte)) == Some(&true);
        let rest = self.rest_bytes();
        self.at += rest.iter().position(|&byte| !is_name(byte)).unwrap_or(rest.len());
        if self.next_byte().is_some_and(|byte| !byte.is_ascii()) {
            self.at = skip_wide(self.source, self.at, &continues_name);
        }
    }
}

fn continues_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '|'
}

/// [`continues_name`] for each byte that is a character by itself.
#[allow(clippy::indexing_slicing, reason = "run by the compiler")]
static ASCII_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'|';
        byte += 1;
    }
    table
};

#[inline(always)]
fn skip_blanks(source: &str, at: usize) -> usize {
    match source.as_bytes().get(at..) {
        Some([b' ', next, ..]) if next.is_ascii_graphic() => at + 1,
        _ => skip_wide(source, at, &char::is_whitespace),
    }
}

#[cold]
fn skip_wide(source: &str, at: usize, accepts: &dyn Fn(char) -> bool) -> usize {
    source.len() - source.get(at..).unwrap_or_default().trim_start_matches(accepts).len()
}
