//! The clone mode, and copying a whole project.

use serde_json::json;
use yarnspool_compiler::delivery::{CreatedTable, DeliveryError, Workspace};
use yarnspool_runtime::{Guid, Identity, Localizer};

use crate::game::*;

const COPY: &str = "copy/Keep.yarnproject";

pub fn planned() -> Identity {
    Identity {
        stable_id: "keep".into(),
        guid: Guid::from_bytes([1; 16]),
        text_guid: Guid::from_bytes([2; 16]),
    }
}

fn clone_table(
    game: &Game,
    workspace: &mut Workspace,
    identity: &Identity,
    to: &str,
) -> Result<CreatedTable, DeliveryError> {
    workspace.import_clone(
        &parsed(&document(plain_rows(&["up"]))),
        &game.load(),
        identity,
        &game.path(to),
        None,
    )
}

fn clone_project(game: &Game, to: &str) -> Result<Identity, DeliveryError> {
    let source = game.load();
    let assets = source.asset_registry();
    game.workspace().clone_project(&source, &game.path(to), assets.as_ref().map(|it| it as _))
}

fn translated() -> Game {
    let game = Game::with(json!([row("lamp", merged(voiced("/Game/Voice/Lamp"), oil_caption()))]));
    game.write(
        "game/de.csv",
        format!("id,text\nline:lamp,Licht!\n{TEXT_GUID}.lamp.Caption,Noch {{oil}}.\n"),
    );
    game
}

fn german(game: &Game, project: &str) -> [String; 2] {
    let compiled = game.load_from(project).compile().unwrap();
    assert_eq!(messages(compiled.diagnostics()), [""; 0]);
    let (mut localizer, values) = (Localizer::new(compiled.to_table()), [3.into()]);
    localizer.set_locale("de".parse().unwrap());
    let line = localizer.line("line:lamp", &values).unwrap();
    [line.text().into(), line.delivery().unwrap().caption().text().into()]
}

#[test]
fn a_cloned_table_exists_in_memory_before_its_owner() {
    let game = Game::with(json!([]));
    let (mut workspace, before) = (game.workspace(), game.disk());
    let created = clone_table(&game, &mut workspace, &planned(), "New.json").unwrap();
    let table = workspace.created_table(&created).unwrap();
    assert_eq!((table.owner(), table.row("up").is_some()), (&planned(), true));
    assert_eq!(game.disk(), before);
}

#[test]
fn a_clone_needs_a_new_identity_and_a_free_destination() {
    let game = Game::with(json!([]));
    let (mut workspace, own) = (game.workspace(), game.load().identity().unwrap().clone());
    let mut refusal =
        |identity: Identity, to| clone_table(&game, &mut workspace, &identity, to).unwrap_err();
    assert!(matches!(
        refusal(Identity { guid: own.guid, ..planned() }, "New.json"),
        DeliveryError::SameIdentity
    ));
    assert!(matches!(
        refusal(Identity { text_guid: own.text_guid, ..planned() }, "New.json"),
        DeliveryError::SameIdentity
    ));
    assert!(matches!(
        refusal(planned(), "game/./Tower.delivery.json"),
        DeliveryError::SameDestination(_)
    ));
    assert!(matches!(refusal(planned(), "game/de.csv"), DeliveryError::Exists(_)));
    game.write("Other.yarnproject", project_file(json!({ "lineDelivery": "New.json" })));
    assert!(matches!(refusal(planned(), "New.json"), DeliveryError::Owned { .. }));
}

#[test]
fn cleaning_up_frees_the_destination() {
    let game = Game::with(json!([]));
    let mut workspace = game.workspace();
    let created = clone_table(&game, &mut workspace, &planned(), "New.json").unwrap();
    assert!(matches!(
        clone_table(&game, &mut workspace, &planned(), "New.json"),
        Err(DeliveryError::Exists(_))
    ));
    workspace.clean_up_created_table(&created).unwrap();
    assert!(workspace.created_table(&created).is_none());

    let second = clone_table(
        &game,
        &mut workspace,
        &Identity { guid: Guid::from_bytes([3; 16]), ..planned() },
        "New.json",
    )
    .unwrap();
    assert!(matches!(
        workspace.clean_up_created_table(&created),
        Err(DeliveryError::NotCreated(_))
    ));
    assert!(matches!(workspace.save_created_table(&created), Err(DeliveryError::NotCreated(_))));
    assert!(workspace.created_table(&second).is_some());
}

