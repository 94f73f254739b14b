//! Commands and their tasks.

use yarnspool_runtime::present::{Progress, Task};
use yarnspool_runtime::*;

use crate::kit::*;

#[test]
fn arguments_are_typed_and_the_same_in_every_locale() {
    let body = "<<declare $gap = 0.25>>\n<<flash {$gap} True>>\n<<hail \"Grey Gull\" twice>>\n<<hail Wren>>\nA #line:a";
    let mut runner = started(translated(body, "de", "line:a,Ä"));
    runner.set_locale(locale("de")).unwrap();
    let log = Log::default();
    let (flashes, hails) = (log.clone(), log.clone());
    runner
        .add_command("flash", move |gap: f32, is_red: bool| flashes.add(format!("{gap} {is_red}")));
    runner.add_command("hail", move |boat: &str, how: Option<String>| {
        hails.add(format!("{boat}/{how:?}"))
    });
    tick(&mut runner, 0);
    assert_eq!(log.take(), ["0.25 true", "Grey Gull/Some(\"twice\")", "Wren/None"]);
    assert_eq!(text(&runner), "Ä");
}

#[test]
fn a_command_that_fails_is_reported_at_its_line_and_the_dialogue_goes_on() {
    let mut runner = started(table(
        "<<dance>>\n<<row far>>\n<<row>>\n<<row 1 2>>\n<<row 9>>\n<<wait NaN>>\nOn.",
    ));
    runner.add_command("row", |miles: u8| if miles > 5 { Err("too far") } else { Ok(()) });
    tick(&mut runner, 0);
    assert_eq!(text(&runner), "On.");
    assert_eq!(
        problems(&mut runner)
            .iter()
            .map(|it| it.replace(" was not carried out", ""))
            .collect::<Vec<_>>(),
        [
            "Script.yarn:3: `<<dance>>`: the game has no such command",
            "Script.yarn:4: `<<row far>>`: argument 1 should be a whole number in range, but is `far`",
            "Script.yarn:5: `<<row>>`: argument 1 is missing, and should be a whole number in range",
            "Script.yarn:6: `<<row 1 2>>`: it has too many arguments: 2, where 1 is the most",
            "Script.yarn:7: `<<row 9>>`: too far",
            "Script.yarn:8: `<<wait NaN>>`: argument 1 should be a number, but is `NaN`",
        ]
    );
}

#[test]
fn wait_is_built_in_and_a_key_pressed_during_it_does_not_skip_the_next_line() {
    let mut runner = started(table("<<wait -1>>\n<<wait 0.5>>\nOne.\nTwo."));
    Spy::join(&mut runner, false);
    tick(&mut runner, 9000);
    runner.next_line();
    tick(&mut runner, 499);
    assert_eq!(text(&runner), "");
    [1, 16].into_iter().for_each(|it| tick(&mut runner, it));
    assert_eq!(text(&runner), "One.");
}

#[test]
fn a_task_takes_many_frames_and_sees_declared_variables() {
    let mut runner = started(table("<<declare $oil = 4>>\n<<burn>>\n{$oil} left."));
    runner.add_command("burn", || {
        Task::each_frame(|_, dialogue| {
            let oil = dialogue.variable("$oil").unwrap().as_number().unwrap();
            dialogue.set_variable("$oil", oil - 1.0).unwrap();
            Progress::finished_if(oil <= 2.0)
        })
    });
    (0..2).for_each(|_| tick(&mut runner, 16));
    assert_eq!(text(&runner), "");
    tick(&mut runner, 16);
    assert_eq!(text(&runner), "1 left.");
}

#[test]
fn the_game_can_take_a_command_into_its_own_loop() {
    let mut runner = started(table("<<walk home>>\nThere."));
    runner.set_fallback_command(|_: Command<'_>| Task::deferred());
    tick(&mut runner, 0);
    assert_eq!(runner.deferred_command().unwrap().text(), "walk home");
    let (task, completion) = Task::elsewhere();
    runner.answer_command(Ok(task));
    tick(&mut runner, 1000);
    assert!(runner.deferred_command().is_none() && runner.line().is_none());
    drop(completion);
    tick(&mut runner, 0);
    assert_eq!(text(&runner), "There.");
}

#[test]
fn an_endless_loop_of_commands_does_not_hold_up_the_frame() {
    let mut runner = started(table("<<unknown>>\n<<jump Start>>"));
    tick(&mut runner, 0);
    assert!(runner.is_running());
    assert_eq!(problems(&mut runner).len(), 256);
}
