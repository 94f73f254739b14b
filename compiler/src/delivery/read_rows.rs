//! Reads rows, and checks all that can be checked without their project.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use yarnspool_runtime::internal::{TextCompiler, number_placeholders};
use yarnspool_runtime::{DeliveryMode, Locale, Timing, limits};

use super::json::{self, Field, Reader};
use super::row::{ARGUMENT_TYPES, Override, Row, TextRole, field, type_name};
use crate::parallel;
use crate::source::Span;

/// Enough rows that handing them to a thread is worth it.
const BATCH: usize = 512;

/// A row, and where in its file it is.
#[derive(Clone)]
pub(super) struct Placed {
    pub row: Row,
    pub span: Span,
}

impl Placed {
    /// For a fault that is found later: a reader that names this row, and one of its fields.
    pub fn field<'a>(&'a self, file: &Reader<'a>, name: &'static str) -> (Reader<'a>, Field<'a>) {
        let mut reader = file.fork();
        reader.row = Some(self.row.text_id.as_str().into());
        let whole = file.slice(self.span);
        let raw = json::members(whole).ok().and_then(|members| json::member(&members, name));
        (reader, Field::whole(whole).child(name, raw.unwrap_or(whole)))
    }
}

/// In order of `textId`. A row with faults is kept as far as it can be read, so that the checks
/// which follow find the rest of them.
pub(super) fn read_rows<'a>(file: &mut Reader<'a>, raw: &[&'a str]) -> Vec<Placed> {
    let batch = |raw: &[&'a str]| {
        let mut reader = RowReader::new(file.fork());
        let rows: Vec<_> = raw.iter().filter_map(|raw| reader.row(raw)).collect();
        (rows, reader.json.findings)
    };
    let batches: Vec<_> = parallel::run(|| raw.par_chunks(BATCH).map(batch).collect());
    let mut rows = Vec::with_capacity(raw.len());
    for (batch, findings) in batches {
        rows.extend(batch);
        file.findings.extend(findings);
    }
    // Rows are large, so they are moved once, after their keys are in order.
    if !rows.is_sorted_by_key(|it| &it.row.text_id) {
        rows.sort_by_cached_key(|it| it.row.text_id.clone());
    }
    let mut repeats = Vec::new();
    for same in rows.chunk_by(|a, b| a.row.text_id == b.row.text_id).filter(|it| it.len() > 1) {
        let (_, first) = same[0].field(file, field::TEXT_ID);
        for later in same[1..].iter().filter(|it| !it.row.text_id.is_empty()) {
            let (mut reader, field) = later.field(file, field::TEXT_ID);
            reader.repeat(field, first.raw, "is that of another row");
            repeats.append(&mut reader.findings);
        }
    }
    file.findings.extend(repeats);
    rows
}

struct RowReader<'a> {
    json: Reader<'a>,
    markup: TextCompiler,
    numbered: String,
}

impl<'a> RowReader<'a> {
    fn new(json: Reader<'a>) -> Self {
        Self { json, markup: TextCompiler::new("und"), numbered: String::new() }
    }

    fn row(&mut self, raw: &'a str) -> Option<Placed> {
        let whole = Field::whole(raw);
        self.json.row = None;
        let members = self.json.members(whole)?;
        self.json.row = json::member(&members, field::TEXT_ID).and_then(json::string);
        let [
            id,
            mode,
            written,
            written_arguments,
            caption,
            caption_arguments,
            voice,
            timing,
            cultures,
        ] = self.json.sort(whole, &members, field::ALL);

        let id = self.json.required(whole, field::TEXT_ID, id).and_then(|it| self.json.name(it));
        let mode = self.json.required(whole, field::MODE, mode);
        let mode = mode.and_then(|it| self.json.token(it, DeliveryMode::ALL, DeliveryMode::as_str));
        if let Some(mode) = mode.filter(|it| it.has_voice() && voice.is_none()) {
            let null = json::member(&members, field::VOICE_ASSET);
            self.json.fault(
                whole.child(field::VOICE_ASSET, null.unwrap_or(raw)),
                format_args!("is needed in the mode `{mode}`"),
                "Give the clip's path as in an `#audio:` tag, or use `CaptionOnly` until there is one.",
            );
        }
        let row = Row {
            text_id: id.unwrap_or_default().into(),
            mode: mode.unwrap_or(DeliveryMode::WrittenOnly),
            written: self.text(TextRole::Written, written, written_arguments),
            caption: self.text(TextRole::Caption, caption, caption_arguments),
            voice_asset: voice.and_then(|it| self.json.name(it)).map(Into::into),
            timing: timing.map(|it| self.timing(it)).unwrap_or_default(),
            culture_timings: self.culture_timings(cultures),
        };
        Some(Placed { row, span: self.json.span(raw) })
    }

