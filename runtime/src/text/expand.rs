//! Pastes into a line's source the values that have to be parsed with it.
//!
//! Only markup that was written on purpose is pasted. The rest of such a value becomes a new
//! placeholder, so that it stays text.

use std::fmt::Write;
use std::ops::Range;

use super::parser::{Placeholder, Placement};
use super::{nfc, number};
use crate::Value;
use crate::value::bool_text;

/// Placeholders from here on stand for pieces of values.
const FIRST_PIECE: u32 = 900_000_000;

/// A value as the renderer needs it.
#[derive(Clone, Copy)]
pub(super) enum Filler<'a> {
    Number(f32),
    Text(&'a str),
}

impl Filler<'_> {
    #[inline(always)]
    pub fn write_to(self, out: &mut String) {
        match self {
            Self::Number(value) => number::write(value, out),
            Self::Text(text) => nfc::push(out, text),
        }
    }
}

/// Part of a string value.
pub(super) struct Piece {
    slot: u32,
    range: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Fillers<'a> {
    pub values: &'a [Value],
    pub pieces: &'a [Piece],
}

impl<'a> Fillers<'a> {
    #[inline(always)]
    pub fn get(self, slot: u32) -> Option<Filler<'a>> {
        Some(match self.values.get(slot as usize) {
            Some(Value::Number(value)) => Filler::Number(*value),
            Some(Value::Bool(flag)) => Filler::Text(bool_text(*flag)),
            Some(Value::String(string)) => Filler::Text(string),
            None => Filler::Text(self.piece(slot)?),
        })
    }

    #[cold]
    fn piece(self, slot: u32) -> Option<&'a str> {
        let piece = self.pieces.get(slot.checked_sub(FIRST_PIECE)? as usize)?;
        self.values.get(piece.slot as usize)?.as_str()?.get(piece.range.clone())
    }
}

pub(super) struct Expansion<'a> {
    pub values: &'a [Value],
    pub pieces: &'a mut Vec<Piece>,
    pub out: &'a mut String,
}

impl Expansion<'_> {
    /// Writes `source` with values pasted in, and returns whether any was.
    pub fn expand(&mut self, source: &str, placeholders: &[Placeholder]) -> bool {
        self.out.clear();
        let mut copied = 0;
        for Placeholder { slot, range, placement } in placeholders {
            let marked = self.values.get(*slot as usize).filter(|value| value.has_markup());
            let filler = Fillers { values: self.values, pieces: self.pieces }.get(*slot);
            let Some(before) = source.get(copied..range.start) else { continue };
            match (placement, marked, filler) {
                (Placement::Text | Placement::Name, Some(Value::String(string)), _) => {
                    self.out.push_str(before);
                    self.paste_markup(*slot, string, string.markup_ranges());
                }
                (Placement::Name, _, Some(filler)) if stays_inside_a_tag(filler) => {
                    self.out.push_str(before);
                    filler.write_to(self.out);
                }
                _ => continue,
            }
            copied = range.end;
        }
        if copied > 0 {
            self.out.push_str(source.get(copied..).unwrap_or_default());
        }
        copied > 0
    }

    fn paste_markup(&mut self, slot: u32, text: &str, markup: &[Range<usize>]) {
        // Backslashes before the placeholder were doubled for its sake, so one must stay there.
        if self.out.ends_with('\\') {
            self.push_piece(slot, 0..0);
        }
        let mut done = 0;
        for range in markup {
            let mut at = range.start;
            for part in text.get(range.clone()).unwrap_or_default().split('{') {
                // A brace must not start a placeholder, nor a last backslash escape one.
                let pasted = part.trim_end_matches('\\');
                if done < at {
                    self.push_piece(slot, done..at);
                }
                nfc::push(self.out, pasted);
                done = at + pasted.len();
                at += part.len() + 1;
            }
        }
        if done < text.len() {
            self.push_piece(slot, done..text.len());
        }
    }

    fn push_piece(&mut self, slot: u32, range: Range<usize>) {
        let _ = write!(self.out, "{{{}}}", FIRST_PIECE as usize + self.pieces.len());
        self.pieces.push(Piece { slot, range });
    }
}

fn stays_inside_a_tag(filler: Filler<'_>) -> bool {
    let Filler::Text(text) = filler else { return true };
    !text.contains(['[', ']', '{', '}', '\\']) && text.matches('"').count().is_multiple_of(2)
}
