//! The renderer, which fills a template in, in one pass.

use std::fmt::Write;

use super::attribute::{PropertyRecord, PropertyValue};
use super::expand::{Filler, Fillers};
use super::marked::{MarkedString, Speaker};
use super::plural::Plurals;
use super::problem::TextProblem;
use super::template::{Op, OpKind, TemplateRef, take};
use crate::span::narrow;

/// What happens where tags open and close. Without marker processors that is next to nothing.
pub(super) trait Hooks {
    /// Called before the attribute is pushed.
    fn open(&mut self, _out: &MarkedString) {}

    fn reopen(&mut self, _tag: usize, _out: &MarkedString) {}

    #[inline]
    fn close(&mut self, tag: usize, out: &mut MarkedString, _problems: &mut Vec<TextProblem>) {
        out.end_attribute(tag);
    }

    /// The text so far is the speaker, and its last `gap` bytes follow the name.
    #[inline]
    fn speaker(&mut self, gap: u32, out: &mut MarkedString, _problems: &mut Vec<TextProblem>) {
        let end = narrow(out.text.len()).get();
        out.speaker = Speaker { name: end.saturating_sub(gap), end };
    }
}

pub(super) struct NoProcessors;

impl Hooks for NoProcessors {}

pub(super) struct Renderer<'a> {
    pub strings: &'a str,
    pub fillers: Fillers<'a>,
    pub locale: &'a str,
    pub plurals: &'a mut Plurals,
    pub scratch: &'a mut String,
    pub out: &'a mut MarkedString,
    pub problems: &'a mut Vec<TextProblem>,
}

impl Renderer<'_> {
    /// Returns `None` if the template is damaged.
    #[inline(always)]
    pub fn render(&mut self, template: TemplateRef<'_>, hooks: &mut impl Hooks) -> Option<()> {
        self.out.clear();
        self.out.speaker = template.speaker;
        let mut ops = template.ops;
        write_parts(&mut ops, self.strings, self.fillers, None, &mut self.out.text, self.problems)?;
        if ops.is_empty() { Some(()) } else { self.render_markup(ops, hooks) }
    }

    /// Takes turns at one op that is not a part, and the parts after it.
    #[inline(always)]
    fn render_markup(&mut self, mut ops: &[Op], hooks: &mut impl Hooks) -> Option<()> {
        let mut trims = false;
        let mut value_follows_speaker = false;
        while let Some(op) = ops.split_off_first() {
            match op.kind()? {
                OpKind::Speaker => {
                    self.share_strings();
                    hooks.speaker(op.first(), self.out, self.problems);
                    value_follows_speaker = op.second() != 0;
                }
                OpKind::Open => {
                    self.share_strings();
                    hooks.open(self.out);
                    let start = self.out.text.len();
                    self.out.add_attribute(op.operands, start..start);
                }
                OpKind::Property => self.property(op, &mut ops)?,
                OpKind::Reopen => hooks.reopen(op.first() as usize, self.out),
                OpKind::Close => {
                    hooks.close(op.first() as usize, self.out, self.problems);
                    trims = op.second() != 0;
                }
                kind @ (OpKind::Select | OpKind::Plural | OpKind::Ordinal) => {
                    self.choose(kind, take(&mut ops, op.first())?, take(&mut ops, op.second())?)?;
                    trims = false;
                }
                _ => return None,
            }
            let start = self.out.text.len();
            write_parts(
                &mut ops,
                self.strings,
                self.fillers,
                None,
                &mut self.out.text,
                self.problems,
            )?;
            if trims && self.out.text.len() > start {
                trims = false;
                self.trim_one_at(start);
            }
        }
        if value_follows_speaker {
            self.widen_speaker();
        }
        Some(())
    }

    /// Starts the output's strings with the template's, so that names and constants need no copies
    /// of their own.
    #[inline(always)]
    fn share_strings(&mut self) {
        if self.out.strings.is_empty() {
            self.out.strings.push_str(self.strings);
        }
    }

    #[inline(always)]
    fn property(&mut self, name: &Op, ops: &mut &[Op]) -> Option<()> {
        let mut value = *ops.split_off_first()?;
        if value.is(OpKind::Joined) {
            value = self.joined(take(ops, value.first())?, value.second() != 0)?;
        }
        self.out.add_property(PropertyRecord { name: name.operands, value });
        Some(())
    }

    fn joined(&mut self, mut parts: &[Op], is_quoted: bool) -> Option<Op> {
        self.scratch.clear();
        write_parts(&mut parts, self.strings, self.fillers, None, self.scratch, self.problems)?;
        let read = if is_quoted { PropertyValue::String } else { PropertyValue::from_bare };
        Some(read(self.scratch).encode(&mut self.out.strings))
    }

    fn trim_one_at(&mut self, start: usize) {
        if self.out.text.get(start..).is_some_and(|run| run.starts_with(char::is_whitespace)) {
            self.out.text.remove(start);
        }
    }

    /// The whitespace after a speaker's colon runs on through values, up to the next tag.
    fn widen_speaker(&mut self) {
        let MarkedString { text, speaker, attributes, .. } = &mut *self.out;
        let end = speaker.end as usize;
        let starts = attributes.iter().map(|attribute| attribute.range.range().start);
        let limit = starts.filter(|&start| start >= end).min().unwrap_or(text.len());
        if let Some(after) = text.get(end..limit).filter(|_| end != 0) {
            speaker.end += (after.len() - after.trim_start().len()) as u32;
        }
    }
}

#[inline(always)]
fn write_value(slot: u32, fillers: Fillers<'_>, out: &mut String, problems: &mut Vec<TextProblem>) {
    match fillers.get(slot) {
        Some(filler) => filler.write_to(out),
        None => write_missing(slot, out, problems),
    }
}

#[cold]
fn write_missing(slot: u32, out: &mut String, problems: &mut Vec<TextProblem>) {
    problems.push(TextProblem::MissingValue(slot));
    let _ = write!(out, "{{{slot}}}");
}

/// Takes the parts off the start of `ops` and writes them.
#[inline(always)]
pub(super) fn write_parts(
    ops: &mut &[Op],
    strings: &str,
    fillers: Fillers<'_>,
    chosen: Option<Filler<'_>>,
    out: &mut String,
    problems: &mut Vec<TextProblem>,
) -> Option<()> {
    let mut rest = *ops;
    while let Some((op, after)) = rest.split_first() {
        // Not a `match`, whose jump table is slower than these branches.
        if op.is(OpKind::Text) {
            out.push_str(strings.get(op.operands.range())?);
        } else if op.is(OpKind::Value) {
            write_value(op.first(), fillers, out, problems);
        } else if let Some(chosen) = chosen.filter(|_| op.is(OpKind::Chosen)) {
            chosen.write_to(out);
        } else {
            break;
        }
        rest = after;
    }
    *ops = rest;
    Some(())
}
