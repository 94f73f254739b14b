//! The sections that hold delivery rows, and their texts in the base language.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use yarnspool_runtime::Locale;
use yarnspool_runtime::internal::{
    CultureTimingRecord, DeliveryRecord, DeliveryTextRecord, LineRecord, NONE, SectionKind, Span,
    TextCompiler, narrow, number_placeholders, push_words,
};
use zerocopy::little_endian::U32;

use super::image::Sections;
use super::texts::{TextPart, missing_categories};
use crate::check::Program;
use crate::report::Finding;

/// How many texts one thread takes at a time. It is fixed because it shows in the table's bytes.
const BATCH: usize = 2048;

#[derive(Default)]
pub(super) struct DeliveryRecords {
    by_line: Vec<U32>,
    rows: Vec<DeliveryRecord>,
    texts: Vec<DeliveryTextRecord>,
    timings: Vec<CultureTimingRecord>,
    cultures: Vec<Span>,
}

impl DeliveryRecords {
    /// Their spans are in `strings`.
    pub fn new(program: &Program<'_>, strings: &mut String) -> Self {
        let linked = &program.delivery;
        let by_line = linked.by_line.iter().map(|&row| row.into()).collect();
        let mut records = Self { by_line, ..Self::default() };
        let (mut spellings, mut cultures) = (FxHashMap::default(), FxHashMap::default());
        for row in &linked.rows {
            let [written, caption] = row.texts().map(|text| {
                let Some(text) = text else { return NONE.into() };
                let index = narrow(records.by_line.len() + records.texts.len());
                let id = Span::append(strings, &linked.key(text));
                let line = LineRecord { id, tags: Span::default() };
                records.texts.push(DeliveryTextRecord { line, row: narrow(records.rows.len()) });
                index
            });
            let first_timing = records.timings.len();
            for (code, timing) in &row.row.culture_timings {
                let culture = *spellings.entry(code).or_insert_with(|| {
                    let locale =
                        Locale::parse(code).expect("cultures are checked as they are read");
                    *cultures.entry(locale).or_insert_with_key(|locale| {
                        records.cultures.push(Span::append(strings, locale.as_str()));
                        narrow(records.cultures.len() - 1)
                    })
                });
                records.timings.push(CultureTimingRecord { culture, timing: (*timing).into() });
            }
            let names = row
                .variables
                .iter()
                .map(|&(_, it)| program.types.variables[it as usize].name.as_str());
            records.rows.push(DeliveryRecord {
                mode: row.row.mode as u8,
                voice_asset: Span::append(strings, row.row.played_asset().unwrap_or_default()),
                written,
                caption,
                own_values: row.own_values.into(),
                variables: push_words(strings, names),
                timing: row.row.timing.into(),
                culture_timings: Span::new(first_timing..records.timings.len()),
            });
        }
        records
    }

    /// `strings` is how much of that section comes before the part that has ours.
    pub fn add_to(mut self, sections: &mut Sections, strings: usize) {
        let spans = (self.cultures.iter_mut())
            .chain(self.texts.iter_mut().map(|it| &mut it.line.id))
            .chain(self.rows.iter_mut().flat_map(|it| [&mut it.voice_asset, &mut it.variables]));
        spans.for_each(|span| *span = span.shifted(strings));
        sections.push(SectionKind::LineDeliveries, 0, self.by_line);
        sections.push(SectionKind::Deliveries, 0, self.rows);
        sections.push(SectionKind::DeliveryTexts, 0, self.texts);
        sections.push(SectionKind::CultureTimings, 0, self.timings);
        sections.push(SectionKind::Cultures, 0, self.cultures);
    }
}

/// The written and caption texts, which follow the lines. Their markup was checked as it was read.
pub(super) fn base_texts(
    program: &Program<'_>,
    locale: &str,
    findings: &mut Vec<Finding>,
) -> Vec<TextPart> {
    let texts: Vec<_> = program.delivery.texts().collect();
    let compiled = texts.par_chunks(BATCH).map(|batch| {
        let (mut compiler, mut numbered) = (TextCompiler::new(locale), String::new());
        let (mut part, mut findings) = (TextPart::default(), Vec::new());
        for text in batch {
            number_placeholders(text.base(), &mut numbered, |name| text.slot_of(name));
            let mut compiled = compiler.compile(&numbered, false);
            findings.extend(missing_categories(&mut compiled, locale, text.of.place));
            part.push(text.base(), &mut compiled);
        }
        (part, findings)
    });
    let (parts, found): (Vec<_>, Vec<_>) = compiled.unzip();
    findings.extend(found.into_iter().flatten());
    parts
}
