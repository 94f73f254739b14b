use serde_json::json;

use crate::{story, texts};

const DOOR: &str =
    "Rosa: Who's [b]there[/b]?\n-> A friend.\n    <<open door>>\n-> The law. <<if false>>";

#[test]
fn json_has_the_four_events() {
    let ran = story(DOOR).spool_with_input("run Story.yarn --json", "1\n");
    let events = ran.json();
    let kinds: Vec<_> = events.iter().map(|it| it["event"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["line", "options", "command", "end"]);
    assert_eq!(events[0]["character"], "Rosa");
    assert_eq!(
        events[0]["attributes"][1],
        json!({ "name": "b", "start": 12, "end": 17, "properties": {} })
    );
    assert_eq!(events[1]["options"][1]["available"], false);
}

#[test]
fn input_may_end_at_a_choice_but_may_not_be_wrong() {
    let folder = story(DOOR);
    assert_eq!(texts(&folder.spool("run Story.yarn --json")).len(), 2);
    assert!(folder.spool_with_input("run Story.yarn --json", "3\n").failure().contains("1 to 2"));
}

#[test]
fn a_person_is_asked_again_after_a_wrong_key() {
    let out = story(DOOR).spool_with_input("run Story.yarn", "x\n2\n1\n").success();
    insta::assert_snapshot!(out, @r"
    Rosa: Who's there?
      1. A friend.
      2. The law. (unavailable)
    > x
    Type a number from 1 to 2, and press Enter.
    > 2
    That one is not available.
    > 1
    <<open door>>
    ");
}

#[test]
fn a_terminal_gets_colours_and_styles() {
    let folder = story(DOOR);
    let output = folder.command("run Story.yarn").env("CLICOLOR_FORCE", "1").output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    assert!(out.starts_with("\x1b[1m\x1b[36mRosa: "), "{out:?}");
    assert!(out.contains("\x1b[1mthere\x1b[0m") && out.contains("\x1b[2mThe law."), "{out:?}");
}

#[test]
fn set_and_stub_stand_in_for_the_game() {
    let folder =
        story("<<declare $name = \"\">>\n<<declare $n = 0>>\n{$name} {$n + days(1, 2)} {code()}");
    let ran = folder
        .spool("run Story.yarn --json --set $name=[b]007 --set $n=2 --stub days=3 --stub code=007");
    assert_eq!(texts(&ran)[0], "[b]007 5 007");
    assert!(folder.spool("run Story.yarn --set $n=two").failure().contains("needs a"));
}

#[test]
fn a_run_time_error_has_its_place_and_comes_after_what_was_said() {
    let ran = story("Rosa: Well?\n{days()}").spool("run Story.yarn --json");
    assert_eq!(ran.json().len(), 1);
    assert!(ran.failure().contains("Story.yarn:4: the game has no function named `days`"));
}

#[test]
fn a_seed_fixes_the_dice() {
    let folder = story("{dice(1000000)}");
    let roll = |seed: u8| texts(&folder.spool(&format!("run Story.yarn --json --seed {seed}")));
    assert_eq!(roll(1), roll(1));
    assert_ne!(roll(1), roll(2));
}
