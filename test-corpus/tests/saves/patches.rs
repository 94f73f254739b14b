//! One kind of patch each.

use yarnspool_runtime::{Dialogue, Event, IfLost, RestoreError, Restored, SharedVariables};
use yarnspool_test_corpus::{describe, dialogue, node, play, started, table};

/// Plays `script` up to the event that mentions `text`, always taking the first option.
fn paused_at(script: &str, text: &str) -> Dialogue {
    let mut dialogue = started(script);
    loop {
        match dialogue.advance().unwrap().unwrap() {
            event if describe(event).contains(text) => return dialogue,
            Event::Options(_) => dialogue.choose(0).unwrap(),
            _ => {}
        }
    }
}

fn patched(before: &str, text: &str, after: &str) -> Result<(Dialogue, Restored), RestoreError> {
    let mut fresh = dialogue(table(after));
    let restored = fresh.restore(&paused_at(before, text).snapshot(), IfLost::Refuse)?;
    Ok((fresh, restored))
}

/// The event on show and the rest, without tags.
fn rest(mut dialogue: Dialogue) -> String {
    let shown = dialogue.current().map(describe).unwrap_or_default();
    if let Some(Event::Options(_)) = dialogue.current() {
        dialogue.choose(0).unwrap();
    }
    let transcript = shown + &play(&mut dialogue, &[1]);
    transcript
        .lines()
        .map(|line| line.split(" | #").next().unwrap())
        .collect::<Vec<_>>()
        .join(" / ")
}

fn after_patch(before: &str, text: &str, after: &str) -> String {
    rest(patched(&node(before), text, &node(after)).unwrap().0)
}

#[test]
fn the_values_on_show_are_not_worked_out_again() {
    let script = node("{dice(1000000)} rolled\n{dice(1000000)} next");
    let (restored, _) = patched(&script, "rolled", &format!("// Patched.\n{script}")).unwrap();
    assert_eq!(rest(restored), rest(paused_at(&script, "rolled")));
}

#[test]
fn a_tagged_line_is_found_after_rewording_and_a_move() {
    let after = node("<<jump Other>>") + "title: Other\n---\nNew.\nReworded. #line:a\nLast.\n===";
    let (restored, _) = patched(&node("First. #line:a\nSecond."), "First", &after).unwrap();
    assert_eq!(rest(restored), "Reworded. / Last.");
}

#[test]
fn values_follow_their_expressions_when_a_line_is_reordered() {
    let declare = "<<declare $a = 1>>\n<<declare $b = 2>>\n";
    let [before, after] =
        ["a={$a} b={$b} #line:x", "b={$b} a={$a} #line:x"].map(|line| format!("{declare}{line}"));
    assert_eq!(after_patch(&before, "a=", &after), "b=2 a=1");
}

#[test]
fn a_repeated_line_is_not_confused_with_a_twin_added_before_it() {
    let before = "One.\n...\nTwo.\n...\nThree.";
    let mut played = paused_at(&node(before), "Two.");
    played.advance().unwrap();
    played.reload(table(&node(&format!("...\nZero.\n{before}"))), IfLost::Refuse).unwrap();
    assert_eq!(rest(played), "... / Three.");
}

#[test]
fn a_removed_line_is_lost_even_if_its_twin_took_its_id() {
    let lost =
        patched(&node("One.\n...\nTwo.\n...\nThree."), "...", &node("One.\nTwo.\n...\nThree."));
    assert!(matches!(lost, Err(RestoreError::Lost(place)) if place.can_restart));
}

#[test]
fn a_command_is_shown_again_and_nothing_before_it_runs() {
    let before = "<<set $n += 1>>\n<<pay {$n}>>\n{$n}";
    let after = format!("Hello.\n{before}");
    assert_eq!(after_patch(before, "pay", &after), r#"<<pay>> ["1"] / 1"#);
}

#[test]
fn options_come_back_as_saved_less_those_that_are_gone() {
    let before = node("-> Gone.\n-> Kept. <<if true>>\n    Old body.\n-> Shut. <<if false>>");
    let after = node("-> Added.\n-> Kept. <<if false>>\n    New body.\n-> Shut.");
    let (dialogue, restored) = patched(&before, "Kept", &after).unwrap();
    assert_eq!(restored.missing_options, 1);
    assert_eq!(rest(dialogue), "-> Kept. / -x Shut. / New body.");
}

#[test]
fn a_lost_place_changes_nothing_until_the_game_decides() {
    let snapshot = paused_at(&node("<<set $n to 4>>\nOld."), "Old").snapshot();
    let patched = || started(&node("<<declare $n = 0>>\nNew {$n}."));

    let mut refused = patched();
    assert!(refused.restore(&snapshot, IfLost::Refuse).is_err());
    assert_eq!(rest(refused), "New 0.");

    let mut restarted = patched();
    assert!(restarted.restore(&snapshot, IfLost::RestartNode).unwrap().lost.is_some());
    assert_eq!(rest(restarted), "New 4.");

    let mut kept = patched();
    kept.restore(&snapshot, IfLost::KeepVariables).unwrap();
    assert_eq!((kept.is_running(), kept.variable("$n").unwrap()), (false, 4.into()));
}

#[test]
fn a_variable_that_a_build_lacks_is_kept_and_a_retyped_one_is_reported() {
    let first = node("<<set $dlc to 3>>\n<<set $mood to 1>>\nHere.\n{$dlc}");
    let second = node("<<declare $mood = \"calm\">>\nHere.\n{$mood}");
    let (between, restored) = patched(&first, "Here", &second).unwrap();
    assert_eq!(
        restored.retyped[0].to_string(),
        "`$mood` was saved as a Number, but is now a String"
    );

    let mut back = Dialogue::with_storage(table(&first), SharedVariables::default());
    back.restore(&between.snapshot(), IfLost::Refuse).unwrap();
    assert_eq!([rest(between), rest(back)], ["Here. / calm", "Here. / 3"]);
}

#[test]
fn writing_the_implicit_ids_as_tags_keeps_the_place_and_the_once_flags() {
    let body = "Only once. <<once>>\n<<once>>\nAlso once.\n<<endonce>>\n...\nMiddle.\n...\n-> Again.\n    <<jump Start>>";
    let mut tagged: Vec<_> = node(body).lines().map(str::to_owned).collect();
    for line in table(&node(body)).lines() {
        tagged[line.line_number() as usize - 1] += &format!(" #{}", line.id());
    }
    let mut played = paused_at(&node(body), "Middle");
    played.advance().unwrap();
    played.reload(table(&tagged.join("\n")), IfLost::Refuse).unwrap();
    assert_eq!(rest(played), "... / -> Again. / > 1 / ... / Middle. / ... / -> Again.");
}

#[test]
fn reloading_keeps_the_games_functions_and_the_old_table_if_lost() {
    let mut played = paused_at(&node("{double(2)} first\n{double(3)}"), "first");
    assert!(played.reload(table(&node("Other.")), IfLost::Refuse).is_err());
    played
        .reload(table(&node("{player_name()}\n{double(2)} first\n{double(4)}")), IfLost::Refuse)
        .unwrap();
    assert_eq!(rest(played), "4 first / 8");
}
