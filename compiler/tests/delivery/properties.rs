//! What holds for any rows.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use yarnspool_compiler::delivery::Document;
use yarnspool_runtime::DeliveryMode;

use crate::clones::planned;
use crate::game::*;

fn any_timing() -> impl Strategy<Value = Value> {
    let seconds = || prop_oneof![Just(0.0), 0.0..30.0, proptest::num::f64::POSITIVE];
    (seconds(), seconds()).prop_map(|(start, duration)| timing(start, duration))
}

/// A text, and its arguments.
fn any_text() -> impl Strategy<Value = (String, Value)> {
    let pieces = select(vec![
        "{oil}", "[b]x[/b]", "\"", "\n", "\u{1}", "é", "e\u{301}", "😀", r"\[", " ", "/",
    ]);
    let declared = subsequence(vec![("keeper", "String"), ("is_low", "Bool")], 0..=2);
    (vec(pieces, 0..4), declared).prop_map(|(pieces, mut declared)| {
        declared.extend(pieces.contains(&"{oil}").then_some(("oil", "Number")));
        (
            pieces.concat(),
            declared.iter().map(|(name, of)| json!({ "name": name, "type": of })).collect(),
        )
    })
}

fn any_fields() -> impl Strategy<Value = Value> {
    let cultures = subsequence(vec!["de", "pt_BR", "PT", "zh-Hans"], 0..=4).prop_shuffle();
    let parts = (
        select(DeliveryMode::ALL.to_vec()),
        any::<bool>(),
        [any_text(), any_text()],
        cultures,
        vec(any_timing(), 5),
    );
    parts.prop_map(|(mode, has_asset, [written, caption], cultures, timings)| {
        let cultures = cultures.iter().zip(&timings[1..]).map(|(it, timing)| json!({ "culture": it, "timing": timing }));
        json!({
            "deliveryMode": mode.as_str(),
            "writtenText": written.0, "writtenFormatArguments": written.1,
            "captionText": caption.0, "captionFormatArguments": caption.1,
            "voiceAsset": (has_asset || mode.has_voice()).then_some("/Game/Voice/Lamp"),
            "defaultCaptionTiming": timings[0], "cultureTimingOverrides": cultures.collect::<Value>(),
        })
    })
}

/// In order of `textId`.
fn any_rows() -> impl Strategy<Value = Vec<Value>> {
    let rows = btree_map("lamp|cans|up|[aB\"\\\\é]{1,3}", any_fields(), 1..7);
    rows.prop_map(|rows| rows.into_iter().map(|(text_id, fields)| row(&text_id, fields)).collect())
}

/// A field of a row, and a value that it cannot have.
fn any_fault() -> impl Strategy<Value = Value> {
    select(vec![
        json!({ "deliveryMode": "Sung" }),
        json!({ "textId": 7 }),
        json!({ "rowName": "x" }),
        json!({ "writtenText": "{wick}" }),
        json!({ "captionText": "", "captionFormatArguments": [{ "name": "oil", "type": "Bool" }] }),
        json!({ "defaultCaptionTiming": timing(-1.0, 0.0) }),
        voiced("/Game/Voice/None"),
    ])
}

fn exported(game: &Game) -> String {
    game.load().export_delivery().unwrap()
}

fn import_and_save(game: &Game, text: &str) {
    let (mut project, destination) = (game.load(), game.path(TABLE));
    let mode = match project.delivery_table() {
        Some(_) => UPDATE,
        None => yarnspool_compiler::delivery::ImportMode::CreateNewPreservingIdentity {
            destination: &destination,
        },
    };
    let assets = project.asset_registry().unwrap();
    game.workspace()
        .import(&Document::from_text("D", text), &mut project, mode, Some(&assets))
        .unwrap();
    project.save_delivery().unwrap();
}

/// With numbers in one spelling, and rounded, since serde_json reads the last digit loosely.
fn as_given(value: Value) -> Value {
    match value {
        Value::Number(number) => format!("{:e}", number.as_f64().unwrap() as f32).into(),
        Value::Array(all) => all.into_iter().map(as_given).collect(),
        Value::Object(all) => all.into_iter().map(|(key, it)| (key, as_given(it))).collect(),
        other => other,
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn export_import_and_export_give_the_same_bytes_in_each_mode(rows in any_rows(), earlier in any_rows()) {
        let source = Game::with(rows.clone().into());
        let first = exported(&source);
        prop_assert_eq!(as_given(serde_json::from_str::<Value>(&first).unwrap()["rows"].take()), as_given(rows.into()));

        for target in [Game::with(earlier.into()), Game::new()] {
            import_and_save(&target, &first);
            prop_assert_eq!(&exported(&target), &first);
        }

        let project = source.load();
        let (copy, assets) = ("copy/Tower.yarnproject", project.asset_registry().unwrap());
        let new = source.workspace().clone_project(&project, &source.path(copy), Some(&assets)).unwrap();
        let expected = first.replace(GUID, &new.guid.to_string()).replace(TEXT_GUID, &new.text_guid.to_string());
        prop_assert_eq!(source.load_from(copy).export_delivery().unwrap(), expected);
    }

    #[test]
    fn the_order_of_rows_never_matters(
        (rows, shuffled) in any_rows().prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle())),
        earlier in any_rows(),
    ) {
        let results = [&rows, &shuffled].map(|rows| {
            let (created, updated) = (Game::with(rows.clone().into()), Game::with(earlier.clone().into()));
            let document = document(rows.clone().into());
            import_and_save(&updated, &document.to_string());
            let (mut workspace, project) = (created.workspace(), created.load());
            let assets = project.asset_registry().unwrap();
            let cloned = workspace.import_clone(&parsed(&document), &project, &planned(), &created.path("New"), Some(&assets));
            workspace.save_created_table(&cloned.unwrap()).unwrap();
            [created.read(TABLE), updated.read(TABLE), created.read("New")]
        });
        prop_assert_eq!(&results[0], &results[1]);

        // Nor in the table's own file.
        let game = Game::with(rows.into());
        let outputs = || (exported(&game), game.load().compile().unwrap().to_bytes());
        let before = outputs();
        let named: Value = shuffled.into_iter().enumerate().map(|(index, row)| (index.to_string(), row)).collect();
        game.write(TABLE, merged(serde_json::from_str(&game.read(TABLE)).unwrap(), json!({ "rows": named })).to_string());
        prop_assert_eq!(outputs(), before);
    }

    #[test]
    fn a_refused_import_leaves_memory_and_disk_as_they_were(
        earlier in any_rows(), mut rows in any_rows(), at: Index, fault in any_fault(),
    ) {
        *at.get_mut(&mut rows) = merged(at.get(&rows).clone(), fault);
        let wrong = document(rows.into());
        for (game, has_table) in [(Game::with(earlier.into()), true), (Game::new(), false)] {
            let (mut project, mut workspace) = (game.load(), game.workspace());
            let state = |project: &yarnspool_compiler::Project| {
                (project.delivery_table().cloned(), project.compile().unwrap().to_bytes(), game.disk())
            };
            let (before, assets, new) = (state(&project), project.asset_registry().unwrap(), game.path("New"));
            faults(if has_table { game.import(&mut project, &wrong, UPDATE) } else { game.create(&mut project, &wrong, TABLE) });
            faults(workspace.import_clone(&parsed(&wrong), &project, &planned(), &new, Some(&assets)));
            prop_assert!(project.save_delivery().unwrap().is_empty());
            prop_assert_eq!(state(&project), before);
            prop_assert!(workspace.import_clone(&parsed(&document(json!([]))), &project, &planned(), &new, None).is_ok());
        }
    }
}
