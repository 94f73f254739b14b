//! Stands in for speakers when the game is built without `rodio`.

use std::time::Duration;

use yarnspool_runtime::Asset;
use yarnspool_runtime::present::{AudioError, AudioOutput};

/// Nothing is decoded, so every clip is taken to be this long.
const CLIP_LENGTH: Duration = Duration::from_millis(1500);

pub struct Speakers {
    /// The clip, and how much of it is left.
    playing: Option<(Asset, Duration)>,
}

impl Speakers {
    pub fn open() -> crate::Result<Self> {
        Ok(Self { playing: None })
    }

    pub fn clip(&self) -> Option<&Asset> {
        self.playing.as_ref().map(|(clip, _)| clip)
    }
}

impl AudioOutput for Speakers {
    fn play(&mut self, clip: &Asset) -> Result<(), AudioError> {
        self.playing = Some((clip.clone(), CLIP_LENGTH));
        Ok(())
    }

    fn is_playing(&mut self, elapsed: Duration) -> bool {
        self.playing =
            self.playing.take().and_then(|(clip, left)| Some((clip, left.checked_sub(elapsed)?)));
        self.playing.is_some()
    }

    fn set_gain(&mut self, _: f32) {}

    fn stop(&mut self) {
        self.playing = None;
    }
}
