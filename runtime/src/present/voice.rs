//! Lines that are spoken.

use std::time::Duration;

use super::caption::Window;
use super::{Pace, Presenter, ProblemKind, Progress, Stage};
use crate::{Asset, AssetKind, AssetStatus, LocalizedLine, Node};

/// Why an [`AudioOutput`] cannot play a clip.
pub type AudioError = Box<dyn std::error::Error + Send + Sync>;

/// Plays one clip at a time for a [`VoiceOverPresenter`]. No method may wait.
pub trait AudioOutput: Send + Sync + 'static {
    /// Starts `clip`.
    ///
    /// # Errors
    /// If it cannot be played. That is reported, and the line goes on without it.
    fn play(&mut self, clip: &Asset) -> Result<(), AudioError>;

    /// Whether the clip is still playing. Called once a frame, with the time since the last, for
    /// an output that has no clock of its own.
    fn is_playing(&mut self, elapsed: Duration) -> bool;

    /// Scales the game's own volume by `gain`, which is 1 except during a fade.
    fn set_gain(&mut self, gain: f32);

    /// Cuts the clip off.
    fn stop(&mut self);
}

/// How a [`VoiceOverPresenter`] paces a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VoiceSettings {
    /// From the start of the line to the start of its clip. None by default.
    pub wait_before: Duration,
    /// From the end of the clip to the end of the line. None by default.
    pub wait_after: Duration,
    /// How long a clip takes to fade out when the next line is asked for. 50 ms by default.
    pub fade: Duration,
    /// Whether to ask for the next line when the clip, the wait and any caption are over. On by
    /// default. A line with no clip is left to the other presenters.
    pub auto_advance: bool,
}

impl Default for VoiceSettings {
    fn default() -> Self {
        Self {
            wait_before: Duration::ZERO,
            wait_after: Duration::ZERO,
            fade: Duration::from_millis(50),
            auto_advance: true,
        }
    }
}

/// Loads the sounds of each node ahead, and plays each line's. Hurrying up does not affect it.
pub struct VoiceOverPresenter<O> {
    /// Where the clips go.
    pub output: O,
    /// These can be changed at any time.
    pub settings: VoiceSettings,
    phase: Phase,
    /// Since the line started.
    clock: Duration,
}

#[derive(Clone, Copy)]
enum Phase {
    Silent,
    /// For the clip to load, and for the wait before it.
    Waiting,
    Playing,
    Fading {
        since: Duration,
    },
    Resting {
        since: Duration,
    },
}

impl<O: AudioOutput> VoiceOverPresenter<O> {
    /// A presenter with the default settings.
    pub fn new(output: O) -> Self {
        Self::with_settings(output, VoiceSettings::default())
    }

    /// A presenter with these settings.
    pub fn with_settings(output: O, settings: VoiceSettings) -> Self {
        Self { output, settings, phase: Phase::Silent, clock: Duration::ZERO }
    }

    fn wait(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Phase {
        let clip = match stage.asset(line.line(), AssetKind::SOUND) {
            AssetStatus::None | AssetStatus::Failed(_) => return Phase::Silent,
            AssetStatus::Ready(clip) if self.clock >= self.settings.wait_before => clip,
            AssetStatus::Ready(_) | AssetStatus::Loading => return Phase::Waiting,
        };
        let Err(cause) = self.output.play(&clip) else { return Phase::Playing };
        stage.report(line.line(), ProblemKind::Audio { path: clip.path().to_owned(), cause });
        Phase::Silent
    }

    fn fade(&mut self, since: Duration) -> Phase {
        let left = self.settings.fade.saturating_sub(self.clock - since);
        if left.is_zero() {
            self.silence();
            return Phase::Silent;
        }
        self.output.set_gain(left.div_duration_f32(self.settings.fade));
        Phase::Fading { since }
    }

    fn rest(&self, since: Duration, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Phase {
        let VoiceSettings { wait_after, auto_advance, .. } = self.settings;
        let caption = Window::of(line).filter(|_| auto_advance).map(Window::needs);
        if self.clock - since < wait_after || caption.is_some_and(|end| self.clock < end) {
            return Phase::Resting { since };
        }
        if auto_advance {
            stage.next_line();
        }
        Phase::Silent
    }

    fn silence(&mut self) {
        self.output.stop();
        self.output.set_gain(1.0);
    }
}

impl<O: AudioOutput> Presenter for VoiceOverPresenter<O> {
    fn prepare(&mut self, node: Node<'_>, stage: &mut Stage<'_>) {
        stage.prepare_assets(node, AssetKind::SOUND);
    }

    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        // A game's own asset provider may know nothing of modes.
        let is_spoken = line.delivery().is_none_or(|delivery| delivery.mode().has_voice());
        self.phase = if is_spoken { Phase::Waiting } else { Phase::Silent };
        self.clock = Duration::ZERO;
    }

    fn update_line(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        self.clock = self.clock.saturating_add(stage.elapsed());
        self.phase = match (self.phase, stage.pace()) {
            (Phase::Playing, Pace::NextLine) => self.fade(self.clock),
            (Phase::Fading { since }, _) => self.fade(since),
            (Phase::Silent, _) | (_, Pace::NextLine) => Phase::Silent,
            (Phase::Waiting, _) => self.wait(line, stage),
            (Phase::Playing, _) if self.output.is_playing(stage.elapsed()) => Phase::Playing,
            (Phase::Playing, _) => self.rest(self.clock, line, stage),
            (Phase::Resting { since }, _) => self.rest(since, line, stage),
        };
        Progress::finished_if(matches!(self.phase, Phase::Silent))
    }

    fn line_ended(&mut self, _: &mut Stage<'_>) {
        if matches!(self.phase, Phase::Playing | Phase::Fading { .. }) {
            self.silence();
        }
        self.phase = Phase::Silent;
    }
}