#[test]
fn cleaning_up_refuses_a_table_that_is_owned_or_saved() {
    let game = Game::with(json!([]));
    let mut workspace = game.workspace();
    let [owned, saved] = ["Owned.json", "Saved.json"]
        .map(|it| clone_table(&game, &mut workspace, &planned(), it).unwrap());
    game.write("Owner.yarnproject", project_file(json!({ "lineDelivery": "Owned.json" })));
    workspace.save_created_table(&saved).unwrap();
    assert!(matches!(workspace.clean_up_created_table(&owned), Err(DeliveryError::Owned { .. })));
    assert!(matches!(workspace.clean_up_created_table(&saved), Err(DeliveryError::Saved(_))));
    assert!(workspace.created_table(&owned).is_some() && game.path("Saved.json").exists());
}

#[test]
fn a_clones_translations_play_under_its_new_identity_and_are_its_own() {
    let game = translated();
    let before = game.disk();
    let identity = clone_project(&game, COPY).unwrap();
    assert_eq!(game.load_from(COPY).identity(), Some(&identity));
    assert!(game.read("copy/de.csv").contains(&format!("{}.lamp.Caption", identity.text_guid)));
    assert!(
        ![COPY, "copy/de.csv", "copy/Keep.delivery.json"]
            .iter()
            .any(|it| game.read(it).contains(TEXT_GUID))
    );
    assert_eq!(german(&game, COPY), ["Licht!", "Noch 3."]);

    game.edit("copy/de.csv", "Noch", "Nur");
    assert_eq!(german(&game, COPY), ["Licht!", "Nur 3."]);
    assert_eq!(german(&game, PROJECT), ["Licht!", "Noch 3."]);
    let after = game.disk();
    assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));
}

#[test]
fn keys_move_in_a_po_file_and_in_utf_16() {
    let utf_16 = |text: String| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let po = format!(
        "msgctxt \"{TEXT_GUID}.lamp.Caption\"\nmsgid \"\"\n\"Rosa: [b]{{oil}}[/b] left.\"\nmsgstr \"Noch {{oil}}.\"\n"
    );
    for (name, bytes) in
        [("de.po", po.into_bytes()), ("de.txt", utf_16(translated().read("game/de.csv")))]
    {
        let game = translated();
        game.edit(PROJECT, "de.csv", name);
        game.write(&format!("game/{name}"), &bytes);
        clone_project(&game, COPY).unwrap();
        assert_eq!(german(&game, COPY)[1], "Noch 3.");
        assert_eq!(game.path("copy").join(name).metadata().unwrap().len(), bytes.len() as u64);
    }
}

#[test]
fn files_from_outside_the_folder_are_copied_in_and_assets_are_shared() {
    let game = translated();
    game.write("shared/Extra.yarn", "title: Extra\n---\nMore.\n===");
    game.write("shared/de.csv", game.read("game/de.csv"));
    game.write("shared/Game.ysls.json", "{}");
    game.edit(PROJECT, "\"de.csv\"", "\"../shared/de.csv\"");
    game.edit(PROJECT, "\"baseLanguage\"", r#""sourceFiles": ["*.yarn", "../shared/*.yarn"], "definitions": "../shared/Game.ysls.json", "baseLanguage""#);
    clone_project(&game, "far/away/Keep.yarnproject").unwrap();
    for folder in ["shared", "game"] {
        std::fs::remove_dir_all(game.path(folder)).unwrap();
    }
    assert_eq!(german(&game, "far/away/Keep.yarnproject"), ["Licht!", "Noch 3."]);
    assert_eq!(game.load_from("far/away/Keep.yarnproject").files().len(), 6);
}

#[test]
fn a_project_without_delivery_data_is_cloned_too() {
    let game = Game::new();
    game.write(PROJECT, r#"{ "projectFileVersion": 4, "baseLanguage": "en" }"#);
    clone_project(&game, COPY).unwrap();
    let copy = game.load_from(COPY);
    assert!(copy.identity().is_some() && copy.delivery_table().is_none() && copy.compile().is_ok());
}

#[test]
fn a_clone_that_fails_leaves_nothing_behind() {
    let cases = [
        (COPY, "copy/de.csv", "de.csv exists already"),
        (COPY, COPY, "Keep.yarnproject exists already"),
        (COPY, "copy/Keep.delivery.json", "Keep.delivery.json exists already"),
        (COPY, "copy/Stray.yarn", "Keep.yarnproject would take in scripts"),
        (COPY, "Content/Voice/Lamp.wav", "is not a sound"),
        ("game/in/side/Keep.yarnproject", "Unrelated", "Tower.yarnproject would take in scripts"),
        ("game/Keep.yarnproject", "Unrelated", "a clone needs another place"),
        ("copy/Keep", "Unrelated", "should end in `.yarnproject`"),
    ];
    for (destination, obstacle, expected) in cases {
        let game = translated();
        game.write(obstacle, "");
        let before = game.disk();
        let error = clone_project(&game, destination).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(game.disk(), before, "{error}");
    }
}
