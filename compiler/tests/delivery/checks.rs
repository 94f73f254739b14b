//! What compiling says about a table.

use serde_json::json;

use crate::game::*;

#[test]
fn a_fault_is_reported_at_its_row_and_stops_the_build() {
    let game = Game::with(json!([row("cans", json!({})), row("up", oil_caption())]));
    game.edit(TABLE, "Number", "Bool");
    let diagnostics = game.load().check();
    let place = diagnostics.iter().next().unwrap().place();
    assert_eq!(place.file(), "Tower.delivery.json");
    assert!(game.read(TABLE).lines().nth(place.line() as usize - 1).unwrap().contains("Bool"));
    assert!(game.load().compile().is_err());
}

#[test]
fn a_clip_that_has_gone_is_an_error_and_no_asset_root_a_warning() {
    let game = Game::with(json!([
        row("lamp", voiced("/Game/Voice/Lamp")),
        row("up", voiced("/Game/Voice/Lamp"))
    ]));
    assert!(game.load().check().is_empty());
    std::fs::remove_file(game.path("Content/Voice/Lamp.wav")).unwrap();
    assert_eq!(
        messages(&game.load().compile().err().unwrap())[0],
        "error: Row `lamp`: `voiceAsset` is `/Game/Voice/Lamp`, which does not exist"
    );
    game.edit(PROJECT, "assetRoot", "unused");
    let warnings = messages(game.load().compile().unwrap().diagnostics());
    assert!(
        matches!(&warnings[..], [only] if only.starts_with("warning") && only.contains("no asset root"))
    );
}

#[test]
fn a_row_for_no_line_only_warns() {
    let compiled =
        Game::with(json!([row("gone", json!({ "captionText": "{1}" }))])).load().compile().unwrap();
    assert_eq!(
        messages(compiled.diagnostics()),
        ["warning: Row `gone`: `textId` is that of no line"]
    );
    compiled.to_table().verify().unwrap();
}

#[test]
fn a_table_must_be_there_and_be_the_projects_own() {
    let game = Game::with(json!([]));
    let said = || messages(&game.load().check());
    game.edit(TABLE, TEXT_GUID, GUID);
    assert_eq!(said(), ["error: `ownerTextIdentityGuid` is another project's"]);
    game.write(TABLE, document(json!([])).to_string());
    assert_eq!(said(), ["error: This is not a delivery table"]);
    game.edit(PROJECT, "Tower.delivery", "None");
    assert_eq!(said(), ["error: There is no such delivery table"]);
}

#[test]
fn an_identity_is_all_three_values() {
    let game = Game::with(json!([]));
    game.edit(PROJECT, "textIdentityGuid", "unused");
    assert_eq!(messages(&game.load().check()), ["error: This needs `textIdentityGuid`"]);
    game.edit(PROJECT, "dialogueId", "unused");
    assert_eq!(
        messages(&game.load().check()),
        ["error: This project has no identity, so it cannot own a delivery table"]
    );
}

#[test]
fn a_variable_that_only_a_caption_shows_is_in_use() {
    let game = Game::with(json!([row("up", oil_caption())]));
    game.write("game/Tower.yarn", "title: Start\n---\n<<declare $oil = 1>>\nUp. #line:up\n===");
    assert_eq!(messages(&game.load().check()), [""; 0]);
}

#[test]
fn a_translated_caption_is_checked_against_its_own_placeholders() {
    let game = Game::with(json!([row("lamp", oil_caption())]));
    let key = format!("{TEXT_GUID}.lamp.Caption");
    let said = |text: &str| {
        game.write("game/de.csv", format!("id,text\n{key},{text}\n"));
        messages(&game.load().check())
    };
    assert_eq!(said("Noch {oil}."), [""; 0]);
    assert_eq!(said("Noch {keeper}."), [format!("warning: `{key}` has no value for `{{keeper}}`")]);
    assert_eq!(said("Noch {0}."), [format!("warning: `{key}` has no value for `{{0}}`")]);
    assert_eq!(
        said("Nichts."),
        [format!("warning: The translation of `{key}` leaves out `{{oil}}`")]
    );
}

#[test]
fn a_build_depends_on_the_table() {
    let game = Game::with(json!([]));
    assert!(game.load().files().contains(&game.path(TABLE)));
}
