//! When each grapheme of a line appears.

use std::time::Duration;

use unicode_segmentation::UnicodeSegmentation;

use super::seconds;
use crate::{Attribute, MarkedText};

const PAUSE_TAG: &str = "pause";
/// For a `[pause/]` that gives no length.
const DEFAULT_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Typewriter {
    /// For each grapheme that the player sees: when it appears, and its first byte.
    strokes: Vec<(Duration, usize)>,
    /// Each pause's byte and length, last first.
    pauses: Vec<(usize, Duration)>,
    /// Includes a pause after the last grapheme.
    length: Duration,
}

impl Typewriter {
    /// Lays out the text after the speaker.
    pub fn set(&mut self, text: MarkedText<'_>, interval: Duration) {
        self.strokes.clear();
        self.length = Duration::ZERO;
        let pauses = text.attributes().filter(|it| it.name() == PAUSE_TAG);
        self.pauses.extend(pauses.map(|pause| (pause.range().start, length_of(pause))));
        self.pauses.sort_unstable_by(|left, right| right.cmp(left));

        let (all, spoken) = (text.as_str(), text.without_character());
        let start = all.len() - spoken.len();
        let mut from = start;
        for hidden in text.invisible_ranges().chain(std::iter::once(all.len()..all.len())) {
            let run = all.get(from..hidden.start).unwrap_or_default();
            for (offset, _) in run.grapheme_indices(true) {
                self.pause_up_to(from + offset);
                self.length = self.length.saturating_add(interval);
                self.strokes.push((self.length, from + offset - start));
            }
            from = from.max(hidden.end);
        }
        self.pause_up_to(usize::MAX);
    }

    fn pause_up_to(&mut self, byte: usize) {
        while let Some((_, pause)) = self.pauses.pop_if(|(at, _)| *at <= byte) {
            self.length = self.length.saturating_add(pause);
        }
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    pub fn graphemes_at(&self, time: Duration) -> usize {
        self.strokes.partition_point(|(appears, _)| *appears <= time)
    }

    /// Where what is still hidden starts, if anything is.
    pub fn cursor_at(&self, time: Duration) -> Option<usize> {
        self.strokes.get(self.graphemes_at(time)).map(|(_, byte)| *byte)
    }
}

fn length_of(pause: Attribute<'_>) -> Duration {
    let milliseconds = pause.property(PAUSE_TAG).and_then(|it| it.as_float());
    milliseconds.map_or(DEFAULT_PAUSE, |it| seconds(f64::from(it) / 1000.0))
}
