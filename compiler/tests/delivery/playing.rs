//! A line's delivery, as a game reads it.

use serde_json::{Value, json};
use yarnspool_runtime::{
    DeliveryMode, Dialogue, Event, IfLost, LineError, LineProvider, LineRequest, LocalizedLine,
    Localizer, OwnedLine, Table,
};

use crate::game::*;

fn table(game: &Game) -> Table {
    let table = game.load().compile().unwrap().to_table();
    table.verify().unwrap();
    table
}

fn started(table: Table) -> Dialogue {
    let mut dialogue = Dialogue::new(table);
    dialogue.start("Start").unwrap();
    dialogue
}

/// The next line, or the first of the next options.
fn next(dialogue: &mut Dialogue) -> OwnedLine {
    loop {
        match dialogue.advance().unwrap().unwrap() {
            Event::Line(line) => return line.into_owned(),
            Event::Options(options) => return options.get(0).unwrap().line.into_owned(),
            _ => {}
        }
    }
}

/// `lamp`, `cans`, the shadow of `lamp`, and the option `up`.
fn lines(rows: Value) -> [OwnedLine; 4] {
    let mut dialogue = started(table(&Game::with(rows)));
    [(); 4].map(|()| next(&mut dialogue))
}

fn caption(line: &OwnedLine) -> &str {
    line.get().delivery().unwrap().caption().text()
}

fn on_show(dialogue: &Dialogue) -> OwnedLine {
    let Some(Event::Line(line)) = dialogue.current() else { panic!() };
    line.into_owned()
}

fn every_kind_of_value() -> Value {
    json!({
        "deliveryMode": "WrittenOnly",
        "writtenText": r"{keeper} {is_low} {1} \{oil\}",
        "writtenFormatArguments": [{ "name": "keeper", "type": "String" }, { "name": "is_low", "type": "Bool" }],
        "captionText": r#"[plural value={oil} one="% can" other="% cans"/], {keeper}"#,
        "captionFormatArguments": [{ "name": "oil", "type": "Number" }, { "name": "keeper", "type": "String" }],
    })
}

#[test]
fn each_mode_arrives_and_only_the_voice_modes_have_a_voice() {
    for mode in DeliveryMode::ALL {
        let [lamp, ..] = lines(json!([row(
            "lamp",
            json!({ "deliveryMode": mode.as_str(), "voiceAsset": "/Game/Voice/Lamp" })
        )]));
        let delivery = lamp.get().delivery().unwrap();
        assert_eq!(delivery.mode(), mode);
        assert_eq!(
            delivery.voice_asset(),
            mode.as_str().starts_with("Voice").then_some("/Game/Voice/Lamp")
        );
    }
}

#[test]
fn texts_are_filled_in_from_variables_and_the_lines_own_values() {
    let [_, cans, ..] = lines(json!([row("cans", every_kind_of_value())]));
    assert_eq!(cans.get().delivery().unwrap().written().text(), "Wren False 16 {oil}");
    assert_eq!(caption(&cans), "15 cans, Wren");
    assert_eq!((cans.get().text(), cans.get().values().len()), ("Rosa: Wren, 16 cans, False.", 3));
}

#[test]
fn markup_is_read_and_an_empty_text_is_the_lines_own() {
    let [lamp, ..] = lines(json!([row("lamp", oil_caption())]));
    let delivery = lamp.get().delivery().unwrap();
    let bold = delivery.caption().attributes().find(|it| it.name() == "b").unwrap();
    assert_eq!(
        (delivery.caption().character(), &caption(&lamp)[bold.range()]),
        (Some("Rosa"), "15")
    );
    assert_eq!(delivery.written().text(), "Rosa: Light the lamp.");
}

#[test]
fn a_shadow_uses_its_sources_row_an_option_its_own_and_other_lines_none() {
    let [_, cans, shadow, up] =
        lines(json!([row("lamp", oil_caption()), row("up", oil_caption())]));
    assert!(cans.get().delivery().is_none());
    assert_eq!([caption(&shadow), caption(&up)], ["Rosa: 15 left.", "Rosa: 1 left."]);
}

#[test]
fn a_shadow_with_a_row_uses_that() {
    let [_, _, shadow, _] = lines(json!([]));
    let own =
        row(shadow.get().id().strip_prefix("line:").unwrap(), json!({ "captionText": "Again." }));
    let [lamp, _, shadow, _] = lines(json!([row("lamp", oil_caption()), own]));
    assert_eq!([caption(&lamp), caption(&shadow)], ["Rosa: 15 left.", "Again."]);
}

#[test]
fn timing_is_the_exact_cultures_else_the_nearest_parents_else_the_default() {
    let cultures = [("es", 2.0), ("ES_419", 3.0), ("es-AR", 4.0), ("pt-BR", 5.0)];
    let cultures =
        cultures.map(|(culture, it)| json!({ "culture": culture, "timing": timing(0.25, it) }));
    let fields =
        json!({ "defaultCaptionTiming": timing(0.0, 1.0), "cultureTimingOverrides": cultures });
    let mut localizer = Localizer::new(table(&Game::with(json!([row("lamp", fields)]))));
    for (locale, expected) in
        [("es-AR", 4.0), ("es-MX", 3.0), ("es-ES", 2.0), ("pt", 1.0), ("en", 1.0)]
    {
        localizer.set_locale(locale.parse().unwrap());
        let timing = localizer.line("line:lamp", &[]).unwrap().delivery().unwrap().timing();
        assert_eq!(timing.duration_seconds, expected, "{locale}");
    }
}

