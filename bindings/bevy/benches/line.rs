//! A line through Bevy, against the same line through the `Runner` that the plugin wraps.

#[path = "../../../benches/src/bench.rs"]
#[allow(dead_code, reason = "the main suites use the rest")]
mod bench;
#[path = "../../../benches/src/game.rs"]
#[allow(dead_code, reason = "the main suites use the rest")]
mod game;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use yarnspool_bevy::runtime::present::{Pace, Presenter, Progress, Runner, Stage};
use yarnspool_bevy::runtime::{Dialogue, LocalizedLine, Options, Table};
use yarnspool_bevy::*;

use self::bench::{Bench, Target, Work};
use self::game::Game;

const TARGET: Target = Target::AtMost(2.0);

/// Enough that running the schedule is a small part of each line.
const CROWD: usize = 200;

fn main() -> ExitCode {
    let table = Game::new(1000).table();
    let lines = count_lines(&table);
    let mut bench = Bench::ratios();

    let mut app = with_plugin(&table, CROWD, lines);
    let mut runners: Vec<_> = (0..CROWD).map(|_| runner(&table)).collect();
    bench.compare(
        &format!("Play in Bevy, {CROWD} dialogues, `Update` per line"),
        TARGET,
        Work::new("Bevy", lines * CROWD, || {
            play_with_plugin(&mut app, |app| app.world_mut().run_schedule(Update))
        }),
        Work::new("`Runner` with no Bevy", lines * CROWD, || {
            runners.iter_mut().for_each(start);
            while runners[0].is_running() {
                runners.iter_mut().for_each(step);
            }
        }),
    );

    let mut app = with_plugin(&table, 1, lines);
    let mut by_hand = empty_app();
    by_hand
        .insert_resource(ByHand(runner(&table)))
        .add_systems(Update, |mut runner: ResMut<ByHand>| step(&mut runner.0));
    bench.compare(
        "Play in Bevy, one dialogue, whole frames per line",
        TARGET,
        Work::new("Bevy", lines, || play_with_plugin(&mut app, App::update)),
        Work::new("`Runner` in a system", lines, || {
            start(&mut by_hand.world_mut().resource_mut::<ByHand>().0);
            while by_hand.world().resource::<ByHand>().0.is_running() {
                by_hand.update();
            }
        }),
    );
    bench.finish()
}

fn read(line: LocalizedLine<'_>) {
    black_box((line.id(), line.text(), line.character(), line.text_without_character()));
}

fn read_options(options: Options<'_>) {
    options.iter().for_each(|option| read(option.line));
}

/// With the variables cleared, every play takes the same route.
fn start(runner: &mut Runner) {
    runner.dialogue_mut().clear_variables();
    runner.start("Start").unwrap();
}

/// A player who presses a key each frame.
fn press(runner: &mut Runner) {
    match runner.options() {
        Some(_) => runner.choose(0).unwrap(),
        None => runner.next_line(),
    }
}

fn step(runner: &mut Runner) {
    press(runner);
    runner.update(Duration::ZERO).unwrap();
    assert!(runner.take_problems().next().is_none());
}

#[derive(Resource)]
struct ByHand(Runner);

#[derive(Resource, Default)]
struct Screen {
    lines: usize,
}

impl Screen {
    fn show(&mut self, line: LocalizedLine<'_>) {
        read(line);
        self.lines += 1;
    }
}

impl Presenter for Screen {
    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        self.show(line);
    }

    fn update_line(&mut self, _: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        Progress::finished_if(stage.pace() == Pace::NextLine)
    }

    fn handles_options(&self) -> bool {
        true
    }

    fn show_options(&mut self, options: Options<'_>, _: &mut Stage<'_>) {
        read_options(options);
    }
}

fn runner(table: &Table) -> Runner {
    let mut runner = Runner::new(Dialogue::new(table.clone()));
    runner.add_presenter(Screen::default());
    runner.add_command("pan", |side: &str, amount: f32| _ = black_box((side, amount)));
    runner
}

fn count_lines(table: &Table) -> usize {
    let mut runner = runner(table);
    start(&mut runner);
    while runner.is_running() {
        step(&mut runner);
    }
    runner.presenter::<Screen>().unwrap().lines
}

fn empty_app() -> App {
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..AssetPlugin::default() };
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, assets));
    app
}

/// Also checks that each dialogue shows `lines` lines, as the other side's do.
fn with_plugin(table: &Table, dialogues: usize, lines: usize) -> App {
    let press_all = |mut runners: Query<&mut DialogueRunner>| {
        runners.iter_mut().for_each(|mut runner| press(&mut runner));
    };
    let mut app = empty_app();
    app.add_plugins(DialoguePlugin)
        .init_resource::<Screen>()
        .add_systems(Update, press_all.before(DialogueSystems))
        .add_dialogue_command("pan", |call: Call<(String, f32)>| _ = black_box(call.arguments))
        .add_observer(|it: On<LineStarted>, mut screen: ResMut<Screen>| screen.show(it.line()))
        .add_observer(|it: On<OptionsOffered>| read_options(it.options()))
        .add_observer(|it: On<DialogueProblem>| -> () { panic!("{}", it.problem) });
    let spool = app.world_mut().resource_mut::<Assets<Spool>>().add(Spool(table.clone()));
    app.world_mut().spawn_batch(vec![DialoguePlayer::new(spool); dialogues]);
    app.update();

    play_with_plugin(&mut app, App::update);
    assert_eq!(app.world().resource::<Screen>().lines, lines * dialogues);
    app
}

fn play_with_plugin(app: &mut App, frame: fn(&mut App)) {
    let mut runners = app.world_mut().query::<&mut DialogueRunner>();
    runners.iter_mut(app.world_mut()).for_each(|mut runner| start(&mut runner));
    while runners.iter(app.world()).any(|runner| runner.is_running()) {
        frame(app);
    }
}
