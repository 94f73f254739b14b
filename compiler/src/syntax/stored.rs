//! The forms in which lines, commands and literals are stored.

use std::borrow::Cow;

use yarnspool_runtime::internal::{COMMAND_VALUE, is_escapable, placeholder};

use super::tree::{InlineValue, Line, Run, Script};
use crate::source::Span;

impl<'a> Script<'a> {
    /// The text as a table holds it and a translator sees it. A literal that would read as a
    /// placeholder or an escape has a backslash before it.
    pub fn table_text(&self, line: &Line) -> Cow<'a, str> {
        let mut literals = Vec::new();
        let text = self.unescaped(line, |at| literals.push(at));
        if literals.is_empty() {
            return text;
        }
        let mut escaped = String::with_capacity(text.len() + literals.len());
        let (mut copied, mut run_end) = (0, 0);
        for at in literals {
            let rest = &text.as_bytes()[at..];
            if let Some((_, length)) = placeholder(rest) {
                escaped.extend([&text[copied..at], "\\", &text[at..at + length - 1], "\\"]);
                copied = at + length - 1;
            } else if rest[0] == b'\\' {
                if run_end <= at {
                    run_end = at + rest.iter().take_while(|&&byte| byte == b'\\').count();
                }
                if is_escapable(&text.as_bytes()[run_end..]) {
                    escaped.extend([&text[copied..at], "\\"]);
                    copied = at;
                }
            }
        }
        (escaped + &text[copied..]).into()
    }

    /// The text as Yarn Spinner stores it, for lock hashes and `ysc`'s files.
    pub fn yarn_spinner_text(&self, line: &Line) -> Cow<'a, str> {
        self.unescaped(line, |_| {})
    }

    /// Yarn Spinner's form of the text. `on_literal` gets the offset of each `\` or `{` in it that
    /// was escaped in the script.
    fn unescaped(&self, line: &Line, mut on_literal: impl FnMut(usize)) -> Cow<'a, str> {
        if !line.has_escapes && line.values.is_empty() {
            return self.slice(line.text).into();
        }
        let mut out = String::with_capacity(line.text.range().len());
        for (index, mut piece) in self.pieces(line.text, line.values).enumerate() {
            if let Some(slot) = index.checked_sub(1) {
                out.extend(["{", itoa::Buffer::new().format(slot), "}"]);
            }
            while let Some((before, after)) = piece.split_once('\\').filter(|_| line.has_escapes) {
                out.push_str(before);
                match after.as_bytes().first() {
                    Some(b'\\' | b'{') => on_literal(out.len()),
                    Some(b'[' | b']' | b':') => out.push('\\'),
                    _ => {}
                }
                let (escaped, rest) = after.split_at(after.ceil_char_boundary(1));
                out.push_str(escaped);
                piece = rest;
            }
            out.push_str(piece);
        }
        out.into()
    }

    /// A command's text, with a marker for each value.
    pub fn command_text(&self, text: Span, values: Run) -> Cow<'a, str> {
        if values.is_empty() {
            return self.slice(text).into();
        }
        self.pieces(text, values).collect::<Vec<_>>().join(COMMAND_VALUE).into()
    }

    /// The text before, between and after the values.
    fn pieces(&self, text: Span, values: Run) -> impl Iterator<Item = &'a str> {
        let mut start = text.start;
        let gaps = values.of(&self.values).iter().map(|InlineValue { span, .. }| *span);
        gaps.chain([Span { start: text.end, end: text.end }]).map(move |gap| {
            self.slice(Span {
                start: std::mem::replace(&mut start, gap.end).min(gap.start),
                end: gap.start,
            })
        })
    }

    pub fn number_literal(&self, digits: Span) -> f32 {
        self.slice(digits).parse().expect("the lexer takes only digits and one point")
    }

    /// What a string literal stands for.
    pub fn string_literal(&self, quoted: Span) -> Cow<'a, str> {
        let inner = self.slice(Span { start: quoted.start + 1, end: quoted.end - 1 });
        if !inner.contains('\\') {
            return inner.into();
        }
        let mut is_escaped = false;
        let kept = inner.chars().filter(|&character| {
            is_escaped = character == '\\' && !is_escaped;
            !is_escaped
        });
        kept.collect()
    }
}