#[test]
fn the_two_texts_are_translated_under_their_own_keys() {
    let game =
        Game::with(json!([row("lamp", merged(oil_caption(), json!({ "writtenText": "Read." })))]));
    game.write(
        "game/de.csv",
        format!(
            "id,text\n{TEXT_GUID}.lamp.Caption,Noch {{oil}}.\n{TEXT_GUID}.lamp.Written,Lies.\n"
        ),
    );
    let mut dialogue = started(table(&game));
    next(&mut dialogue);
    dialogue.set_locale("de-AT".parse().unwrap()).unwrap();
    let line = on_show(&dialogue);
    let written = line.get().delivery().unwrap().written().into_owned();
    assert_eq!(
        [caption(&line), written.get().text(), written.get().locale()],
        ["Noch 15.", "Lies.", "de"]
    );
}

#[test]
fn a_games_own_provider_serves_captions_too() {
    struct Pirate;
    impl LineProvider for Pirate {
        fn localize<'a>(
            &mut self,
            request: LineRequest<'a>,
        ) -> Result<LocalizedLine<'a>, LineError> {
            match request.source().id() == format!("{TEXT_GUID}.lamp.Caption") {
                true => Ok(request.finish("{oil}, arr!", "en")),
                false => request.built_in(),
            }
        }
    }
    let mut dialogue = started(table(&Game::with(json!([row("lamp", oil_caption())]))));
    dialogue.localizer_mut().set_provider(Pirate);
    assert_eq!(caption(&next(&mut dialogue)), "15, arr!");
}

#[test]
fn text_from_the_game_stays_text_in_a_caption() {
    let mut dialogue = started(table(&Game::with(json!([row("cans", every_kind_of_value())]))));
    dialogue.set_variable("$keeper", "[b]{oil}{0}").unwrap();
    next(&mut dialogue);
    assert_eq!(caption(&next(&mut dialogue)), "15 cans, [b]{oil}{0}");
}

#[test]
fn a_save_shows_the_caption_again_and_one_from_before_the_row_gains_it() {
    let captioned = table(&Game::with(json!([row("lamp", oil_caption())])));
    for first in [captioned.clone(), table(&Game::new())] {
        let (mut saved, mut restored) = (started(first), Dialogue::new(captioned.clone()));
        next(&mut saved);
        restored.restore(&saved.snapshot(), IfLost::Refuse).unwrap();
        assert_eq!(caption(&on_show(&restored)), "Rosa: 15 left.");
    }
}

#[test]
fn the_table_knows_its_projects_identity() {
    let game = Game::new();
    assert_eq!(table(&game).identity().unwrap().text_guid.to_string(), TEXT_GUID);
}

/// The texts and timings of a dialogue's next events, added up.
fn read_deliveries(dialogue: &mut Dialogue) -> usize {
    let mut read = 0;
    for _ in 0..50 {
        match dialogue.advance() {
            Ok(Some(Event::Line(line))) => {
                let size = |it: yarnspool_runtime::LocalizedDelivery<'_>| {
                    it.written().text().len()
                        + it.caption().text().len()
                        + it.voice_asset().map_or(0, str::len)
                        + it.timing().duration_seconds as u8 as usize
                };
                read += line.delivery().map_or(0, size);
            }
            Ok(Some(Event::Options(_))) => _ = dialogue.choose(0),
            _ => {}
        }
    }
    read
}

fn full_table() -> Table {
    let timed =
        json!({ "cultureTimingOverrides": [{ "culture": "en", "timing": timing(0.0, 2.0) }] });
    table(&Game::with(json!([
        row("lamp", merged(voiced("/Game/Voice/Lamp"), timed)),
        row("cans", every_kind_of_value())
    ])))
}

#[test]
fn reading_a_delivery_allocates_nothing_once_warm() {
    let mut dialogue = started(full_table());
    assert!(read_deliveries(&mut dialogue) > 0);
    assert_eq!(allocation_counter::measure(|| _ = read_deliveries(&mut dialogue)).count_total, 0);
}

#[test]
fn damage_to_any_byte_is_found_by_verify_and_causes_no_panic() {
    let sound = full_table();
    for (at, bit) in (0..sound.as_bytes().len()).flat_map(|at| [(at, 0), (at, 7)]) {
        let mut bytes = sound.as_bytes().to_vec();
        bytes[at] ^= 1 << bit;
        let Ok(damaged) = Table::from_bytes(bytes) else { continue };
        assert!(damaged.verify().is_err(), "byte {at}");
        let mut dialogue = Dialogue::new(damaged);
        dialogue.set_instruction_limit(1000);
        _ = dialogue.start("Start").map(|()| read_deliveries(&mut dialogue));
    }
}
