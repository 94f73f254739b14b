//! The rules for a document's fields.

use serde_json::{Value, json};
use yarnspool_compiler::delivery::{Asset, AssetRegistry, Document, FolderRegistry};

use crate::game::*;

fn faults_of(document: &Value) -> Vec<String> {
    let game = Game::new();
    faults(game.create(&mut game.load(), document, TABLE))
}

#[track_caller]
fn refuses_row(fields: Value, expected: &str) {
    let found = faults_of(&document(json!([row("cans", fields)])));
    assert_eq!(found, [format!("error: Row `cans`: {expected}")]);
}

fn exported(rows: Value) -> Value {
    serde_json::from_str(&Game::with(rows).load().export_delivery().unwrap()).unwrap()
}

#[test]
fn export_gives_every_field_and_no_row_name() {
    let full = merged(
        merged(voiced("/Game/Voice/Lamp"), oil_caption()),
        json!({
            "defaultCaptionTiming": timing(0.0, 2.5),
            "cultureTimingOverrides": [
                { "culture": "pt_BR", "timing": timing(0.1, 3.0) }, { "culture": "de", "timing": timing(0.0, 1.0) },
            ],
        }),
    );
    let game = Game::with(json!([row("up", json!({})), row("lamp", full)]));
    insta::assert_snapshot!(game.load().export_delivery().unwrap());
}

#[test]
fn export_sorts_rows_bytewise() {
    let rows = exported(plain_rows(&["é", "b", "a10", "Z", "a9"]));
    let ids: Vec<_> = rows["rows"].as_array().unwrap().iter().map(|it| &it["textId"]).collect();
    assert_eq!(ids, ["Z", "a10", "a9", "b", "é"]);
}

#[test]
fn another_schema_or_version_is_refused() {
    let wrong = merged(document(json!([])), json!({ "schema": "Other", "schemaVersion": 2 }));
    assert_eq!(
        faults_of(&wrong),
        [
            "error: `schema` cannot be `Other`",
            "error: `schemaVersion` is 2, but only 1 can be read"
        ]
    );
    assert_eq!(faults_of(&json!({ "name": 1 })), ["error: This is not a LineDelivery document"]);
}

#[test]
fn a_document_without_rows_is_not_taken_for_an_empty_one() {
    assert_eq!(faults_of(&document(Value::Null)), ["error: `rows` is missing"]);
}

#[test]
fn an_unknown_field_is_refused_by_name_at_every_level() {
    let mut sound = document(json!([row(
        "cans",
        merged(
            oil_caption(),
            json!({
                "defaultCaptionTiming": timing(0.0, 1.0),
                "cultureTimingOverrides": [{ "culture": "de", "timing": timing(0.0, 1.0) }],
            })
        )
    )]));
    let inside_row = [
        "",
        "/captionFormatArguments/0",
        "/defaultCaptionTiming",
        "/cultureTimingOverrides/0",
        "/cultureTimingOverrides/0/timing",
    ];
    let places = ["", "/ownerDialogueId", "/dataTable"]
        .map(String::from)
        .into_iter()
        .chain(inside_row.map(|it| format!("/rows/0{it}")));
    places.for_each(|place| sound.pointer_mut(&place).unwrap()["rowName"] = "x".into());
    let found = faults_of(&sound);
    assert_eq!(found.len(), 8, "{found:?}");
    assert!(found.iter().all(|it| it.ends_with("has a field `rowName` that is not known")));
}

#[test]
fn a_text_id_is_needed_and_unique() {
    assert_eq!(
        faults_of(&document(plain_rows(&["up", "lamp", "up"]))),
        ["error: Row `up`: `textId` is that of another row"]
    );
    assert_eq!(
        faults_of(&document(json!([{ "deliveryMode": "CaptionOnly" }]))),
        ["error: `textId` is missing"]
    );
    assert_eq!(faults_of(&document(plain_rows(&[""]))), ["error: Row ``: `textId` is empty"]);
}

