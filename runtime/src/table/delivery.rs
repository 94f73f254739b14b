//! How each line reaches the player: read, captioned or spoken.

use std::fmt;

use zerocopy::little_endian::U32;

use super::Table;
use super::error::{Damage, Part};
use super::line::Line;
use super::named::number_placeholders;
use super::records::{CultureTimingRecord, DeliveryRecord, DeliveryTextRecord, NONE, TimingRecord};
use crate::span::Span;
use crate::{Locale, Value};

/// Whether a line is read, captioned or spoken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DeliveryMode {
    /// Shown as text, in silence.
    WrittenOnly = 0,
    /// Shown as a timed caption, in silence.
    CaptionOnly = 1,
    /// Spoken, with nothing shown.
    VoiceOnly = 2,
    /// Spoken, with a timed caption.
    VoiceAndCaption = 3,
}

impl DeliveryMode {
    /// Every mode.
    pub const ALL: [Self; 4] =
        [Self::WrittenOnly, Self::CaptionOnly, Self::VoiceOnly, Self::VoiceAndCaption];

    /// The mode as a LineDelivery document spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::WrittenOnly => "WrittenOnly",
            Self::CaptionOnly => "CaptionOnly",
            Self::VoiceOnly => "VoiceOnly",
            Self::VoiceAndCaption => "VoiceAndCaption",
        }
    }

    /// Whether the written text is shown.
    pub fn is_written(self) -> bool {
        self == Self::WrittenOnly
    }

    /// Whether the caption is shown.
    pub fn has_caption(self) -> bool {
        matches!(self, Self::CaptionOnly | Self::VoiceAndCaption)
    }

    /// Whether the voice asset is played.
    pub fn has_voice(self) -> bool {
        matches!(self, Self::VoiceOnly | Self::VoiceAndCaption)
    }
}

impl fmt::Display for DeliveryMode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

/// When a caption is up. Both numbers are finite and not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    /// From the start of the line until the caption appears.
    pub start_seconds: f64,
    /// How long it stays, where 0 means until the line ends.
    pub duration_seconds: f64,
}

impl From<Timing> for TimingRecord {
    fn from(timing: Timing) -> Self {
        Self { start: timing.start_seconds.into(), duration: timing.duration_seconds.into() }
    }
}

impl TimingRecord {
    fn checked(self) -> Option<Timing> {
        let (start_seconds, duration_seconds) = (self.start.get(), self.duration.get());
        let is_sound =
            [start_seconds, duration_seconds].iter().all(|it| it.is_finite() && *it >= 0.0);
        is_sound.then_some(Timing { start_seconds, duration_seconds })
    }
}

/// All empty in a table without delivery data.
pub(crate) struct DeliverySections<'a> {
    /// By line: its row, or [`NONE`].
    pub(super) by_line: &'a [U32],
    pub(super) rows: &'a [DeliveryRecord],
    pub(super) texts: &'a [DeliveryTextRecord],
    pub(super) timings: &'a [CultureTimingRecord],
    pub(super) cultures: &'a [Span],
}

/// A line's row of the delivery table, read in place: everything about it but its finished texts.
#[derive(Clone, Copy)]
pub struct Delivery<'a> {
    table: &'a Table,
    record: &'a DeliveryRecord,
    mode: DeliveryMode,
}

impl<'a> Line<'a> {
    /// How the line is delivered, if the project says. A shadow line with no row has its source's.
    #[inline]
    pub fn delivery(self) -> Option<Delivery<'a>> {
        self.table.delivery_at(self.table.sections().delivery.by_line.get(self.index())?.get())
    }

    /// Those of `values` that are for the line's `{expressions}`, and not for its row's variables.
    pub(crate) fn own_values(self, values: &[Value]) -> &[Value] {
        let own = self.delivery().and_then(|it| values.get(..it.record.own_values.get() as usize));
        own.unwrap_or(values)
    }

    /// For a written or caption text, the row that it belongs to.
    pub(crate) fn overriding(self) -> Option<Delivery<'a>> {
        self.table.delivery_at(self.table.delivery_text_record(self.index)?.row.get())
    }
}

impl<'a> Delivery<'a> {
    /// Whether the line is read, captioned or spoken.
    pub fn mode(self) -> DeliveryMode {
        self.mode
    }

