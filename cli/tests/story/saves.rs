use crate::{Folder, node, texts};

const START: &str = "<<declare $coins = 0>>\n<<once>>\nRosa: New here?\n<<endonce>>\n<<detour Purse>>\nRosa: Be off.\n-> Again.\n    <<jump Start>>";
const PURSE: &str = "<<set $coins += 5>>\n-> Count.\n    {$coins} coins.\n-> Leave it.";

fn saved() -> Folder {
    let folder = Folder::with(&[("Story.yarn", &(node("Start", START) + &node("Purse", PURSE)))]);
    let ran = folder.spool("run Story.yarn --json --save a.json");
    assert_eq!(texts(&ran), ["Rosa: New here?", "Count.|Leave it."]);
    folder
}

#[test]
fn a_save_inside_a_detour_goes_on_after_a_patch_and_a_rename() {
    let folder = saved();
    let start = START.replace("<<once>>", "// A greeting.\n<<once>>");
    folder.write("Moved.yarn", node("Purse", PURSE) + &node("Start", &start));
    let ran = folder.spool_with_input("run Moved.yarn --json --load a.json", "1\n1\n");
    assert_eq!(
        texts(&ran),
        ["Count.|Leave it.", "5 coins.", "Rosa: Be off.", "Again.", "Count.|Leave it."]
    );
}

#[test]
fn one_file_can_be_loaded_and_saved() {
    let folder = saved();
    folder.spool_with_input("run Story.yarn --json --load a.json --save a.json", "2\n").success();
    assert_eq!(texts(&folder.spool("run Story.yarn --json --load a.json")), ["Again."]);
}

#[test]
fn a_lost_place_needs_a_decision() {
    let folder = saved();
    folder.write("Story.yarn", node("Start", START) + &node("Purse", "Still {$coins}."));
    let load = |flags: &str| folder.spool(&format!("run Story.yarn --json --load a.json {flags}"));
    assert!(load("").failure().contains("the saved place in `Purse` is gone"));
    assert_eq!(texts(&load("--if-lost restart-node")), ["Still 5.", "Rosa: Be off.", "Again."]);
    assert_eq!(texts(&load("--if-lost keep-variables"))[0], "Still 5.");
}

#[test]
fn a_damaged_or_newer_save_is_refused() {
    let folder = saved();
    let save = folder.read("a.json");
    folder.write("cut.json", &save[..save.len() / 2]);
    assert!(folder.spool("run Story.yarn --load cut.json").failure().contains("cut.json"));
    folder.write("new.json", save.replace("\"format\": 1", "\"format\": 2"));
    assert!(folder.spool("run Story.yarn --load new.json").failure().contains("uses format 2"));
}
