//! Saving, restoring and reloading through a runner.

use yarnspool_runtime::present::*;
use yarnspool_runtime::*;

use crate::kit::*;

#[test]
fn a_restored_runner_presents_the_event_again_and_repeats_no_command() {
    let table = table("One.\n<<pay>>\n-> A\nEnd.");
    let expected = ["One.", "A", "A"];
    for (steps, expected) in (1..).zip(expected) {
        let mut first = started(table.clone());
        Spy::join(&mut first, true);
        first.add_command("pay", || Task::wait(ms(5)));
        for _ in 0..steps {
            first.next_line();
            tick(&mut first, 5);
        }
        let mut second = Runner::new(Dialogue::new(table.clone()));
        second.add_command("pay", || -> Task { panic!("paid twice") });
        let log = Spy::join(&mut second, true);
        second.restore(&first.snapshot(), IfLost::Refuse).unwrap();
        tick(&mut second, 0);
        assert_eq!(log.take(), ["started", "prepare Start 3", expected]);
    }
}

#[test]
fn a_reload_changes_the_line_in_place_or_restarts_a_node_that_lost_it() {
    let mut runner = started(table("One. #line:one #audio:1\nTwo."));
    runner.set_asset_provider(InstantSounds);
    let (log, heard) =
        (Spy::join(&mut runner, false), voiced(&mut runner, VoiceSettings::default()));
    tick(&mut runner, 0);
    log.take();

    runner.reload(table("Zero.\nOne! #line:one #audio:1\nTwo."), IfLost::Refuse).unwrap();
    assert!(runner.reload(table("New."), IfLost::Refuse).is_err());
    tick(&mut runner, 1);
    assert_eq!(log.take(), ["prepare Start 3", "now One!"]);
    assert_eq!(heard.take(), ["play 1"]);

    runner.reload(table("New."), IfLost::RestartNode).unwrap();
    tick(&mut runner, 1);
    assert_eq!((text(&runner), heard.take()[0].as_str()), ("New.", "stop"));
}

const ERRAND: &str = "<<once>>\n    Listen well.\n<<endonce>>\n<<detour Purse>>\nBe off.\n===
title: Purse\n---\n<<declare $pence = 0>>\n<<set $pence += 6>>\n<<jingle>>\n<<wait 0.02>>
-> Look inside.\n    {$pence} pence.\n-> Trust her.\n    Never.";

/// Plays a frame at a time, and logs the commands, lines and options. `each_frame` may replace the
/// runner with one from the function that it is given.
fn transcript(mut each_frame: impl FnMut(&mut Runner, &dyn Fn() -> Runner)) -> Vec<String> {
    let log = Log::default();
    let fresh = || {
        let (mut runner, log) = (Runner::new(Dialogue::new(table(ERRAND))), log.clone());
        runner.add_command("jingle", move || log.add("jingle"));
        runner.add_presenter(LinePresenter::default());
        runner.add_presenter(OptionsPresenter);
        runner
    };
    let mut runner = fresh();
    for _ in 0..2 {
        runner.start("Start").unwrap();
        while runner.is_running() {
            tick(&mut runner, 10);
            each_frame(&mut runner, &fresh);
            tick(&mut runner, 0);
            if let Some(options) = runner.options() {
                log.add(options.get(0).unwrap().line.text());
                runner.choose(0).unwrap();
                each_frame(&mut runner, &fresh);
            } else if let Some(line) = runner.line() {
                log.add(line.text());
                runner.next_line();
            }
        }
    }
    log.take()
}

const TWO_ERRANDS: [&str; 9] = [
    "Listen well.",
    "jingle",
    "Look inside.",
    "6 pence.",
    "Be off.",
    "jingle",
    "Look inside.",
    "12 pence.",
    "Be off.",
];

#[test]
fn a_story_is_the_same_when_saved_and_loaded_into_a_new_runner_every_frame() {
    assert_eq!(transcript(|_, _| {}), TWO_ERRANDS);
    let played = transcript(|runner, fresh| {
        let save = serde_json::to_string(&runner.snapshot()).unwrap();
        *runner = fresh();
        runner.restore(&serde_json::from_str(&save).unwrap(), IfLost::Refuse).unwrap();
    });
    assert_eq!(played, TWO_ERRANDS);
}

#[test]
fn a_story_is_the_same_when_an_edited_build_is_swapped_in_every_frame() {
    let mut edited = ERRAND.to_owned();
    let played = transcript(|runner, _| {
        edited.insert_str(0, "// A note.\n<<if false>>\n    Cut.\n<<endif>>\n");
        runner.reload(table(&edited), IfLost::Refuse).unwrap();
    });
    assert_eq!(played, TWO_ERRANDS);
}

#[test]
fn restoring_over_a_spoken_line_cuts_it_off_and_speaks_the_saved_one_from_its_start() {
    let mut runner = started(table("One. #audio:1\nTwo. #audio:2"));
    runner.set_asset_provider(InstantSounds);
    let heard = voiced(&mut runner, VoiceSettings::default());
    [0, 60].into_iter().for_each(|it| tick(&mut runner, it));
    let snapshot = runner.snapshot();
    tick(&mut runner, 40);
    runner.restore(&snapshot, IfLost::Refuse).unwrap();
    [0, 99].into_iter().for_each(|it| tick(&mut runner, it));
    assert_eq!(text(&runner), "One.");
    assert_eq!(heard.take(), ["play 1", "play 2", "stop", "gain 1.0", "play 1"]);
}

#[test]
fn a_lost_place_disturbs_no_presenter_until_the_game_decides() {
    let mut old = started(table("<<declare $pence = 0>>\n<<set $pence = 3>>\nGone."));
    tick(&mut old, 0);
    let mut runner = started(table("<<declare $pence = 0>>\nHere."));
    let log = Spy::join(&mut runner, false);
    tick(&mut runner, 0);
    log.take();

    assert!(runner.restore(&old.snapshot(), IfLost::Refuse).is_err());
    tick(&mut runner, 0);
    assert_eq!((text(&runner), log.take().len()), ("Here.", 0));

    assert!(runner.restore(&old.snapshot(), IfLost::KeepVariables).unwrap().lost.is_some());
    tick(&mut runner, 0);
    assert_eq!(log.take(), ["line over", "ended"]);
    assert_eq!(runner.dialogue().variable("$pence").unwrap(), 3.into());
}

#[test]
fn a_reload_shows_the_options_that_are_left_and_falls_through_if_none_is_available() {
    let mut runner = started(table("-> A\n-> B <<if false>>\n-> C\nAfter."));
    let log = Spy::join(&mut runner, true);
    tick(&mut runner, 0);
    log.take();
    runner.reload(table("-> B <<if false>>\n-> C\nAfter."), IfLost::Refuse).unwrap();
    assert_eq!(log.take(), ["prepare Start 3", "B|C"]);
    runner.reload(table("-> B <<if false>>\nAfter."), IfLost::Refuse).unwrap();
    tick(&mut runner, 0);
    assert_eq!(log.take(), ["prepare Start 2", "options over", "After."]);
}

#[test]
fn a_command_under_way_outlasts_a_reload() {
    let mut runner = started(table("<<wait 1>>\nOld."));
    [0, 600].into_iter().for_each(|it| tick(&mut runner, it));
    runner.reload(table("<<wait 1>>\nNew."), IfLost::Refuse).unwrap();
    tick(&mut runner, 399);
    assert_eq!(text(&runner), "");
    tick(&mut runner, 1);
    assert_eq!(text(&runner), "New.");
}