    /// The path of the clip to play, as in an `#audio:` tag. `None` in the two silent modes.
    pub fn voice_asset(self) -> Option<&'a str> {
        Some(self.string(self.record.voice_asset)).filter(|path| !path.is_empty())
    }

    /// The caption's timing in a locale that has none of its own.
    pub fn default_timing(self) -> Timing {
        self.record.timing.checked().unwrap_or_default()
    }

    /// The variables that the written text and caption show, with their `$`. A dialogue reads them
    /// itself; give a [`Localizer`](crate::Localizer) their values after the line's own.
    pub fn variables(self) -> impl Iterator<Item = &'a str> + Clone {
        self.table.sections().strings.words(self.record.variables)
    }

    /// Puts `text` in `out` with each `{name}` as the number of that variable's value.
    pub(crate) fn number_placeholders(self, text: &str, out: &mut String) {
        number_placeholders(text, out, |name| {
            let position = self.variables().position(|it| it.strip_prefix('$') == Some(name))?;
            Some(self.record.own_values.get() as usize + position)
        });
    }

    /// The written text and the caption, where they are not the line's own.
    pub(crate) fn overrides(self) -> [Option<Line<'a>>; 2] {
        [self.record.written, self.record.caption].map(|it| self.table.delivery_text_at(it.get()))
    }

    /// The timing of the first of `cultures` that has one, which come from [`Table::cultures_for`].
    pub(crate) fn timing_among(self, cultures: &[usize]) -> Timing {
        let own = self.culture_timings().unwrap_or_default();
        let of = |&culture| own.iter().find(|it| it.culture.get() as usize == culture);
        cultures
            .iter()
            .find_map(of)
            .and_then(|it| it.timing.checked())
            .unwrap_or(self.default_timing())
    }

    fn culture_timings(self) -> Option<&'a [CultureTimingRecord]> {
        self.table.sections().delivery.timings.get(self.record.culture_timings.range())
    }

    fn string(self, span: Span) -> &'a str {
        self.table.sections().strings.get_or_empty(span)
    }

    fn is_sound(self) -> bool {
        let sections = self.table.sections();
        let DeliveryRecord { voice_asset, variables, written, caption, timing, .. } = *self.record;
        let is_text = |it: U32| it.get() == NONE || self.table.delivery_text_at(it.get()).is_some();
        let is_timing = |it: &CultureTimingRecord| {
            (it.culture.get() as usize) < sections.delivery.cultures.len()
                && it.timing.checked().is_some()
        };
        [voice_asset, variables].iter().all(|&span| sections.strings.get(span).is_ok())
            && is_text(written)
            && is_text(caption)
            && timing.checked().is_some()
            && self.culture_timings().is_some_and(|timings| timings.iter().all(is_timing))
    }
}

impl Table {
    #[inline]
    fn delivery_at(&self, row: u32) -> Option<Delivery<'_>> {
        let record = self.sections().delivery.rows.get(row as usize)?;
        let mode = *DeliveryMode::ALL.get(usize::from(record.mode))?;
        Some(Delivery { table: self, record, mode })
    }

    fn delivery_text_record(&self, index: u32) -> Option<&DeliveryTextRecord> {
        let sections = self.sections();
        sections.delivery.texts.get((index as usize).checked_sub(sections.lines.records.len())?)
    }

    /// A written or caption text. These count on from the last line, and pass for lines whose ID
    /// is their translation key, so that every provider serves them unawares.
    pub(crate) fn delivery_text_at(&self, index: u32) -> Option<Line<'_>> {
        Some(Line { table: self, index, record: &self.delivery_text_record(index)?.line })
    }

    /// The cultures with timings that can stand in for `locale`, nearest first.
    pub(crate) fn cultures_for(&self, locale: &Locale) -> Vec<usize> {
        let cultures: Vec<_> = self.cultures().map(Locale::parse_or_unknown).collect();
        if cultures.is_empty() { Vec::new() } else { locale.nearest(&cultures) }
    }

    fn cultures(&self) -> impl Iterator<Item = &str> {
        let sections = self.sections();
        sections.delivery.cultures.iter().map(|&span| sections.strings.get_or_empty(span))
    }

    pub(super) fn verify_delivery(&self) -> Result<(), Damage> {
        let sections = self.sections();
        let DeliverySections { by_line, rows, texts, .. } = sections.delivery;
        let lines = sections.lines.records.len();
        let has_base_text = |index| self.text_at(0, index).is_some();
        let is_text = |text: Line<'_>| {
            !text.id().is_empty() && text.overriding().is_some() && has_base_text(text.index)
        };
        let is_sound = (by_line.is_empty() || by_line.len() == lines)
            && by_line.iter().all(|row| row.get() == NONE || (row.get() as usize) < rows.len())
            && (0..rows.len())
                .all(|row| self.delivery_at(row as u32).is_some_and(Delivery::is_sound))
            && (lines..lines + texts.len())
                .all(|it| self.delivery_text_at(it as u32).is_some_and(is_text))
            && self.cultures().all(|code| Locale::parse(code).is_ok());
        if is_sound { Ok(()) } else { Err(Part::Delivery.damaged()) }
    }
}

impl fmt::Debug for Delivery<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Delivery").field(&self.mode).field(&self.voice_asset()).finish()
    }
}
