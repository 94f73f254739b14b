use bevy_app::Update;
use bevy_ecs::prelude::*;
use yarnspool_bevy::runtime::present::{Completion, Task};
use yarnspool_bevy::*;

use crate::game::{Game, NOTHING, Seen};

fn ring(call: Call<(String, Option<u32>)>, mut seen: ResMut<Seen>) {
    seen.0.push(format!("{:?}", call.arguments));
}

#[test]
fn commands_that_finish_at_once_take_no_frame() {
    let mut game = Game::new("One.\n<<ring \"old bell\" {1 + 1}>>\n<<ring gong>>\nTwo.");
    game.app.add_dialogue_command("ring", ring);
    game.start();
    let rung = [r#"("old bell", Some(2))"#, r#"("gong", None)"#];
    assert_eq!(game.next_line(), ["/line", rung[0], rung[1], "Two."]);
}

#[derive(Component)]
struct Walk {
    steps: u32,
    _completion: Completion,
}

fn walking_game() -> Game {
    let start = |call: Call<(u32,)>, mut commands: Commands| {
        commands.spawn(Walk { steps: call.arguments.0, _completion: call.completion });
    };
    let step = |mut walks: Query<(Entity, &mut Walk)>, mut commands: Commands| {
        for (entity, mut walk) in &mut walks {
            walk.steps -= 1;
            if walk.steps == 0 {
                commands.entity(entity).despawn();
            }
        }
    };
    let mut game = Game::new("<<walk 3>>\nThere.\n===\ntitle: Other\n---\nOne.\nTwo.");
    game.app.add_dialogue_command("walk", start).add_systems(Update, step.before(DialogueSystems));
    assert_eq!(game.start(), ["started"]);
    game
}

#[test]
fn a_kept_completion_holds_the_dialogue() {
    let mut game = walking_game();
    assert_eq!(game.frames(2), NOTHING);
    assert_eq!(game.frame(), ["There."]);
}

#[test]
fn a_completion_from_before_a_restart_does_nothing() {
    let mut game = walking_game();
    game.runner().start("Other").unwrap();
    assert_eq!(game.frames(5), ["ended", "started", "One."]);
}

#[test]
fn a_system_reaches_its_own_runner() {
    let mut game = Game::new("<<declare $oil = 0>>\n<<fill>>\n{$oil} cans.");
    game.app.add_dialogue_command("fill", |call: Call, world: &mut World| {
        let mut runner = world.get_mut::<DialogueRunner>(call.entity).unwrap();
        runner.dialogue_mut().set_variable("$oil", 3.0).unwrap();
    });
    assert_eq!(game.start(), ["started", "3 cans."]);
}

#[test]
fn a_system_may_stop_or_despawn_its_dialogue() {
    let mut game = Game::new("<<quit>>\nNever.");
    game.app.add_dialogue_command("quit", |_: Call, mut it: Single<&mut DialogueRunner>| it.stop());
    assert_eq!(game.start(), ["started", "ended"]);

    game.app.add_dialogue_command("quit", |call: Call, mut commands: Commands| {
        commands.entity(call.entity).despawn();
    });
    assert_eq!(game.start(), ["started"]);
    assert_eq!(game.frame(), NOTHING);
}

#[test]
fn a_command_that_cannot_be_carried_out_is_a_problem() {
    let mut game = Game::new("<<ring bell twice>>\n<<rign>>\n<<sink>>\n<<walk>>\nStill here.");
    game.app
        .add_dialogue_command("ring", ring)
        .add_dialogue_command("sink", |_: Call| -> Result { Err("there is no boat".into()) })
        .add_dialogue_command("walk", |_: Call, _: Single<&Walk>| {});
    let mut seen = game.start();
    // A problem follows the other events of its update.
    seen.retain(|it| it != "Still here.");
    let [_, argument, unknown, failed, skipped] = seen.try_into().unwrap();
    assert_eq!(
        [argument, unknown, failed],
        [
            "line 3: `<<ring bell twice>>` was not carried out: argument 2 should be a whole number in range, but is `twice`",
            "line 4: `<<rign>>` was not carried out: the game has no such command",
            "line 5: `<<sink>>` was not carried out: there is no boat",
        ]
    );
    assert!(skipped.starts_with("line 6: `<<walk>>` was not carried out: System did not run"));
    assert_eq!(game.runner().line().unwrap().text(), "Still here.");
}

#[test]
fn a_system_can_replace_wait_for_a_runner_that_is_already_there() {
    let mut game = Game::new("One.\n<<wait 60>>\nTwo.");
    game.start();
    game.app.add_dialogue_command("wait", |_: Call<(f32,)>| {});
    assert_eq!(game.next_line(), ["/line", "Two."]);
}

#[test]
fn a_command_that_the_game_defers_is_left_to_it() {
    let mut game = Game::new("<<think>>\nDone.");
    game.on_runner(|runner, _| runner.add_command("think", Task::deferred));
    game.start();
    assert_eq!(game.frames(2), NOTHING);
    game.runner().answer_command(Ok(Task::done()));
    assert_eq!(game.frame(), ["Done."]);
}

#[test]
fn an_endless_loop_of_commands_lets_frames_end() {
    let mut game = Game::new("<<ring bell>>\n<<jump Start>>");
    game.app.add_dialogue_command("ring", ring);
    game.start();
    assert_eq!(game.frame().len(), 1000);
}
