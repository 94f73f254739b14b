use std::fs;

use bevy_app::Update;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use yarnspool_bevy::runtime::present::LinePresenter;
use yarnspool_bevy::runtime::{Dialogue, IfLost, Locale, SharedVariables};
use yarnspool_bevy::*;
use yarnspool_compiler::Project;

use crate::game::{FRAME, Game, NOTHING, Seen, table};

#[test]
fn lines_and_options_wait_for_the_game() {
    let mut game = Game::new("Rosa: Row?\n-> Sail. <<if false>>\n-> Row {1 + 1}.\n    Off.");
    assert_eq!(game.start(), ["started", "Rosa: Row?"]);
    assert_eq!(game.frames(5), NOTHING);
    assert_eq!(game.next_line(), ["/line", "(Sail.)[Row 2.]"]);
    assert_eq!(game.next_line(), NOTHING);
    game.runner().choose(1).unwrap();
    assert_eq!(game.frame(), ["/options", "Off."]);
    assert_eq!(game.next_line(), ["/line", "ended"]);
    assert_eq!(game.frames(2), NOTHING);
}

#[test]
fn observers_can_steer_the_runner() {
    let mut game = Game::new("One.\n-> A\n-> B\n    Two.");
    game.app
        .add_observer(|_: On<LineStarted>, mut it: Single<&mut DialogueRunner>| it.next_line())
        .add_observer(|_: On<OptionsOffered>, mut it: Single<&mut DialogueRunner>| {
            it.choose(1).unwrap();
        });
    game.start();
    assert_eq!(game.frames(3), ["/line", "[A][B]", "/options", "Two.", "/line", "ended"]);
}

#[test]
fn an_observer_finds_what_the_event_before_spawned() {
    let mut game = Game::new("One.");
    game.app
        .add_observer(|_: On<DialogueStarted>, mut commands: Commands| {
            commands.spawn(Name::new("box"));
        })
        .add_observer(|_: On<LineStarted>, name: Single<&Name>, mut seen: ResMut<Seen>| {
            seen.0.push(name.to_string());
        });
    assert!(game.start().contains(&"box".to_owned()));
}

#[test]
fn kept_events_keep_their_text() {
    #[derive(Resource, Default)]
    struct History(Vec<LineStarted>, Vec<OptionsOffered>);

    let mut game = Game::new("A {1}\n-> B {2}\n-> C\nD {3}\n-> E {4}");
    game.app
        .init_resource::<History>()
        .add_observer(|it: On<LineStarted>, mut all: ResMut<History>| all.0.push(it.clone()))
        .add_observer(|it: On<OptionsOffered>, mut all: ResMut<History>| all.1.push(it.clone()));
    game.start();
    game.next_line();
    game.runner().choose(0).unwrap();
    game.frame();
    assert_eq!(game.next_line(), ["/line", "[E 4]"]);

    let History(lines, groups) = game.app.world().resource();
    let options = groups.iter().flat_map(|it| it.options()).map(|it| it.line);
    let texts = lines.iter().map(LineStarted::line).chain(options).map(|line| line.text());
    assert_eq!(texts.collect::<Vec<_>>(), ["A 1", "D 3", "B 2", "C", "E 4"]);
}

#[test]
fn a_presenter_can_pace_lines() {
    let mut game = Game::new("One.\nTwo.");
    game.insert(DialogueSettings { holds_lines: false, ..DialogueSettings::default() });
    game.on_runner(|runner, _| {
        runner.add_presenter(LinePresenter::default().with_speed(0.0).with_auto_advance(FRAME * 3));
    });
    game.start();
    assert_eq!(game.frames(2), NOTHING);
    assert_eq!(game.frame(), ["/line", "Two."]);
}

#[test]
fn only_the_real_clock_runs_while_the_game_is_paused() {
    let mut game = Game::new("<<wait 0.05>>\nLater.");
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    assert_eq!(game.start(), ["started"]);
    assert_eq!(game.frames(10), NOTHING);
    game.insert(DialogueSettings { clock: DialogueClock::Real, ..DialogueSettings::default() });
    assert_eq!(game.frames(4), NOTHING);
    assert_eq!(game.frame(), ["Later."]);
}

#[test]
fn functions_are_added_before_the_first_line() {
    let mut game = Game::new("Fare: {fare() + 1}");
    game.on_runner(|runner, _| runner.dialogue_mut().add_function("fare", || 2.0));
    assert_eq!(game.start(), ["started", "Fare: 3"]);
}

