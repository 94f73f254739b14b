//! Renders `select`, `plural` and `ordinal`.

use super::attribute::{PropertyValue, same_ignoring_case};
use super::expand::Filler;
use super::plural::{Category, Counting};
use super::problem::TextProblem;
use super::render::{Renderer, write_parts};
use super::template::{Op, OpKind};

impl Renderer<'_> {
    #[inline(always)]
    pub(super) fn choose(&mut self, kind: OpKind, mut value: &[Op], cases: &[Op]) -> Option<()> {
        let Self { strings, fillers, scratch, problems, .. } = self;
        let number = match value {
            [op] if kind != OpKind::Select && op.is(OpKind::Value) => fillers.get(op.first()),
            _ => None,
        };
        let mut chosen = match number {
            Some(number @ Filler::Number(_)) => number,
            _ => {
                scratch.clear();
                write_parts(&mut value, strings, *fillers, None, scratch, problems)?;
                Filler::Text(scratch)
            }
        };

        let case = match chosen {
            Filler::Text(text) if kind == OpKind::Select => {
                named_case(cases, strings, text).or_else(|| named_case(cases, strings, "other"))
            }
            _ => {
                let counting =
                    if kind == OpKind::Ordinal { Counting::Ordinal } else { Counting::Cardinal };
                let rules = self.plurals.rules(self.locale, counting);
                let category = match count_of(chosen) {
                    Count::Whole(whole) => rules.of_whole(whole.unsigned_abs()),
                    Count::Other(number) => {
                        chosen = Filler::Number(number);
                        rules.of_number(number, &mut self.out.text)
                    }
                    Count::NotANumber(text) => {
                        problems.push(TextProblem::NotANumber(text.to_owned()));
                        Category::Other
                    }
                };
                category_case(cases, category).or_else(|| category_case(cases, Category::Other))
            }
        };

        let text = &mut self.out.text;
        let Some(mut parts) = case else {
            let start = text.len();
            chosen.write_to(text);
            problems.push(TextProblem::MissingCase(text.get(start..)?.to_owned()));
            return Some(());
        };
        write_parts(&mut parts, strings, *fillers, Some(chosen), text, problems)
    }
}

enum Count<'a> {
    /// Read from digits, which may be more than an `f32` holds.
    Whole(i32),
    Other(f32),
    NotANumber(&'a str),
}

#[inline]
fn count_of(filler: Filler<'_>) -> Count<'_> {
    match filler {
        Filler::Number(number) => Count::Other(number),
        Filler::Text(text) => match PropertyValue::from_bare(text) {
            PropertyValue::Integer(whole) => Count::Whole(whole),
            PropertyValue::Float(number) => Count::Other(number),
            _ => Count::NotANumber(text),
        },
    }
}

#[inline]
fn case_where(cases: &[Op], kind: OpKind, matches: impl Fn(&Op) -> bool) -> Option<&[Op]> {
    cases.get(cases.iter().position(|op| op.is(kind) && matches(op))? + 1..)
}

fn named_case<'a>(cases: &'a [Op], strings: &str, name: &str) -> Option<&'a [Op]> {
    case_where(cases, OpKind::Case, |op| same_ignoring_case(op.operands.of(strings), name))
}

#[inline]
pub(super) fn category_case(cases: &[Op], category: Category) -> Option<&[Op]> {
    case_where(cases, OpKind::Category, |op| op.first() == category as u32)
}
