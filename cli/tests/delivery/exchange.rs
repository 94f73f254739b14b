use serde_json::{Value, json};

use crate::{PROJECT, SETTINGS, TABLE, game, voiced_game, write_document};

#[test]
fn init_puts_the_table_where_it_is_told() {
    let folder = game();
    folder.write(PROJECT, SETTINGS);
    assert!(folder.spool(&format!("delivery init {PROJECT}")).failure().contains("exists already"));
    folder.spool(&format!("delivery init {PROJECT} --table tables/Voice.json")).success();
    assert!(folder.read("tables/Voice.json").contains("/Game/Voice/Lamp"));
    folder.spool(&format!("check {PROJECT} --deny-warnings")).success();
}

#[test]
fn export_gives_the_same_for_a_project_and_its_table_in_a_file_or_not() {
    let folder = voiced_game();
    assert_eq!(
        folder.spool(&format!("delivery export {TABLE} -o out/Document.json")).success(),
        ""
    );
    assert_eq!(
        folder.spool(&format!("delivery export {PROJECT}")).success(),
        folder.read("out/Document.json")
    );
}

#[test]
fn a_table_without_exactly_one_owner_is_reported_with_the_candidates() {
    let folder = game();
    folder.write("Spare.json", folder.read(TABLE));
    let error = folder.spool("delivery export Spare.json").failure();
    assert!(
        error.contains("no project under . refers to Spare.json") && error.contains(PROJECT),
        "{error}"
    );
    assert!(
        folder
            .spool(&format!("delivery export {TABLE} --root Content"))
            .failure()
            .contains("no project")
    );
    assert!(
        folder.spool("delivery export game/de.csv").failure().contains("is not a delivery table")
    );

    folder.write("game/Twin.yarnproject", folder.read(PROJECT));
    let error = folder.spool(&format!("delivery export {TABLE}")).failure();
    assert!(error.contains("game/Tower.yarnproject, game/Twin.yarnproject"), "{error}");
}

#[test]
fn import_lists_the_changes_and_writes_only_with_save() {
    let folder = voiced_game();
    let rows = ["wind", "hm", "cans", "lamp"]
        .map(|it| json!({ "textId": it, "deliveryMode": "CaptionOnly" }));
    write_document(&folder, json!(rows));
    let before = folder.read(TABLE);
    let import = |more| {
        folder
            .spool(&format!("delivery import Document.json {TABLE} --mode update {more}"))
            .success()
    };
    for (more, is_written) in [("", false), ("--save", true)] {
        assert_eq!(import(more), "added cans\nchanged hm\nchanged lamp\nremoved note\n");
        assert_eq!(folder.read(TABLE) != before, is_written);
    }
    assert_eq!(import(""), "");
}

#[test]
fn create_needs_a_destination_and_somewhere_to_look_for_voices() {
    let folder = voiced_game();
    folder.write(
        PROJECT,
        folder.read(PROJECT).replace("lineDelivery", "a").replace("assetRoot", "b"),
    );
    let create = |more| {
        folder
            .spool(&format!("delivery import Document.json {PROJECT} --mode create --save {more}"))
    };
    assert_eq!(create("").code, 2);
    assert!(create("--table New.json").failure().contains("no asset root"));
    create("--table New.json --assets Content").success();
    assert_eq!(folder.read("New.json"), folder.read(TABLE));
    assert_eq!(folder.spool(&format!("check {PROJECT} --json")).json()[0]["code"], "SP0044");
    folder.spool(&format!("check {PROJECT} --assets Content --deny-warnings")).success();
}

#[test]
fn import_has_no_clone_mode() {
    assert_eq!(
        voiced_game().spool(&format!("delivery import Document.json {PROJECT} --mode clone")).code,
        2
    );
}

#[test]
fn every_fault_is_named_however_many_there_are() {
    let (folder, ids) = (game(), || (0..150).map(|it| format!("x{it}")));
    let before = folder.read(TABLE);
    write_document(
        &folder,
        ids().map(|it| json!({ "textId": it, "deliveryMode": "Sung" })).collect::<Value>(),
    );
    let error = folder
        .spool(&format!("delivery import Document.json {PROJECT} --mode update --save"))
        .failure();
    assert!(
        ids().all(|it| error.contains(&format!("Row `{it}`: `deliveryMode` cannot be `Sung`")))
    );
    assert_eq!(folder.read(TABLE), before);
}

#[test]
fn check_reports_a_fault_at_its_row() {
    let folder = game();
    folder.write(TABLE, folder.read(TABLE).replace("Voice/Lamp", "Voice/Lump"));
    let ran = folder.spool(&format!("check {PROJECT} --json"));
    let fault = &ran.json()[0];
    assert_eq!(
        json!([ran.code, fault["code"], fault["file"], fault["line"]]),
        json!([1, "SP0043", "Tower.delivery.json", 10])
    );
}

#[test]
fn clone_makes_a_project_that_checks_clean_and_does_not_overwrite_one() {
    let folder = voiced_game();
    let clone = || folder.spool(&format!("clone {PROJECT} copy/Keep.yarnproject"));
    clone().success();
    folder.spool("check copy/Keep.yarnproject --deny-warnings").success();
    assert!(clone().failure().contains("exists already"));
    let foreign = folder.spool("delivery import Document.json copy/Keep.yarnproject --mode update");
    assert_eq!(foreign.failure().matches("is another project's").count(), 3);
}
