//! Checks a sheet's translations and compiles them for the table.

use std::collections::BTreeSet;

use rayon::prelude::*;
use yarnspool_runtime::internal::{CompiledText, TextCompiler, number_placeholders};

use super::entries::{Entries, Entry};
use super::sheet::Row;
use crate::delivery::LinkedText;
use crate::emit::{LocaleTexts, TextPart, broken_markup, missing_categories};
use crate::project::{Project, SheetFile};
use crate::report::{Code, Finding};
use crate::source::Location;

/// How many entries one thread takes at a time. It is fixed because it shows in the table's bytes.
pub(super) const BATCH: usize = 2048;

impl Project {
    pub(crate) fn translated_texts(
        &self,
        file: &SheetFile,
        entries: &Entries<'_>,
        findings: &mut Vec<Finding>,
    ) -> LocaleTexts {
        let read = file.text.clone().and_then(|_| self.read_sheet(file));
        let Ok(sheet) = read.map_err(|finding| findings.push(finding)) else {
            return LocaleTexts::default();
        };
        let matched = sheet.match_rows(entries, findings);
        let locale = self.config.locales[file.locale].locale.as_str();
        let first_slot = |batch: usize| match entries.list.get(batch * BATCH) {
            Some(_) if batch == 0 => 0,
            Some(entry) => entry.slot,
            None => entries.slots,
        };
        let batches = entries.list.par_chunks(BATCH).zip(matched.par_chunks(BATCH)).enumerate();
        let compiled = batches.map(|(batch, (list, matched))| {
            let (mut checker, mut part) = (Checker::new(locale), TextPart::default());
            let mut findings = Vec::new();
            let mut rows = list.iter().zip(matched).peekable();
            for slot in first_slot(batch)..first_slot(batch + 1) {
                let translated =
                    rows.next_if(|(entry, _)| entry.slot == slot).and_then(|(entry, row)| {
                        let row = &sheet.rows[(*row)? as usize];
                        Some((row, checker.playable(entry, row, &mut findings)?))
                    });
                match translated {
                    Some((row, mut text)) => part.push(&row.text, &mut text),
                    None => part.push_none(),
                }
            }
            (part, findings)
        });
        let (parts, found): (Vec<_>, Vec<_>) = compiled.unzip();
        findings.extend(found.into_iter().flatten());
        LocaleTexts(parts)
    }
}

/// Decides which of one locale's translations players get to see.
pub(super) struct Checker<'a> {
    locale: &'a str,
    compiler: TextCompiler,
    /// The placeholders of the translation at hand, sorted.
    used: Vec<u32>,
    /// The written or caption text at hand, with numbers for its names.
    numbered: String,
}

impl<'a> Checker<'a> {
    pub fn new(locale: &'a str) -> Self {
        Self {
            locale,
            compiler: TextCompiler::new(locale),
            used: Vec::new(),
            numbered: String::new(),
        }
    }

    /// The row's translation, unless it has none or is broken.
    pub fn playable(
        &mut self,
        entry: &Entry<'_>,
        row: &Row<'_>,
        findings: &mut Vec<Finding>,
    ) -> Option<CompiledText<'_>> {
        let place = row.place.filter(|_| row.is_translated())?;
        if row.has_lost_translation(&entry.text) {
            findings.push(lost_translation(entry, place));
            return None;
        }
        let wide_colon =
            row.text.contains('：') && self.compiler.compile(&entry.text, false).has_speaker();
        let names = entry.delivery.map(|base| Names::check(base, &row.text, &mut self.numbered));
        let source = if names.is_some() { &self.numbered } else { &*row.text };
        let mut text = self.compiler.compile(source, wide_colon);
        self.used.clear();
        self.used.extend(text.placeholders());
        self.used.sort_unstable();