#[test]
fn a_row_for_no_line_is_kept_with_a_warning() {
    let game = Game::new();
    let mut project = game.load();
    let changes = game.create(&mut project, &document(plain_rows(&["line:up"])), TABLE).unwrap();
    assert_eq!(
        messages(&changes.warnings),
        ["warning: Row `line:up`: `textId` is that of no line"]
    );
    assert!(project.delivery_table().unwrap().row("line:up").is_some());
}

#[test]
fn a_mode_is_one_of_four_tokens() {
    refuses_row(json!({ "deliveryMode": "voiceonly" }), "`deliveryMode` cannot be `voiceonly`");
    refuses_row(json!({ "deliveryMode": null }), "`deliveryMode` is missing");
}

#[test]
fn arguments_are_declared_apart_for_each_text() {
    refuses_row(
        merged(oil_caption(), json!({ "writtenText": "{oil}" })),
        "`writtenText` shows `{oil}`, which is not declared",
    );
}

#[test]
fn an_argument_is_a_variable_of_that_type_declared_once() {
    let declaring = |all: &[(&str, &str)]| {
        let all: Value = all.iter().map(|(name, of)| json!({ "name": name, "type": of })).collect();
        json!({ "writtenFormatArguments": all })
    };
    refuses_row(
        declaring(&[("oil", "String")]),
        "`writtenFormatArguments` declares `oil` as a String, but `$oil` is a Number",
    );
    refuses_row(
        declaring(&[("wick", "Bool")]),
        "`writtenFormatArguments` declares `wick`, but the scripts have no variable `$wick`",
    );
    refuses_row(
        declaring(&[("oil", "Float")]),
        "`type` in `writtenFormatArguments` cannot be `Float`",
    );
    refuses_row(
        declaring(&[("oil", "Number"); 2]),
        "`name` in `writtenFormatArguments` repeats `oil`",
    );
    refuses_row(
        declaring(&[("3", "Number")]),
        "`writtenFormatArguments` declares `3`, a value that the line lacks",
    );
}

#[test]
fn a_number_is_one_of_the_lines_own_values() {
    refuses_row(
        json!({ "captionText": "{2} {3}" }),
        "`captionText` shows `{3}`, a value that the line lacks",
    );
}

#[test]
fn markup_must_be_readable_and_text_within_the_limit() {
    let found = faults_of(&document(json!([row("up", json!({ "captionText": "[b]Up" }))])));
    assert!(
        matches!(&found[..], [only] if only.contains("`captionText` has markup that cannot be read"))
    );
    refuses_row(
        json!({ "captionText": "x".repeat((1 << 20) + 1) }),
        "`captionText` is past the limit of 1 MiB",
    );
}

#[test]
fn both_voice_modes_need_an_asset() {
    for mode in ["VoiceOnly", "VoiceAndCaption"] {
        refuses_row(
            json!({ "deliveryMode": mode, "voiceAsset": null }),
            &format!("`voiceAsset` is needed in the mode `{mode}`"),
        );
        refuses_row(
            json!({ "deliveryMode": mode, "voiceAsset": "/Game/None" }),
            "`voiceAsset` is `/Game/None`, which does not exist",
        );
    }
}

#[test]
fn a_silent_mode_keeps_an_asset_that_is_not_there_yet() {
    assert_eq!(
        exported(json!([row("up", json!({ "voiceAsset": "/Game/None" }))]))["rows"][0]["voiceAsset"],
        "/Game/None"
    );
}

#[test]
fn a_sound_is_told_by_its_name_and_its_first_bytes() {
    let game = Game::new();
    game.write("Content/Picture.png", b"\x89PNG");
    game.write("Content/Disguised.ogg", b"\x89PNG");
    game.write("Content/Misnamed.txt", wav(1));
    game.write("Content/OnlyAHead.wav", &wav(1)[..12]);
    game.write("Outside.wav", wav(1));
    let registry = FolderRegistry::new(game.path("Content"));
    let found = ["Picture", "Disguised", "Misnamed", "OnlyAHead", "Voice", "../Outside"]
        .map(|it| registry.look_up(&format!("/Game/{it}")));
    use Asset::*;
    let spelt = ["/Game/Voice/Lamp.Lamp", "Voice/Lamp.wav", "/Game/Picture.png"]
        .map(|it| registry.look_up(it));
    assert_eq!(spelt, [Sound, Sound, NotASound]);
    assert_eq!(found, [NotASound, NotASound, NotASound, Sound, Missing, Missing]);

    let refused = game.create(
        &mut game.load(),
        &document(json!([row("up", voiced("/Game/Picture"))])),
        TABLE,
    );
    assert_eq!(
        faults(refused),
        ["error: Row `up`: `voiceAsset` is `/Game/Picture`, which is not a sound"]
    );
}

