//! Voice clips as entities.

use std::time::Duration;

use bevy_asset::UntypedHandle;
use bevy_ecs::prelude::*;
use yarnspool_runtime::Asset;
use yarnspool_runtime::present::{AudioError, AudioOutput, VoiceOverPresenter};

use crate::DialogueRunner;

/// A clip to play now, on a child of its runner's entity. The game adds what its audio library
/// plays, and has the entity despawned when the clip ends. It is despawned sooner if the line is
/// cut short.
#[derive(Component, Clone, Debug)]
#[non_exhaustive]
pub struct VoiceClip {
    /// Already loaded, by whichever of the app's asset loaders takes the file's extension.
    pub handle: UntypedHandle,
    /// What to scale the volume by, which is 1 except during a fade.
    pub gain: f32,
}

/// The output of a [`VoiceOverPresenter`] that spawns each clip as a [`VoiceClip`].
///
/// ```
/// # use bevy_ecs::prelude::*;
/// use yarnspool_bevy::runtime::present::VoiceOverPresenter;
/// use yarnspool_bevy::{ClipSpawner, DialogueRunner};
///
/// fn add_voice(add: On<Add, DialogueRunner>, mut runners: Query<&mut DialogueRunner>) -> Result {
///     runners.get_mut(add.entity)?.add_presenter(VoiceOverPresenter::new(ClipSpawner::default()));
///     Ok(())
/// }
/// ```
#[derive(Debug, Default)]
pub struct ClipSpawner {
    /// Not yet spawned.
    next: Option<UntypedHandle>,
    playing: Option<Playing>,
    /// Not yet despawned.
    stopped: Option<Entity>,
}

#[derive(Clone, Copy, Debug)]
struct Playing {
    entity: Entity,
    gain: f32,
}

impl AudioOutput for ClipSpawner {
    fn play(&mut self, clip: &Asset) -> Result<(), AudioError> {
        let handle = clip.data::<UntypedHandle>().ok_or("it did not come from a `ServerLoader`")?;
        self.stop();
        self.next = Some(handle.clone());
        Ok(())
    }

    fn is_playing(&mut self, _: Duration) -> bool {
        self.next.is_some() || self.playing.is_some()
    }

    fn set_gain(&mut self, gain: f32) {
        if let Some(playing) = &mut self.playing {
            playing.gain = gain;
        }
    }

    fn stop(&mut self) {
        self.next = None;
        self.stopped = self.playing.take().map(|playing| playing.entity).or(self.stopped);
    }
}

pub(crate) fn follow_clips(
    mut commands: Commands,
    mut runners: Query<(Entity, &mut DialogueRunner)>,
    mut clips: Query<&mut VoiceClip>,
) {
    for (parent, mut runner) in &mut runners {
        let runner = runner.bypass_change_detection();
        let Some(voice) = runner.presenter_mut::<VoiceOverPresenter<ClipSpawner>>() else {
            continue;
        };
        let ClipSpawner { next, playing, stopped } = &mut voice.output;
        if let Some(mut stopped) = stopped.take().and_then(|it| commands.get_entity(it).ok()) {
            stopped.try_despawn();
        }
        if let Some(Playing { entity, gain }) = *playing {
            match clips.get_mut(entity) {
                Ok(clip) => _ = clip.map_unchanged(|clip| &mut clip.gain).set_if_neq(gain),
                Err(_) => *playing = None,
            }
        }
        if let Some(handle) = next.take() {
            let entity = commands.spawn((VoiceClip { handle, gain: 1.0 }, ChildOf(parent))).id();
            *playing = Some(Playing { entity, gain: 1.0 });
        }
    }
}
