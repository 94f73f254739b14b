//! The sections that hold one locale's text.

use rayon::prelude::*;
use yarnspool_runtime::internal::{
    CompiledText, SectionKind, ShadowRecord, SourceRecord, Span, TextCompiler, TextKind,
    TextRecord, narrow,
};
use yarnspool_runtime::{MarkupError, MarkupErrorKind};
use zerocopy::FromZeros;
use zerocopy::little_endian::U32;

use super::image::Sections;
use crate::check::Program;
use crate::report::{Code, Finding};
use crate::source::{self, Location};
use crate::syntax::{Line, Script};

/// The text of some neighbouring lines, with offsets and line indexes that count from its start.
#[derive(Default)]
pub(crate) struct TextPart {
    records: Vec<TextRecord>,
    strings: String,
    markup: Vec<u8>,
    sources: Vec<SourceRecord>,
    source_strings: String,
}

impl TextPart {
    /// Adds the next line. `source` is what `text` was compiled from.
    pub fn push(&mut self, source: &str, text: &mut CompiledText<'_>) {
        let record = text.store(&mut self.strings, &mut self.markup);
        if self.strings[record.text.range()] != *source {
            let line = (self.records.len() as u32).into();
            self.sources
                .push(SourceRecord { line, text: Span::append(&mut self.source_strings, source) });
        }
        self.records.push(record);
    }

    /// Adds the next line, which is untranslated or a shadow.
    pub fn push_none(&mut self) {
        self.records.push(TextRecord::new_zeroed());
    }
}

/// Parts that together hold every line, in order. A locale with no parts translates nothing.
#[derive(Default)]
pub(crate) struct LocaleTexts(pub Vec<TextPart>);

impl LocaleTexts {
    pub(super) fn add_to(mut self, sections: &mut Sections, locale: u16, shadows: &[ShadowRecord]) {
        let first_lines = self.shift();
        let locate = |line: U32| {
            let part = first_lines
                .partition_point(|&first| first <= line.get() as usize)
                .checked_sub(1)?;
            Some((part, line.get() as usize - first_lines[part]))
        };
        for (to, from) in shadows.iter().filter_map(|it| locate(it.line).zip(locate(it.source))) {
            self.0[to.0].records[to.1] = self.0[from.0].records[from.1];
        }
        for part in self.0 {
            sections.push(SectionKind::Texts, locale, part.records);
            sections.push(SectionKind::TextStrings, locale, part.strings.into_bytes());
            sections.push(SectionKind::Markup, locale, part.markup);
            sections.push(SectionKind::Sources, locale, part.sources);
            sections.push(SectionKind::SourceStrings, locale, part.source_strings.into_bytes());
        }
    }

    /// Makes every offset count from the start of its whole section, and gives each part's first line.
    fn shift(&mut self) -> Vec<usize> {
        let (mut lines, mut strings, mut markup, mut source_strings) = (0, 0, 0, 0);
        let first_lines = self.0.iter_mut().map(|part| {
            for record in
                part.records.iter_mut().filter(|it| it.kind != TextKind::Untranslated as u8)
            {
                record.text = record.text.shifted(strings);
                // Saturating, so that `NONE` stays.
                record.markup = narrow(record.markup.get() as usize + markup);
            }
            for source in &mut part.sources {
                source.line += lines as u32;
                source.text = source.text.shifted(source_strings);
            }
            lines += part.records.len();
            strings += part.strings.len();
            markup += part.markup.len();
            source_strings += part.source_strings.len();
            lines - part.records.len()
        });
        first_lines.collect()
    }
}

/// Compiles the base language's text, and reports what is wrong with its markup.
pub(crate) fn base_texts(
    program: &Program<'_>,
    locale: &str,
    findings: &mut Vec<Finding>,
) -> LocaleTexts {
    let scripts = program.scripts.par_iter().zip(&program.lines.by_script);
    let compiled = scripts.map_init(
        || TextCompiler::new(locale),
        |compiler, (script, infos)| {
            let (mut part, mut findings) = (TextPart::default(), Vec::new());
            part.records.reserve_exact(script.lines.len());
            part.strings.reserve(script.lines.iter().map(|line| line.text.range().len()).sum());
            for (line, info) in script.lines.iter().zip(infos) {
                if info.shadow_source.is_some() {
                    part.push_none();
                    continue;
                }
                let source = script.table_text(line);
                let mut text = compiler.compile(&source, false);
                findings.extend(
                    text.errors()
                        .iter()
                        .map(|it| broken_markup(it, place_in_line(script, line, &source, it))),
                );
                findings.extend(missing_categories(&mut text, locale, script.at(line.text)));
                part.push(&source, &mut text);
            }
            (part, findings)
        },
    );
    let (mut parts, found): (Vec<_>, Vec<_>) = compiled.unzip();
    findings.extend(found.into_iter().flatten());
    parts.extend(super::delivery::base_texts(program, locale, findings));
    LocaleTexts(parts)
}

/// Finds a piece of the stored text in the script, where values and escapes have other lengths.
fn place_in_line(script: &Script<'_>, line: &Line, stored: &str, error: &MarkupError) -> Location {
    let written = script.slice(line.text);
    let found = stored.get(error.range.clone()).and_then(|piece| {
        let piece = piece.split('{').next().filter(|it| !it.is_empty())?;
        let earlier = stored[..error.range.start].matches(piece).count();
        written.matches(piece).nth(earlier)
    });
    script.at(found.map_or(line.text, |it| source::Span::of_slice(it, script.text)))
}

pub(crate) fn broken_markup(error: &MarkupError, location: Location) -> Finding {
    let help = match error.kind {
        MarkupErrorKind::Unclosed => {
            "Close it with `[/name]`, or end it with `/]`. To show brackets, write `\\[` and `\\]`."
        }
        MarkupErrorKind::NotOpen => {
            "Open the tag earlier in the line, spelt the same, or remove this."
        }
        MarkupErrorKind::ChoiceWithoutValue | MarkupErrorKind::ChoiceWithContents => {
            "Write it like `[plural value={$count} one=\"a gull\" other=\"% gulls\"/]`."
        }
        _ => {
            "A tag looks like `[wave size=2 tint=\"deep blue\"]`. To show brackets, write `\\[` and `\\]`."
        }
    };
    Finding::new(
        Code::BrokenMarkup,
        "This line's markup cannot be read",
        location,
        error.kind.to_string(),
    )
    .help(help)
}

pub(crate) fn missing_categories(
    text: &mut CompiledText<'_>,
    locale: &str,
    location: Location,
) -> Option<Finding> {
    let missing = text.missing_categories();
    let example = missing.first()?;
    let message = format!("This plural lacks a form that `{locale}` needs");
    let finding = Finding::new(
        Code::MissingPluralCategory,
        message,
        location,
        format!("there is no `{}`", missing.join("` or `")),
    );
    Some(finding.help(format!("Add it to the tag, as in `{example}=\"% ...\"`.")))
}
