//! Lines that are read.

use std::time::Duration;

use super::typewriter::Typewriter;
use super::{Pace, Presenter, Progress, Stage, seconds};
use crate::{LocalizedLine, OwnedLine};

/// One line at a time, kept for the game to draw, in memory that is reused.
#[derive(Default)]
pub(super) struct KeptLine {
    line: Option<OwnedLine>,
    is_current: bool,
}

impl KeptLine {
    pub fn set(&mut self, line: Option<LocalizedLine<'_>>) {
        self.is_current = line.is_some();
        match (&mut self.line, line) {
            (Some(kept), Some(line)) => kept.set(line),
            (None, Some(line)) => self.line = Some(line.into_owned()),
            (_, None) => {}
        }
    }

    pub fn get(&self) -> Option<LocalizedLine<'_>> {
        self.line.as_ref().filter(|_| self.is_current).map(OwnedLine::get)
    }
}

/// Types each line out a grapheme at a time, stopping at `[pause=ms/]`, and holds it until the next
/// is asked for. The game draws [`line`](Self::line) and [`typed`](Self::typed) each frame.
///
/// Of lines with delivery data it shows only the written ones, in their written text.
pub struct LinePresenter {
    interval: Duration,
    auto_advance: Option<Duration>,
    line: KeptLine,
    typewriter: Typewriter,
    /// How far the typewriter has got.
    typing: Duration,
    /// How long the whole line has been up.
    reading: Duration,
}

/// Types 60 graphemes a second, and waits for the player.
impl Default for LinePresenter {
    fn default() -> Self {
        Self {
            interval: Duration::from_secs(1) / 60,
            auto_advance: None,
            line: KeptLine::default(),
            typewriter: Typewriter::default(),
            typing: Duration::ZERO,
            reading: Duration::ZERO,
        }
    }
}

impl LinePresenter {
    /// As [`set_speed`](Self::set_speed).
    #[must_use]
    pub fn with_speed(mut self, graphemes_per_second: f64) -> Self {
        self.set_speed(graphemes_per_second);
        self
    }

    /// Finishes by itself once the whole line has been up for `delay`.
    #[must_use]
    pub fn with_auto_advance(mut self, delay: Duration) -> Self {
        self.set_auto_advance(Some(delay));
        self
    }

    /// Changes the speed, from the next line. At zero or infinity only pauses take any time.
    pub fn set_speed(&mut self, graphemes_per_second: f64) {
        let is_typed = graphemes_per_second > 0.0;
        self.interval =
            if is_typed { seconds(graphemes_per_second.recip()) } else { Duration::ZERO };
    }

    /// Turns [auto-advance](Self::with_auto_advance) on or off.
    pub fn set_auto_advance(&mut self, delay: Option<Duration>) {
        self.auto_advance = delay;
    }

    /// The line on show, for its speaker, attributes and whole text.
    pub fn line(&self) -> Option<LocalizedLine<'_>> {
        self.line.get()
    }

    /// As much of the text after the speaker as has been typed.
    pub fn typed(&self) -> &str {
        let text = self.line().map_or("", |line| line.text_without_character());
        self.typewriter.cursor_at(self.typing).and_then(|end| text.get(..end)).unwrap_or(text)
    }

    /// How many graphemes of that the player sees, for an engine that lays out the whole of a rich
    /// text and reveals it by count.
    pub fn typed_graphemes(&self) -> usize {
        if self.line.is_current { self.typewriter.graphemes_at(self.typing) } else { 0 }
    }

    /// Whether a line is still being typed. If so a key usually hurries it up, and otherwise asks
    /// for the next.
    pub fn is_typing(&self) -> bool {
        self.line.is_current && self.typing < self.typewriter.length()
    }

    fn show(&mut self, line: LocalizedLine<'_>) {
        let written = match line.delivery() {
            Some(delivery) => delivery.mode().is_written().then(|| delivery.written()),
            None => Some(line),
        };
        self.line.set(written);
        if let Some(written) = written {
            self.typewriter.set(written.marked_text(), self.interval);
        }
    }
}

impl Presenter for LinePresenter {
    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        (self.typing, self.reading) = (Duration::ZERO, Duration::ZERO);
        self.show(line);
    }

    fn line_changed(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        let was_typing = self.is_typing();
        self.show(line);
        let length = self.typewriter.length();
        self.typing = if was_typing { self.typing.min(length) } else { length };
    }

    fn update_line(&mut self, _: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        let length = self.typewriter.length();
        let reached = self.typing.saturating_add(stage.elapsed());
        self.reading = self.reading.saturating_add(reached.saturating_sub(length));
        self.typing = if stage.pace() == Pace::Normal { reached.min(length) } else { length };

        let is_read = !self.is_typing() && self.auto_advance.is_some_and(|it| self.reading >= it);
        Progress::finished_if(is_read || !self.line.is_current || stage.pace() == Pace::NextLine)
    }

    fn line_ended(&mut self, _: &mut Stage<'_>) {
        self.line.set(None);
    }
}