#[test]
fn an_import_with_voices_and_no_asset_root_is_refused() {
    let project = Game::new().load();
    let found = faults(
        parsed(&document(json!([row("lamp", voiced("/Game/Voice/Lamp"))])))
            .validate(&project, None),
    );
    assert!(matches!(&found[..], [only] if only.ends_with("no asset root to look in")));
    assert!(parsed(&document(plain_rows(&["lamp"]))).validate(&project, None).unwrap().is_empty());
}

#[test]
fn timings_are_finite_and_not_negative() {
    refuses_row(
        json!({ "defaultCaptionTiming": timing(-0.5, 1.0) }),
        "`startSeconds` in `defaultCaptionTiming` is negative",
    );
    refuses_row(
        json!({ "cultureTimingOverrides": [{ "culture": "de", "timing": timing(0.0, -1.0) }] }),
        "`durationSeconds` in `cultureTimingOverrides` is negative",
    );
    let sound = document(json!([row("up", json!({ "defaultCaptionTiming": timing(0.0, 1.25) }))]))
        .to_string();
    let with = |number| {
        faults(
            Document::from_text("D", &sound.replace("1.25", number))
                .validate(&Game::new().load(), None),
        )
    };
    assert_eq!(
        with("1e999"),
        ["error: Row `up`: `durationSeconds` in `defaultCaptionTiming` is not finite"]
    );
    assert_eq!(with("NaN"), ["error: This is not a JSON object"]);
}

#[test]
fn cultures_that_are_the_same_in_canonical_form_are_refused() {
    let cultures =
        ["pt_BR", "pt", "PT-br"].map(|it| json!({ "culture": it, "timing": timing(0.0, 1.0) }));
    refuses_row(
        json!({ "cultureTimingOverrides": cultures }),
        "`culture` in `cultureTimingOverrides` repeats `pt-BR`",
    );
}

#[test]
fn a_culture_has_no_text_id_of_its_own() {
    let culture = json!({ "culture": "de", "timing": timing(0.0, 1.0), "textId": "up" });
    refuses_row(
        json!({ "cultureTimingOverrides": [culture] }),
        "`cultureTimingOverrides` has a field `textId` that is not known",
    );
}

#[test]
fn a_wrong_document_gets_every_fault_at_once_shown_in_its_json() {
    let rows = json!([
        row("lamp", merged(voiced("/Game/Voice/Lump"), json!({ "captionTxt": "" }))),
        row("cans", json!({ "captionText": "{oil}", "defaultCaptionTiming": timing(0.0, -1.0) })),
    ]);
    let (game, mut wrong) = (Game::new(), document(rows));
    wrong["ownerDialogueId"]["stableId"] = "harbour".into();
    wrong.sort_all_objects();
    insta::assert_snapshot!(game.create(&mut game.load(), &wrong, TABLE).unwrap_err());
}

#[test]
fn a_document_reads_the_same_as_windows_saves_it() {
    let game = Game::with(json!([row("up", json!({ "captionText": "Hinauf, müde." }))]));
    let saved = format!("\u{feff}{}", game.load().export_delivery().unwrap().replace('\n', "\r\n"));
    for bytes in
        [saved.clone().into_bytes(), saved.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        game.write("Saved.json", bytes);
        let document = Document::read(game.path("Saved.json")).unwrap();
        assert!(
            game.workspace().import(&document, &mut game.load(), UPDATE, None).unwrap().is_empty()
        );
    }
}