        let known = findings.len();
        findings.extend(text.errors().iter().map(|error| broken_markup(error, place)));
        let (highest, named) = match &names {
            Some(names) => (names.values.checked_sub(1), names.unknown.clone()),
            None => {
                (self.used.last().copied(), named_placeholder(&row.text, entry).map(str::to_owned))
            }
        };
        let numbered = highest.filter(|&slot| slot >= entry.values);
        let unknown = numbered.map(|slot| format!("{{{slot}}}")).or(named);
        findings.extend(unknown.map(|it| unknown_placeholder(&it, entry, place)));
        if findings.len() > known {
            return None;
        }
        let dropped = (0..entry.values).filter(|slot| self.used.binary_search(slot).is_err());
        let mut dropped = dropped.map(|slot| format!("{{{slot}}}"));
        let dropped = dropped.find(|placeholder| entry.text.contains(placeholder));
        let dropped = dropped.or_else(|| names?.dropped);
        findings.extend(dropped.map(|it| dropped_placeholder(&it, entry, place)));
        findings.extend(missing_categories(&mut text, self.locale, place));
        Some(text)
    }
}

/// How the placeholders in a translation of a written or caption text compare with the base text's.
struct Names {
    /// How many of the line's own values it needs.
    values: u32,
    unknown: Option<String>,
    dropped: Option<String>,
}

impl Names {
    /// Also puts the translation in `numbered`, with numbers for its names.
    fn check(base: LinkedText<'_>, translation: &str, numbered: &mut String) -> Self {
        let (mut unused, mut unknown) = (BTreeSet::new(), None);
        number_placeholders(base.base(), numbered, |name| {
            unused.insert(name);
            None
        });
        let values = number_placeholders(translation, numbered, |name| {
            unused.remove(name);
            base.slot_of(name).or_else(|| {
                unknown.get_or_insert(name);
                None
            })
        });
        let braced = |name: &str| format!("{{{name}}}");
        Self { values, unknown: unknown.map(braced), dropped: unused.pop_first().map(braced) }
    }
}

/// The likes of `{$coins}` or `{name}`, which would be shown as they stand. Braces that the base
/// text has too are the writer's.
fn named_placeholder<'t>(text: &'t str, entry: &Entry<'_>) -> Option<&'t str> {
    let found = memchr::memchr_iter(b'{', text.as_bytes()).find_map(|start| {
        let name = text[start + 1..].strip_prefix('$').unwrap_or(&text[start + 1..]);
        let after = name.trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
        let is_named = name.starts_with(char::is_alphabetic) && after.starts_with('}');
        is_named.then(|| &text[start..=text.len() - after.len()])
    })?;
    let mut braces = entry.text.split('{').skip(1);
    braces.all(|after| after.starts_with(|it: char| it.is_ascii_digit())).then_some(found)
}

fn unknown_placeholder(placeholder: &str, entry: &Entry<'_>, place: Location) -> Finding {
    let message = format!("`{}` has no value for `{placeholder}`", entry.key);
    let help = match entry.values {
        _ if entry.delivery.is_some() => {
            format!("Use the placeholders of the base text, `{}`.", entry.text)
        }
        0 => "Remove it. The base text has no placeholders.".to_owned(),
        1 => "The only placeholder is `{0}`.".to_owned(),
        count => format!("The placeholders are `{{0}}` to `{{{}}}`.", count - 1),
    };
    Finding::new(Code::UnknownPlaceholder, message, place, "this translation is not used")
        .help(help)
}

pub(super) fn lost_translation(entry: &Entry<'_>, place: Location) -> Finding {
    let message = format!("A spreadsheet took the translation of `{}` for a formula", entry.key);
    Finding::new(Code::LostTranslation, message, place, "it saved this error instead, which is not used")
        .help("Format the cell as text and type it again, or translate in a workbook from `spool strings export`.")
}

fn dropped_placeholder(placeholder: &str, entry: &Entry<'_>, place: Location) -> Finding {
    let message = format!("The translation of `{}` leaves out `{placeholder}`", entry.key);
    Finding::new(Code::DroppedPlaceholder, message, place, "players will not see that value")
        .help(format!("The base text is `{}`.", entry.text))
}
