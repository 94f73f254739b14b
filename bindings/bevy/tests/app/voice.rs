use std::io;

use bevy_asset::io::Reader;
use bevy_asset::prelude::*;
use bevy_asset::{AssetLoader, LoadContext, UntypedAssetLoadFailedEvent};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use yarnspool_bevy::runtime::present::VoiceOverPresenter;
use yarnspool_bevy::runtime::{AssetCache, LanguageFolderProvider, LanguageFolders, Locale};
use yarnspool_bevy::*;

use crate::game::{Game, NOTHING, table};

/// Stands in for an audio library's asset. A file that is not UTF-8 is corrupt.
#[derive(Asset, TypePath)]
struct Sound(String);

#[derive(TypePath)]
struct SoundLoader;

impl AssetLoader for SoundLoader {
    type Asset = Sound;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        file: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Sound> {
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).await?;
        String::from_utf8(bytes).map(Sound).map_err(|_| io::Error::other("it is only noise"))
    }

    fn extensions(&self) -> &[&str] {
        &["wav"]
    }
}

fn voiced(body: &str, clips: &[(&str, &[u8])]) -> Game {
    let mut game = Game::with_files(&[clips, &[("Game.spool", table(body).as_bytes())]].concat());
    game.app.init_asset::<Sound>().register_asset_loader(SoundLoader);
    game.on_runner(|runner, _| {
        runner.add_presenter(VoiceOverPresenter::new(ClipSpawner::default()));
    });
    game
}

fn clips(world: &mut World) -> Vec<(Entity, VoiceClip)> {
    let mut clips = world.query::<(Entity, &VoiceClip)>();
    clips.iter(world).map(|(entity, clip)| (entity, clip.clone())).collect()
}

/// Waits for a clip, whose sound must by then be loaded.
#[track_caller]
fn heard(game: &mut Game) -> (Entity, String) {
    game.until(|world| !clips(world).is_empty());
    let [(entity, clip)] = clips(game.app.world_mut()).try_into().unwrap();
    let sounds = game.app.world().resource::<Assets<Sound>>();
    (entity, sounds.get(&clip.handle.typed::<Sound>()).unwrap().0.clone())
}

const TWO_LINES: &str = "One. #audio:/Game/Voice/One\nTwo. #audio:Voice/Two\n===
title: Other\n---\nThree. #audio:Voice/Three";
const THREE_CLIPS: &[(&str, &[u8])] =
    &[("Voice/One.wav", b"one"), ("Voice/Two.wav", b"two"), ("Voice/Three.wav", b"three")];

#[test]
fn a_nodes_clips_load_ahead_and_each_ends_its_line() {
    let mut game = voiced(TWO_LINES, THREE_CLIPS);
    game.start();
    let (clip, sound) = heard(&mut game);
    assert_eq!(sound, "one");
    assert_eq!(game.app.world().get::<ChildOf>(clip).unwrap().parent(), game.entity);

    game.until(|world| world.resource::<Assets<Sound>>().len() == 2);
    assert_eq!(game.frames(5), NOTHING);
    assert!(game.server().get_path_id("Voice/Three.wav").is_none());

    game.app.world_mut().despawn(clip);
    assert_eq!(game.frames(3), ["/line", "Two."]);
    assert_eq!(heard(&mut game).1, "two");
}

#[test]
fn trying_extensions_fails_no_load() {
    let mut game = voiced(TWO_LINES, THREE_CLIPS);
    game.start();
    game.until(|world| {
        assert!(world.resource::<Messages<UntypedAssetLoadFailedEvent>>().is_empty());
        !clips(world).is_empty()
    });
}

#[test]
fn a_skipped_clip_fades_and_is_despawned() {
    let mut game = voiced(TWO_LINES, THREE_CLIPS);
    game.start();
    let (clip, _) = heard(&mut game);
    game.runner().next_line();
    let gains = (0..6).map(|_| {
        game.app.update();
        game.app.world().get::<VoiceClip>(clip).map(|clip| (clip.gain * 10.0).round())
    });
    assert_eq!(
        gains.collect::<Vec<_>>(),
        [Some(10.0), Some(8.0), Some(6.0), Some(4.0), Some(2.0), None]
    );
    assert_eq!(heard(&mut game).1, "two");
}

#[test]
fn stopping_cuts_the_clip_off_and_despawning_frees_the_sounds() {
    let mut game = voiced(TWO_LINES, THREE_CLIPS);
    game.start();
    heard(&mut game);
    game.runner().stop();
    game.frame();
    assert!(clips(game.app.world_mut()).is_empty());

    game.start();
    heard(&mut game);
    game.app.world_mut().despawn(game.entity);
    assert!(clips(game.app.world_mut()).is_empty());
    game.until(|world| world.resource::<Assets<Sound>>().is_empty());
}

#[test]
fn a_clip_that_cannot_be_had_is_a_problem_and_the_line_stays() {
    let files: &[(&str, &[u8])] = &[("Corrupt.wav", b"\xff"), ("Unsupported.flac", b"")];
    for (name, cause) in [
        ("Absent", "there is no sound at `Absent`"),
        ("Corrupt", "it is only noise"),
        ("Unsupported", "`Unsupported.flac` cannot be loaded: Could not find an asset loader"),
        ("../Outside", "not a path inside the asset root"),
    ] {
        let mut game = voiced(&format!("One. #audio:{name}"), files);
        let mut seen = game.start();
        if seen.len() == 2 {
            seen.extend(game.next_events());
        }
        assert!(seen[2].starts_with("line 3: ") && seen[2].contains(cause), "{seen:?}");
        assert_eq!(game.frames(3), NOTHING);
        assert_eq!(game.next_line(), ["/line", "ended"]);
    }
}

#[test]
fn language_folders_fall_back_through_the_server() {
    let files: &[(&str, &[u8])] =
        &[("dub/de/a.wav", b"eins"), ("dub/en/a.wav", b"one"), ("dub/en/b.wav", b"two")];
    let mut game = voiced("One. #line:a\nTwo. #line:b", files);
    game.on_runner(|runner, server| {
        let cache = AssetCache::new(ServerLoader::new(server).in_folder("dub"));
        runner.set_asset_provider(LanguageFolderProvider::new(cache, LanguageFolders::ByLocale));
        runner.set_voice_locale(Some(Locale::parse("de").unwrap()));
    });
    game.start();
    let (clip, sound) = heard(&mut game);
    assert_eq!(sound, "eins");
    game.app.world_mut().despawn(clip);
    assert_eq!(heard(&mut game).1, "two");
}

#[test]
fn clips_count_as_their_files_against_the_budget() {
    let mut game = voiced(TWO_LINES, THREE_CLIPS);
    let cache = AssetCache::new(ServerLoader::new(&game.server()));
    let path = runtime::AssetPath::from_tag("Voice/Three").unwrap();
    game.until(|_| !cache.get(&path, runtime::AssetKind::SOUND).is_loading());
    assert_eq!(cache.bytes_held(), "three".len());
}
