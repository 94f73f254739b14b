//! An audio output over `rodio`.

use std::io::Cursor;
use std::time::Duration;

use rodio::{Decoder, DeviceSinkBuilder, MixerDeviceSink, Player};
use yarnspool_runtime::Asset;
use yarnspool_runtime::present::{AudioError, AudioOutput};

pub struct Speakers {
    device: MixerDeviceSink,
    /// A player for each clip, since adding to one that has been stopped can wait.
    playing: Option<(Asset, Player)>,
}

impl Speakers {
    pub fn open() -> crate::Result<Self> {
        let device = DeviceSinkBuilder::open_default_sink();
        let mut device = device.map_err(|cause| format!("no speakers can be opened: {cause}"))?;
        device.log_on_drop(false);
        Ok(Self { device, playing: None })
    }

    pub fn clip(&self) -> Option<&Asset> {
        self.playing.as_ref().map(|(clip, _)| clip)
    }
}

/// Lets the decoder read a clip where the cache has it.
struct Bytes(Asset);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes().unwrap_or_default()
    }
}

impl AudioOutput for Speakers {
    fn play(&mut self, clip: &Asset) -> Result<(), AudioError> {
        let sound = Decoder::try_from(Cursor::new(Bytes(clip.clone())))?;
        let player = Player::connect_new(self.device.mixer());
        player.append(sound);
        self.playing = Some((clip.clone(), player));
        Ok(())
    }

    fn is_playing(&mut self, _: Duration) -> bool {
        self.playing.take_if(|(_, player)| player.empty());
        self.playing.is_some()
    }

    fn set_gain(&mut self, gain: f32) {
        if let Some((_, player)) = &self.playing {
            player.set_volume(gain);
        }
    }

    fn stop(&mut self) {
        self.playing = None;
    }
}
