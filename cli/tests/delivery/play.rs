use serde_json::json;

use crate::{PROJECT, voiced_game};

#[test]
fn run_gives_what_each_mode_shows_and_plays() {
    let folder = voiced_game();
    folder.spool(&format!("compile {PROJECT}")).success();
    let events = folder.spool("run Tower.spool --json").json();
    let deliveries: Vec<_> = events[..4].iter().map(|it| it["delivery"].clone()).collect();
    let expected = json!([
        { "mode": "VoiceAndCaption", "written": null, "caption": "Rosa counts 15 cans.", "voice": "/Game/Voice/Lamp", "start": 0, "duration": 2.5 },
        { "mode": "WrittenOnly", "written": "Back soon.", "caption": null, "voice": null, "start": 0, "duration": 0 },
        { "mode": "CaptionOnly", "written": null, "caption": "Wind.", "voice": null, "start": 0, "duration": 0 },
        { "mode": "VoiceOnly", "written": null, "caption": null, "voice": "/Game/Voice/Hm", "start": 0, "duration": 0 },
    ]);
    assert_eq!(json!(deliveries), expected);
    assert_eq!((&events[4]["id"], events[4].get("delivery")), (&json!("line:cans"), None));
}

#[test]
fn run_times_a_caption_for_the_locale() {
    let events = voiced_game().spool(&format!("run {PROJECT} --json --locale de_CH")).json();
    assert_eq!(
        json!([events[0]["delivery"]["start"], events[0]["delivery"]["duration"]]),
        json!([0.25, 3])
    );
}
