//! Giving a project its identity and first rows.

use serde_json::json;
use yarnspool_compiler::delivery::{Changes, DeliveryError, Row};
use yarnspool_runtime::DeliveryMode;

use crate::game::*;

fn init(game: &Game) -> (Changes, Row) {
    let mut project = game.load();
    let changes = game.workspace().init(&mut project, None).unwrap();
    project.save_delivery().unwrap();
    (changes, game.load().delivery_table().unwrap().row("lamp").unwrap().clone())
}

#[test]
fn each_tagged_line_gets_a_row_timed_from_its_clip_in_each_locale_that_has_one() {
    let game = Game::new();
    game.edit(
        PROJECT,
        r#""de": {"#,
        r#""fr": {}, "pl": { "assets": "pl" }, "de": { "assets": "voice/de","#,
    );
    game.write("game/voice/de/lamp.wav", wav(3125));
    game.write("Content/fr/lamp.wav", wav(700));
    game.write("game/pl/lamp2.wav", wav(1));
    let (changes, lamp) = init(&game);
    assert_eq!(changes.added, ["lamp"]);
    assert_eq!(
        (lamp.mode, lamp.voice_asset.as_deref()),
        (DeliveryMode::VoiceAndCaption, Some("/Game/Voice/Lamp"))
    );
    assert_eq!(lamp.timing.duration_seconds, 2.5);
    let cultures: Vec<_> =
        lamp.culture_timings.iter().map(|(it, timing)| (&**it, timing.duration_seconds)).collect();
    assert_eq!(cultures, [("fr", 0.7), ("de", 3.125)]);
    assert_eq!(game.load().identity().unwrap().guid.to_string(), GUID);
}

#[test]
fn a_new_identity_leaves_the_rest_of_the_file_as_it_was() {
    let (start, end) = (
        "\u{feff}// Ours.\r\n{\r\n\t\"projectFileVersion\": 4, /* } */\r\n\t\"baseLanguage\": \"en\", // Last.",
        "\r\n}\r\n// End.",
    );
    let identities = [(); 2].map(|()| {
        let game = Game::new();
        game.write(PROJECT, [start, end].concat());
        init(&game);
        let edited = game.read(PROJECT);
        assert!(
            edited
                .strip_prefix(start)
                .unwrap()
                .strip_suffix(end)
                .unwrap()
                .starts_with("\r\n\t\"spool\": {\r\n\t\t\"")
        );
        game.load().identity().unwrap().clone()
    });
    let [one, other] = &identities;
    assert_eq!(one.stable_id, "tower");
    assert!(
        one.guid != one.text_guid && one.guid != other.guid && one.text_guid != other.text_guid
    );
}

#[test]
fn a_second_run_only_adds_what_is_new() {
    let game = Game::with(json!([row("lamp", oil_caption())]));
    let before = game.disk();
    assert!(init(&game).0.is_empty());
    assert_eq!(game.disk(), before);

    game.edit("game/Tower.yarn", "#line:cans", "#line:cans #audio:/Game/Voice/Lamp");
    let (changes, lamp) = init(&game);
    assert_eq!((changes.added, lamp.mode), (vec!["cans".into()], DeliveryMode::CaptionOnly));
    let elsewhere = game.workspace().init(&mut game.load(), Some(&game.path("Second.json")));
    assert!(matches!(elsewhere, Err(DeliveryError::HasTable(_))));
}

#[test]
fn a_clip_that_is_not_recorded_yet_does_not_break_the_build() {
    let game = Game::new();
    game.edit("game/Tower.yarn", "Voice/Lamp", "Voice/Later");
    let (changes, lamp) = init(&game);
    assert_eq!(
        messages(&changes.warnings),
        ["warning: This line has no clip, so its row is `CaptionOnly`"]
    );
    assert_eq!(lamp.voice_asset.as_deref(), Some("/Game/Voice/Later"));
    assert!(game.load().compile().is_ok());
}

#[test]
fn scripts_with_errors_are_refused() {
    let game = Game::new();
    game.edit("game/Tower.yarn", "#line:cans", "#line:lamp");
    assert!(
        faults(game.workspace().init(&mut game.load(), None))
            .contains(&"error: Two lines have the ID `line:lamp`".into())
    );
}
