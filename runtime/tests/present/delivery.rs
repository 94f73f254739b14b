//! The four delivery modes, through the providers and presenters.

use yarnspool_runtime::present::{CaptionPresenter, LinePresenter, Runner, VoiceSettings};
use yarnspool_runtime::*;

use crate::kit::*;

const ROWS: &str = r#"{
    "format": "Yarnspool.DeliveryTable", "formatVersion": 1,
    "ownerDialogueId": {"stableId": "test", "guid": "11111111-1111-4111-8111-111111111111"},
    "ownerTextIdentityGuid": "22222222-2222-4222-8222-222222222222",
    "rows": {
        "1": {"textId": "read", "deliveryMode": "WrittenOnly", "writtenText": "Written."},
        "2": {"textId": "sign", "deliveryMode": "CaptionOnly", "captionText": "(Waves.)",
            "defaultCaptionTiming": {"startSeconds": 0.5, "durationSeconds": 1},
            "cultureTimingOverrides": [{"culture": "de", "timing": {"startSeconds": 0, "durationSeconds": 2}}]},
        "3": {"textId": "call", "deliveryMode": "VoiceOnly", "voiceAsset": "/Game/Call"},
        "4": {"textId": "both", "deliveryMode": "VoiceAndCaption", "voiceAsset": "/Game/Both",
            "defaultCaptionTiming": {"startSeconds": 0, "durationSeconds": 0.25}},
        "5": {"textId": "open", "deliveryMode": "CaptionOnly"}
    }
}"#;

const LINES: [&str; 5] = [
    "Read. #line:read #audio:Tag",
    "Sign. #line:sign #audio:Tag",
    "Call. #line:call #audio:Tag",
    "Both. #line:both",
    "Open. #line:open",
];

fn delivered(body: &str) -> Table {
    let settings = r#""spool": {
        "dialogueId": {"stableId": "test", "guid": "11111111-1111-4111-8111-111111111111"},
        "textIdentityGuid": "22222222-2222-4222-8222-222222222222", "lineDelivery": "rows.json"}"#;
    project(body, settings, &[("rows.json", ROWS)])
}

fn play(line: usize) -> (Runner, Log) {
    let mut runner = started(delivered(&format!("{}\nAfter.", LINES[line])));
    runner.set_asset_provider(InstantSounds);
    runner.add_presenter(LinePresenter::default().with_speed(0.0));
    runner.add_presenter(CaptionPresenter::default());
    let heard = voiced(&mut runner, VoiceSettings::default());
    (runner, heard)
}

/// The typed text and the caption after each step.
fn screens(runner: &mut Runner, steps: &[u64]) -> Vec<String> {
    let screen = |&step: &u64| {
        tick(runner, step);
        let caption = runner.presenter::<CaptionPresenter>().unwrap().caption();
        format!("{}|{}", typed(runner), caption.map_or("", |it| it.text()))
    };
    steps.iter().map(screen).collect()
}

#[test]
fn a_written_line_shows_its_written_text_in_silence() {
    let (mut runner, heard) = play(0);
    assert_eq!(screens(&mut runner, &[0, 9000]), ["Written.|"; 2]);
    assert!(heard.take().is_empty());
}

#[test]
fn a_caption_follows_the_timing_of_the_locale() {
    let (mut runner, heard) = play(1);
    assert_eq!(
        screens(&mut runner, &[0, 499, 1, 999, 1]),
        ["|", "|", "|(Waves.)", "|(Waves.)", "After.|"]
    );
    runner.set_locale(locale("de-AT")).unwrap();
    runner.start("Start").unwrap();
    assert_eq!(screens(&mut runner, &[0, 1999]), ["|(Waves.)"; 2]);
    runner.set_locale(locale("en")).unwrap();
    assert_eq!(screens(&mut runner, &[0]), ["After.|"]);
    assert!(heard.take().is_empty());
}

#[test]
fn a_caption_that_was_over_follows_a_longer_timing_after_a_change_of_language() {
    let (mut runner, _) = play(1);
    Spy::join(&mut runner, false);
    assert_eq!(screens(&mut runner, &[0, 1500, 300]), ["|"; 3]);
    runner.set_locale(locale("de")).unwrap();
    assert_eq!(screens(&mut runner, &[199, 1]), ["|(Waves.)", "|"]);
}

#[test]
fn a_voice_only_line_plays_its_voice_asset_and_shows_nothing() {
    let (mut runner, heard) = play(2);
    assert_eq!(screens(&mut runner, &[0, 99, 1]), ["|", "|", "After.|"]);
    assert_eq!(heard.take(), ["play /Game/Call"]);
}

#[test]
fn a_short_clip_does_not_cut_its_caption_off() {
    let (mut runner, heard) = play(3);
    assert_eq!(screens(&mut runner, &[0, 100, 149, 1]), ["|Both.", "|Both.", "|Both.", "After.|"]);
    assert_eq!(heard.take(), ["play /Game/Both"]);
}

#[test]
fn a_caption_with_no_duration_waits_for_the_player() {
    let (mut runner, _) = play(4);
    assert_eq!(screens(&mut runner, &[0, 9000]), ["|Open."; 2]);
    runner.next_line();
    assert_eq!(screens(&mut runner, &[0]), ["After.|"]);
}

#[test]
fn both_providers_honour_the_mode_and_the_voice_asset() {
    let table = delivered(&format!("{}\nCall. #shadow:call", LINES.join("\n")));
    let (cache, loads) = disk(&["Tag.ogg", "Call.ogg", "Both.ogg", "de/both.ogg", "de/read.ogg"]);
    let german = locale("de");
    let query = AssetQuery::new(AssetKind::SOUND, &german);

    let mut tagged = TagAssetProvider::new(cache.clone());
    tagged.prepare(&mut table.lines(), query);
    eventually(|| !cache.is_busy());
    assert_eq!(loads.take(), ["Call.ogg", "Both.ogg"]);
    assert_eq!(
        fetch_all(&mut tagged, &table, query),
        ["none", "none", "Call.ogg", "Both.ogg", "none", "Call.ogg"]
    );

    let mut by_id = LanguageFolderProvider::new(cache, LanguageFolders::ByLocale);
    assert_eq!(
        fetch_all(&mut by_id, &table, query),
        ["none", "none", "Call.ogg", "de/both.ogg", "none", "Call.ogg"]
    );
}
