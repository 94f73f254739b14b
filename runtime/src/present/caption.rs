//! Lines that are captioned.

use std::time::Duration;

use super::line::KeptLine;
use super::{Pace, Presenter, Progress, Stage, seconds};
use crate::{LocalizedDelivery, LocalizedLine};

/// When a line's caption is up, counted from the start of the line.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    opens: Duration,
    /// `None` is when the line ends.
    closes: Option<Duration>,
}

impl Window {
    pub fn of(line: LocalizedLine<'_>) -> Option<Self> {
        let timing = captioned(line)?.timing();
        let (opens, length) = (seconds(timing.start_seconds), seconds(timing.duration_seconds));
        Some(Self { opens, closes: (!length.is_zero()).then(|| opens.saturating_add(length)) })
    }

    /// The soonest that the line can end without cutting the caption short.
    pub fn needs(self) -> Duration {
        self.closes.unwrap_or(self.opens)
    }
}

fn captioned(line: LocalizedLine<'_>) -> Option<LocalizedDelivery<'_>> {
    line.delivery().filter(|delivery| delivery.mode().has_caption())
}

/// Shows and hides the caption of each line that has one, by its timing for the current locale.
/// The game draws [`caption`](Self::caption) each frame.
///
/// It holds the line until the caption comes down. A caption with no duration stays until the next
/// line is asked for, by the player or by a voice-over that has ended.
#[derive(Default)]
pub struct CaptionPresenter {
    caption: KeptLine,
    window: Window,
    clock: Duration,
}

impl CaptionPresenter {
    /// The caption, while it is up.
    pub fn caption(&self) -> Option<LocalizedLine<'_>> {
        self.caption.get().filter(|_| self.clock >= self.window.opens && !self.is_over())
    }

    fn is_over(&self) -> bool {
        self.window.closes.is_some_and(|closes| self.clock >= closes)
    }
}

impl Presenter for CaptionPresenter {
    fn line_started(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) {
        self.clock = Duration::ZERO;
        self.line_changed(line, stage);
    }

    fn line_changed(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        self.caption.set(captioned(line).map(|delivery| delivery.caption()));
        self.window = Window::of(line).unwrap_or_default();
    }

    fn update_line(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        self.clock = self.clock.saturating_add(stage.elapsed());
        Progress::finished_if(
            captioned(line).is_none() || self.is_over() || stage.pace() == Pace::NextLine,
        )
    }

    fn line_ended(&mut self, _: &mut Stage<'_>) {
        self.caption.set(None);
    }
}
