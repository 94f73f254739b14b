//! The voice-over presenter's timing.

use yarnspool_runtime::present::{LinePresenter, Runner, VoiceSettings};
use yarnspool_runtime::*;

use crate::kit::*;

fn play(settings: VoiceSettings) -> (Runner, Log) {
    let mut runner = started(table("One. #audio:1\nQuiet.\nTwo. #audio:2"));
    runner.set_asset_provider(InstantSounds);
    runner.add_presenter(LinePresenter::default());
    let heard = voiced(&mut runner, settings);
    tick(&mut runner, 0);
    (runner, heard)
}

#[test]
fn it_waits_plays_waits_and_advances_but_leaves_a_silent_line_to_the_reader() {
    let (mut runner, heard) =
        play(VoiceSettings { wait_before: ms(30), wait_after: ms(40), ..Default::default() });
    tick(&mut runner, 29);
    assert!(heard.take().is_empty());
    tick(&mut runner, 1);
    assert_eq!(heard.take(), ["play 1"]);
    [100, 39, 0].into_iter().for_each(|it| tick(&mut runner, it));
    assert_eq!(text(&runner), "One.");
    [1, 0, 5000, 5000].into_iter().for_each(|it| tick(&mut runner, it));
    assert_eq!(text(&runner), "Quiet.");
}

#[test]
fn without_auto_advance_the_line_stays() {
    let (mut runner, _) = play(VoiceSettings { auto_advance: false, ..Default::default() });
    (0..5).for_each(|_| tick(&mut runner, 1000));
    assert_eq!(text(&runner), "One.");
}

#[test]
fn the_next_line_fades_the_clip_restores_the_volume_and_skips_the_wait() {
    let (mut runner, heard) = play(VoiceSettings { wait_after: ms(900), ..Default::default() });
    runner.hurry_up();
    tick(&mut runner, 10);
    assert_eq!(heard.take(), ["play 1"]);
    runner.next_line();
    [10, 20].into_iter().for_each(|it| tick(&mut runner, it));
    assert_eq!(text(&runner), "One.");
    tick(&mut runner, 30);
    assert_eq!(heard.take(), ["gain 1.0", "gain 0.6", "stop", "gain 1.0"]);
    assert_eq!(text(&runner), "Quiet.");
}

#[test]
fn a_line_skipped_before_its_clip_never_plays_it() {
    let (mut runner, heard) = play(VoiceSettings { wait_before: ms(30), ..Default::default() });
    runner.next_line();
    tick(&mut runner, 50);
    assert_eq!((text(&runner), heard.take()), ("Quiet.", vec![]));
}

#[test]
fn stopping_silences_the_clip() {
    let (mut runner, heard) = play(VoiceSettings::default());
    runner.stop();
    assert_eq!(heard.take(), ["play 1", "stop", "gain 1.0"]);
}

#[test]
fn a_new_asset_provider_is_prepared_at_once_and_the_clip_that_is_playing_goes_on() {
    let (mut runner, heard) = play(VoiceSettings::default());
    let (cache, loads) = disk(&["1.ogg", "2.ogg"]);
    runner.set_asset_provider(TagAssetProvider::new(cache.clone()));
    eventually(|| !cache.is_busy());
    assert_eq!(loads.take(), ["1.ogg", "2.ogg"]);
    tick(&mut runner, 100);
    tick(&mut runner, 0);
    assert_eq!(text(&runner), "Quiet.");
    skip(&mut runner);
    assert_eq!(heard.take(), ["play 1", "play 2.ogg"]);
}

#[test]
fn the_voice_locale_can_differ_from_that_of_the_text() {
    let mut runner = started(translated("One. #line:one", "de", "line:one,Eins."));
    let cache = disk(&["de/one.ogg", "ja/one.ogg"]).0;
    runner.set_asset_provider(LanguageFolderProvider::new(cache, LanguageFolders::ByLocale));
    runner.set_locale(locale("de")).unwrap();
    let heard = voiced(&mut runner, VoiceSettings::default());
    for (voice, clip) in [(Some(locale("ja")), "play ja/one.ogg"), (None, "play de/one.ogg")] {
        runner.set_voice_locale(voice);
        runner.start("Start").unwrap();
        eventually(|| {
            tick(&mut runner, 0);
            heard.take().contains(&clip.to_owned())
        });
        assert_eq!(text(&runner), "Eins.");
    }
}
