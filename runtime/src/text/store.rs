//! Does at build time all that can be done to a line's text, for the table writer.

#![allow(missing_docs, reason = "public only for the compiler")]

use zerocopy::FromZeros;

use super::choice::category_case;
use super::finisher::Finisher;
use super::marked::{MarkedString, MarkedText};
use super::nfc;
use super::parser::{Options, Parsed};
use super::plural::{Category, Counting, Plurals};
use super::problem::{MarkupError, TextProblem};
use super::template::{Op, OpKind, TemplateRef, take};
use crate::span::{Span, narrow};
use crate::table::records::{NONE, TextKind, TextRecord};

/// Reads lines in one locale. The buffers are reused.
pub struct TextCompiler {
    locale: String,
    parsed: Parsed,
    normalized: String,
    finisher: Finisher,
    finished: MarkedString,
    problems: Vec<TextProblem>,
    plurals: Plurals,
}

/// A line's text, parsed.
pub struct CompiledText<'a>(&'a mut TextCompiler);

impl TextCompiler {
    pub fn new(locale: &str) -> Self {
        Self {
            locale: locale.to_owned(),
            parsed: Parsed::default(),
            normalized: String::new(),
            finisher: Finisher::default(),
            finished: MarkedString::default(),
            problems: Vec::new(),
            plurals: Plurals::default(),
        }
    }

    /// With `wide_colon`, `：` also marks the speaker.
    pub fn compile(&mut self, source: &str, wide_colon: bool) -> CompiledText<'_> {
        let source = nfc::normalized(source, &mut self.normalized);
        self.parsed.parse(source, Options { wide_colon, processors: None });
        CompiledText(self)
    }
}

impl CompiledText<'_> {
    /// The ranges are of the source in NFC.
    pub fn errors(&self) -> &[MarkupError] {
        if self.is_unparsed() { &[] } else { &self.0.parsed.errors }
    }

    pub fn has_speaker(&self) -> bool {
        self.0.parsed.has_speaker
    }

    /// The number of each placeholder, in order and with repeats.
    pub fn placeholders(&self) -> impl Iterator<Item = u32> {
        self.0.parsed.placeholders.iter().map(|placeholder| placeholder.slot)
    }

    /// The plural categories that the language needs and a `plural` or `ordinal` here lacks.
    pub fn missing_categories(&mut self) -> Vec<&'static str> {
        let TextCompiler { parsed, plurals, locale, .. } = &mut *self.0;
        let mut missing = Vec::new();
        let mut ops = parsed.template().ops;
        while let Some(op) = ops.split_off_first() {
            let counting = match op.kind() {
                Some(OpKind::Plural) => Counting::Cardinal,
                Some(OpKind::Ordinal) => Counting::Ordinal,
                _ => continue,
            };
            let cases =
                take(&mut ops, op.first()).and(take(&mut ops, op.second())).unwrap_or_default();
            let needed = plurals.rules(locale, counting).likely_categories();
            missing.extend(needed.filter(|&category| category_case(cases, category).is_none()));
        }
        Category::ALL.into_iter().filter(|it| missing.contains(it)).map(Category::name).collect()
    }

    /// The text for an actor, who has no values: a placeholder stays as it is, and a choice shows
    /// all of its cases, as in `(a gull / {0} gulls)`.
    pub fn outline(&mut self) -> MarkedText<'_> {
        let TextCompiler { locale, parsed, finisher, finished, problems, .. } = &mut *self.0;
        let mut template = parsed.template();
        let has_cases = template.ops.iter().any(is_case);
        let spelt_out = has_cases.then(|| spell_out_cases(template));
        if let Some((strings, ops)) = &spelt_out {
            template = TemplateRef { strings, ops, ..template };
        }
        problems.clear();
        finisher.render(template, &[], locale, finished, problems);
        finished.as_text()
    }

    /// Appends the text to a locale's sections, and returns its record.
    pub fn store(&mut self, strings: &mut String, markup: &mut Vec<u8>) -> TextRecord {
        let mut record = TextRecord::new_zeroed();
        record.speaker_gap = self.has_speaker().into();
        if self.is_unparsed() {
            record.kind = TextKind::Unparsed as u8;
            return record;
        }
        record.markup = narrow(markup.len());
        if let Some((name, gap)) = self.finish() {
            let TextCompiler { finished, normalized: spare, .. } = &mut *self.0;
            record.text = Span::append(strings, &finished.text);
            (record.speaker_name, record.speaker_gap) = (name.into(), gap);
            record.kind = TextKind::Finished as u8;
            if finished.attributes.is_empty() {
                record.markup = NONE.into();
            } else {
                finished.encode_records(spare, markup);
            }
        } else {
            let start = strings.len();
            if let Some((name, gap)) = self.0.parsed.template().encode(strings, markup) {
                (record.speaker_name, record.speaker_gap) = (name.into(), gap);
            }
            (record.kind, record.text) =
                (TextKind::Template as u8, Span::new(start..strings.len()));
        }
        record
    }

    /// Renders a line that has no values, and returns its speaker as a record holds it. A line with
    /// a problem stays a template, so that the game hears of the problem too.
    fn finish(&mut self) -> Option<(u16, u8)> {
        let TextCompiler { locale, parsed, finisher, finished, problems, .. } = &mut *self.0;
        if !parsed.placeholders.is_empty() {
            return None;
        }
        problems.clear();
        finisher.render(parsed.template(), &[], locale, finished, problems)?;
        let speaker = Some(finished.speaker).filter(|_| problems.is_empty())?;
        Some((speaker.name.try_into().ok()?, (speaker.end - speaker.name).try_into().ok()?))
    }

    fn is_unparsed(&self) -> bool {
        self.0.parsed.first_name_placeholder().is_some()
    }
}

fn is_case(op: &Op) -> bool {
    matches!(op.kind(), Some(OpKind::Case | OpKind::Category))
}

fn spell_out_cases(TemplateRef { strings, mut ops, .. }: TemplateRef<'_>) -> (String, Vec<Op>) {
    let (mut strings, mut out) = (strings.to_owned(), Vec::new());
    let [open, between, close] =
        ["(", " / ", ")"].map(|text| Op::text(OpKind::Text, Span::append(&mut strings, text)));
    while let Some(op) = ops.split_off_first() {
        if !matches!(op.kind(), Some(OpKind::Select | OpKind::Plural | OpKind::Ordinal)) {
            out.push(*op);
            continue;
        }
        let [value, cases] = [op.first(), op.second()].map(|it| take(&mut ops, it).unwrap_or(&[]));
        out.push(open);
        for part in cases.iter().skip(1) {
            match part.kind() {
                _ if is_case(part) => out.push(between),
                Some(OpKind::Chosen) => out.extend(value),
                _ => out.push(*part),
            }
        }
        out.push(close);
    }
    (strings, out)
}
