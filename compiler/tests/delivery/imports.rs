//! The two modes that have an owner, and saving.

use serde_json::{Value, json};
use yarnspool_compiler::Project;
use yarnspool_compiler::delivery::{DeliveryError, ImportMode};

use crate::game::*;

/// The name of each row in the table's file, by `textId`.
fn names(game: &Game) -> std::collections::BTreeMap<String, String> {
    let table: Value = serde_json::from_str(&game.read(TABLE)).unwrap();
    let rows = table["rows"].as_object().unwrap().iter();
    rows.map(|(name, row)| (row["textId"].as_str().unwrap().into(), name.clone())).collect()
}

#[test]
fn an_update_adds_changes_and_removes_by_text_id() {
    let game = Game::with(plain_rows(&["cans", "gone", "lamp", "zoo"]));
    let (mut project, rows) = (
        game.load(),
        json!([row("up", json!({})), row("lamp", oil_caption()), row("cans", json!({}))]),
    );
    let changes = game.import(&mut project, &document(rows), UPDATE).unwrap();
    assert_eq!(
        [changes.added, changes.changed, changes.removed].map(|it| it.join(" ")),
        ["up", "lamp", "gone zoo"]
    );
    let ids: Vec<_> = project.delivery_table().unwrap().rows().map(|it| &it.text_id).collect();
    assert_eq!(ids, ["cans", "lamp", "up"]);
}

#[test]
fn an_import_changes_memory_and_saving_changes_the_disk() {
    let game = Game::with(plain_rows(&["lamp"]));
    let (mut project, before) = (game.load(), game.disk());
    game.import(&mut project, &document(plain_rows(&["up"])), UPDATE).unwrap();
    assert!(project.compile().unwrap().to_table().line("line:up").unwrap().delivery().is_some());
    assert_eq!(game.disk(), before);

    assert_eq!(project.save_delivery().unwrap(), [game.path(TABLE)]);
    assert_eq!(game.load().delivery_table(), project.delivery_table());
    assert!(project.save_delivery().unwrap().is_empty());
}

#[test]
fn matched_rows_keep_their_names_and_new_rows_get_unused_ones() {
    let wanted = names(&Game::with(plain_rows(&["up"])))["up"].clone();
    let game = Game::with(plain_rows(&["cans", "lamp"]));
    let first = names(&game);
    game.edit(TABLE, &first["lamp"], "Chosen by hand");
    game.edit(TABLE, &first["cans"], &wanted);

    let mut project = game.load();
    game.import(
        &mut project,
        &document(json!([row("lamp", oil_caption()), row("up", json!({}))])),
        UPDATE,
    )
    .unwrap();
    project.save_delivery().unwrap();
    assert_eq!(names(&game)["lamp"], "Chosen by hand");
    assert_ne!(names(&game)["up"], wanted);
}

#[test]
fn each_of_the_three_identity_values_must_match_in_both_modes() {
    let other = "11111111-2222-4333-8444-555555555555";
    for place in ["/ownerDialogueId/stableId", "/ownerDialogueId/guid", "/ownerTextIdentityGuid"] {
        let mut foreign = document(json!([]));
        *foreign.pointer_mut(place).unwrap() = other.into();
        let (with, without) = (Game::with(json!([])), Game::new());
        for refused in [
            with.import(&mut with.load(), &foreign, UPDATE),
            without.create(&mut without.load(), &foreign, TABLE),
        ] {
            let expected = format!("error: `{}`", place.rsplit('/').next().unwrap());
            assert!(
                matches!(&faults(refused)[..], [it] if it.starts_with(&expected) && it.ends_with("is another project's"))
            );
        }
    }
}

#[test]
fn guids_match_in_any_spelling_and_keep_theirs_in_the_project() {
    let (game, mut respelt) = (Game::new(), document(json!([])));
    game.edit(PROJECT, GUID, &GUID.replace('-', ""));
    respelt["ownerTextIdentityGuid"] = format!("{{{}}}", TEXT_GUID.to_uppercase()).into();
    let mut project = game.load();
    game.create(&mut project, &respelt, TABLE).unwrap();
    project.save_delivery().unwrap();
    assert!(game.read(PROJECT).contains(&GUID.replace('-', "")));
}

