//! Finding a table's one owner, and leaving other projects' tables alone.

use serde_json::json;
use yarnspool_compiler::delivery::{DeliveryError, Workspace};

use crate::game::*;

const OTHER: &str = "deep/down/Other.yarnproject";

fn referring() -> String {
    project_file(json!({ "lineDelivery": r"..\..\game\Tower.delivery.json" }))
}

#[test]
fn the_owner_is_the_project_that_refers_to_the_table() {
    let game = Game::with(json!([]));
    game.write(OTHER, project_file(json!({ "lineDelivery": "Tower.delivery.json" })));
    assert_eq!(game.workspace().owner_of(&game.path(TABLE)).unwrap(), game.path(PROJECT));
}

#[test]
fn several_owners_are_listed_and_none_is_picked() {
    let game = Game::with(json!([]));
    game.write(OTHER, referring().replace("tower", "other"));
    let Err(DeliveryError::SeveralOwners { candidates, .. }) =
        game.workspace().owner_of(&game.path(TABLE))
    else {
        panic!()
    };
    assert_eq!(candidates, [game.path(OTHER), game.path(PROJECT)]);
}

#[test]
fn a_project_with_the_same_identity_is_a_candidate_but_no_owner() {
    let game = Game::with(json!([]));
    game.write(PROJECT, project_file(json!({})));
    game.write(OTHER, "{}");
    let Err(DeliveryError::NoOwner { candidates, .. }) =
        game.workspace().owner_of(&game.path(TABLE))
    else {
        panic!()
    };
    assert_eq!(candidates, [game.path(PROJECT)]);
}

#[test]
fn only_projects_under_the_root_are_owners() {
    let game = Game::with(json!([]));
    let found = Workspace::new(game.path("Content")).owner_of(&game.path(TABLE));
    assert!(
        matches!(found, Err(DeliveryError::NoOwner { candidates, .. }) if candidates.is_empty())
    );
}

#[test]
fn a_file_that_is_not_a_table_is_refused() {
    let game = Game::with(json!([]));
    game.write(TABLE, document(json!([])).to_string());
    for name in [TABLE, "game/de.csv", "Content/Voice/Lamp.wav"] {
        assert!(matches!(
            game.workspace().owner_of(&game.path(name)),
            Err(DeliveryError::NotATable(_))
        ));
    }
}

#[test]
fn a_table_that_another_project_refers_to_is_not_overwritten() {
    // The second is not JSON, as in the middle of a merge.
    for other in [referring(), format!("<<<<<<<\n{}", referring())] {
        let game = Game::with(json!([]));
        game.write(OTHER, other);
        let refused = game.import(&mut game.load(), &document(plain_rows(&["up"])), UPDATE);
        assert!(
            matches!(refused, Err(DeliveryError::Owned { owners, .. }) if owners == [game.path(OTHER)])
        );
        assert!(matches!(
            game.workspace().init(&mut game.load(), None),
            Err(DeliveryError::Owned { .. })
        ));
    }
}

#[test]
fn nor_is_it_adopted_before_it_exists() {
    let game = Game::new();
    game.write(OTHER, referring());
    assert!(matches!(
        game.create(&mut game.load(), &document(json!([])), TABLE),
        Err(DeliveryError::Owned { .. })
    ));
    assert!(matches!(
        game.workspace().init(&mut game.load(), None),
        Err(DeliveryError::Owned { .. })
    ));
}

#[test]
fn a_neighbour_outside_the_root_is_asked_too() {
    let game = Game::with(json!([]));
    game.write("game/Twin.yarnproject", game.read(PROJECT));
    let refused = Workspace::new(game.path("Content")).import(
        &parsed(&document(json!([]))),
        &mut game.load(),
        UPDATE,
        None,
    );
    assert!(matches!(refused, Err(DeliveryError::Owned { .. })));
}