    fn text(
        &mut self,
        role: TextRole,
        text: Option<Field<'a>>,
        list: Option<Field<'a>>,
    ) -> Override {
        let (mut declared, mut arguments) = (FxHashMap::default(), Vec::new());
        for argument in self.json.array(list) {
            let [name_field, of] = self.json.object(argument, ["name", "type"]);
            let of = of.and_then(|it| self.json.token(it, ARGUMENT_TYPES, type_name));
            let Some((field, name)) = name_field.and_then(|it| Some((it, self.json.name(it)?)))
            else {
                continue;
            };
            match declared.insert(name.clone(), field.raw) {
                Some(first) => self.json.repeat(field, first, format_args!("repeats `{name}`")),
                None => arguments.extend(of.map(|of| (name.into(), of))),
            }
        }
        let Some((field, text)) = text.and_then(|it| Some((it, self.json.string(it)?))) else {
            return Override { text: String::new(), arguments };
        };
        if text.len() > limits::STRING_BYTES {
            let problem = format!("is past the limit of {} MiB", limits::STRING_BYTES >> 20);
            self.json.fault(field, problem, "Shorten it.");
            return Override { text: String::new(), arguments };
        }
        let [_, list_name] = role.fields();
        number_placeholders(&text, &mut self.numbered, |name| {
            if !declared.contains_key(name) {
                let help = match name.strip_prefix('$') {
                    Some(bare) => format!("Write `{{{bare}}}`, without the `$`."),
                    None => format!("Add it to `{list_name}`, or write `\\{{{name}\\}}` for text."),
                };
                self.json.fault(
                    field,
                    format_args!("shows `{{{name}}}`, which is not declared"),
                    help,
                );
            }
            Some(0)
        });
        if self.numbered.contains('[') {
            for error in self.markup.compile(&self.numbered, false).errors() {
                let problem = format_args!("has markup that cannot be read: {}", error.kind);
                self.json.fault(field, problem, "To show brackets, write `\\[` and `\\]`.");
            }
        }
        Override { text: text.into_owned(), arguments }
    }

    fn timing(&mut self, field: Field<'a>) -> Timing {
        let [start_seconds, duration_seconds] = (self.json)
            .object(field, ["startSeconds", "durationSeconds"])
            .map(|it| it.and_then(|it| self.seconds(it)).unwrap_or_default());
        Timing { start_seconds, duration_seconds }
    }

    fn seconds(&mut self, field: Field<'a>) -> Option<f64> {
        let problem = match self.json.number(field)? {
            seconds if seconds < 0.0 => "is negative",
            seconds if !seconds.is_finite() => "is not finite",
            // So that -0 is written as 0.
            seconds => return Some(seconds.abs()),
        };
        self.json.fault(field, problem, "Give a number of seconds, from 0 up.");
        None
    }

    fn culture_timings(&mut self, list: Option<Field<'a>>) -> Vec<(SmolStr, Timing)> {
        let mut seen = FxHashMap::default();
        let timings = self.json.array(list).into_iter().filter_map(|entry| {
            let [culture, timing] = self.json.object(entry, ["culture", "timing"]);
            let timing = timing.map(|it| self.timing(it));
            let (field, code) = (culture?, self.json.string(culture?)?);
            match Locale::parse(&code) {
                Err(error) => {
                    self.json.fault(field, format_args!("is wrong: {error}"), "Use BCP 47.")
                }
                Ok(locale) => {
                    if let Some(first) = seen.insert(locale.clone(), field.raw) {
                        self.json.repeat(field, first, format_args!("repeats `{locale}`"));
                    }
                }
            }
            Some((code.into(), timing?))
        });
        timings.collect()
    }
}