#[test]
fn an_update_needs_an_owner_and_that_owners_own_table() {
    let (game, empty) = (Game::new(), document(json!([])));
    let mut loose = Project::load(&[game.path("game/Tower.yarn")]).unwrap();
    assert!(matches!(game.import(&mut loose, &empty, UPDATE), Err(DeliveryError::NoProjectFile)));
    assert!(matches!(
        game.import(&mut game.load(), &empty, UPDATE),
        Err(DeliveryError::NoTable(_))
    ));

    let game = Game::with(json!([]));
    let meaning = |name| {
        game.import(
            &mut game.load(),
            &empty,
            ImportMode::UpdateExisting { table: Some(&game.path(name)) },
        )
    };
    assert!(matches!(meaning("Other.json"), Err(DeliveryError::NotOwnTable(_))));
    assert!(meaning("Content/../game/Tower.delivery.json").is_ok());

    game.edit(TABLE, "\"tower\"", "\"harbour\"");
    assert_eq!(
        faults(meaning(TABLE)),
        ["error: `stableId` in `ownerDialogueId` is another project's"]
    );
}

#[test]
fn a_table_with_a_field_that_is_not_known_is_neither_rewritten_nor_exported() {
    let game = Game::with(plain_rows(&["up"]));
    game.edit(TABLE, "\"textId\"", "\"note\": \"keep\", \"textId\"");
    let expected = ["error: Row `up`: this has a field `note` that is not known"];
    assert_eq!(faults(game.import(&mut game.load(), &document(json!([])), UPDATE)), expected);
    assert_eq!(faults(game.load().export_delivery()), expected);
}

#[test]
fn creating_needs_an_owner_with_an_identity_and_no_table() {
    let (game, empty) = (Game::with(json!([])), document(json!([])));
    assert!(matches!(
        game.create(&mut game.load(), &empty, "New.json"),
        Err(DeliveryError::HasTable(_))
    ));
    game.write(PROJECT, r#"{ "projectFileVersion": 4, "baseLanguage": "en" }"#);
    assert!(matches!(
        game.create(&mut game.load(), &empty, "New.json"),
        Err(DeliveryError::NoIdentity(_))
    ));
}

#[test]
fn a_table_that_is_lost_can_be_created_again() {
    let game = Game::with(plain_rows(&["up"]));
    let before = game.disk();
    std::fs::remove_file(game.path(TABLE)).unwrap();
    let mut project = game.load();
    game.create(&mut project, &document(plain_rows(&["up"])), TABLE).unwrap();
    project.save_delivery().unwrap();
    assert_eq!(game.disk(), before);
}

#[test]
fn the_destination_is_the_callers_and_never_the_documents() {
    let game = Game::new();
    let mut project = game.load();
    game.create(&mut project, &document(json!([])), "tables/New.json").unwrap();
    assert_eq!(
        project.save_delivery().unwrap(),
        [game.path("tables/New.json"), game.path(PROJECT)]
    );
    assert!(game.read(PROJECT).contains(r#""lineDelivery": "../tables/New.json""#));
    assert!(game.disk().keys().all(|it| !it.ends_with("Elsewhere.json")));
}

#[test]
fn a_file_at_the_destination_is_not_overwritten_even_if_it_comes_late() {
    let (game, empty) = (Game::new(), document(json!([])));
    let mut project = game.load();
    assert!(matches!(
        game.create(&mut project, &empty, "game/de.csv"),
        Err(DeliveryError::Exists(_))
    ));
    game.create(&mut project, &empty, TABLE).unwrap();
    game.write(TABLE, "someone's");
    assert!(matches!(project.save_delivery(), Err(DeliveryError::Exists(_))));
    assert_eq!(game.read(TABLE), "someone's");
}

#[test]
fn a_save_that_fails_leaves_both_files_as_they_were() {
    let game = Game::new();
    let (mut project, before) = (game.load(), game.disk());
    game.create(&mut project, &document(json!([])), "game/de.csv/Table.json").unwrap();
    assert!(matches!(project.save_delivery(), Err(DeliveryError::File(_))));
    assert_eq!(game.disk(), before);
}

#[test]
fn an_export_does_not_overwrite_a_table_or_a_script() {
    let game = Game::with(json!([]));
    game.write("Other.json", game.read(TABLE));
    for name in [TABLE, "Other.json", "game/Tower.yarn"] {
        assert!(matches!(
            game.load().export_delivery_to(&game.path(name)),
            Err(DeliveryError::Exists(_))
        ));
    }
}