#[test]
fn a_failure_is_told_before_the_end_despawns_the_entity() {
    let mut game = Game::new("Fare: {fare() + 1}");
    game.app.add_observer(|ended: On<DialogueEnded>, mut commands: Commands| {
        commands.entity(ended.entity).despawn();
    });
    let [started, failed, ended] = game.start().try_into().unwrap();
    assert_eq!([started, ended], ["started", "ended"]);
    assert!(failed.starts_with("failed: ") && failed.contains("`fare`"), "{failed}");
    assert_eq!(game.frame(), NOTHING);
}

#[test]
fn a_despawned_dialogue_has_no_more_events() {
    let mut game = Game::new("One.");
    game.app
        .add_observer(|started: On<DialogueStarted>, mut commands: Commands| {
            commands.entity(started.entity).despawn();
        })
        .add_observer(|_: On<LineStarted>, mut seen: ResMut<Seen>| seen.0.push("late".into()));
    assert_eq!(game.start(), ["started"]);
}

#[test]
fn an_unknown_node_fails_and_another_player_starts_afresh() {
    let mut game = Game::new("One.");
    game.insert(game.player().starting_at("Strat"));
    let [failed] = game.next_events().try_into().unwrap();
    assert!(failed.starts_with("failed: ") && failed.contains("`Strat`"), "{failed}");
    assert_eq!(game.start(), ["started", "One."]);
    assert_eq!(game.start(), ["/line", "ended", "started", "One."]);
}

#[test]
fn dialogues_share_variables_and_not_events() {
    let mut game = Game::new("<<declare $calls = 0>>\n<<set $calls += 1>>\nCall {$calls}.");
    let player = game.player().starting_at("Start").with_variables(SharedVariables::default());
    game.insert(player.clone());
    assert_eq!(game.next_events(), ["started", "Call 1."]);
    let other = game.app.world_mut().spawn(player).id();
    assert_eq!(game.frame(), NOTHING);
    let other = game.app.world().get::<DialogueRunner>(other).unwrap();
    assert_eq!(other.line().unwrap().text(), "Call 2.");
}

#[test]
fn a_runner_needs_no_asset_and_restores_a_save() {
    let mut game = Game::with_files(&[]);
    game.insert(DialogueRunner::new(Dialogue::new(table("One.\nTwo.")), &game.server()));
    game.runner().start("Start").unwrap();
    assert_eq!(game.frame(), ["started", "One."]);
    let save = game.runner().snapshot();
    game.next_line();
    game.runner().restore(&save, IfLost::Refuse).unwrap();
    assert_eq!(game.frame(), ["/line", "ended", "started", "One."]);
}

#[test]
fn a_change_of_language_changes_the_line() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
    write("Game.yarn", "title: Start\n---\nHello. #line:hello\n===\n");
    write("de.csv", "id,text\nline:hello,Hallo.\n");
    write(
        "Game.yarnproject",
        r#"{"projectFileVersion": 4, "baseLanguage": "en", "localisation": {"de": {"strings": "de.csv"}}}"#,
    );
    let project = Project::load(&[folder.path().join("Game.yarnproject")]).unwrap();
    let table = project.compile().unwrap().to_table();

    let mut game = Game::with_files(&[("Game.spool", table.as_bytes())]);
    game.start();
    game.runner().set_locale(Locale::parse("de").unwrap()).unwrap();
    assert_eq!(game.frame(), ["now Hallo."]);
}

#[test]
fn a_runner_counts_as_changed_only_while_it_runs() {
    let note = |_: Single<(), Changed<DialogueRunner>>, mut seen: ResMut<Seen>| {
        seen.0.push("changed".into());
    };
    let mut game = Game::new("One.");
    game.app.add_systems(Update, note.after(DialogueSystems));
    game.start();
    assert_eq!(game.frame(), ["changed"]);
    game.next_line();
    assert_eq!(game.frames(2), NOTHING);
}

#[test]
fn dialogues_on_different_tables_each_get_their_own_text() {
    let mut game = Game::with_files(&[]);
    game.app
        .add_observer(|it: On<LineStarted>, mut seen: ResMut<Seen>| {
            seen.0.push(it.line().text().into());
        })
        .add_observer(|it: On<OptionsOffered>, mut seen: ResMut<Seen>| {
            seen.0.push(it.options().iter().map(|it| it.line.text()).collect());
        });
    for body in ["A{1}", "B", "-> C\n-> D{2}\n-> E", "-> F{3}"] {
        let mut runner = DialogueRunner::new(Dialogue::new(table(body)), &game.server());
        runner.start("Start").unwrap();
        game.app.world_mut().spawn(runner);
    }
    assert_eq!(game.frame(), ["A1", "B", "CD2E", "F3"]);
}
