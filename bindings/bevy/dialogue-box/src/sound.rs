//! Plays voice clips with Bevy's audio.

use bevy::audio::Volume;
use bevy::prelude::*;
use yarnspool_bevy::runtime::present::VoiceOverPresenter;
use yarnspool_bevy::*;

pub fn plugin(app: &mut App) {
    app.add_observer(add_voice).add_observer(play).add_systems(Update, fade.after(DialogueSystems));
}

fn add_voice(_: On<Add, DialogueRunner>, mut runner: Single<&mut DialogueRunner>) {
    runner.add_presenter(VoiceOverPresenter::new(ClipSpawner::default()));
}

fn play(add: On<Add, VoiceClip>, clips: Query<&VoiceClip>, mut commands: Commands) -> Result {
    let sound = clips.get(add.entity)?.handle.clone().try_typed()?;
    commands.entity(add.entity).insert((AudioPlayer::new(sound), PlaybackSettings::DESPAWN));
    Ok(())
}

fn fade(
    mut clips: Query<(&VoiceClip, &mut AudioSink), Changed<VoiceClip>>,
    all: Res<GlobalVolume>,
) {
    for (clip, mut sink) in &mut clips {
        sink.set_volume(all.volume * Volume::Linear(clip.gain));
    }
}
