//! A dialogue box with a typewriter, option buttons, a voice clip and a command that takes time.
//!
//! Space or Enter goes on, and a click or a number picks an option. With `--unattended` it plays
//! itself, and fails on any problem.

mod boat;
mod input;
mod panel;
mod sound;

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use yarnspool_bevy::*;

fn main() -> AppExit {
    let window = Window { title: "Crossing".into(), resolution: (800, 450).into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((DialoguePlugin, boat::plugin, input::plugin, panel::plugin, sound::plugin))
        .add_systems(Startup, start)
        .add_systems(
            Update,
            explain_missing_table.run_if(not(any_with_component::<DialogueRunner>)),
        )
        .add_observer(|_: On<DialogueFailed>, exit: MessageWriter<AppExit>| fail(exit))
        .add_observer(|_: On<DialogueEnded>, mut exit: MessageWriter<AppExit>| {
            exit.write(AppExit::Success);
        });
    if std::env::args().any(|argument| argument == "--unattended") {
        app.add_plugins(input::unattended)
            .add_observer(|_: On<DialogueProblem>, exit: MessageWriter<AppExit>| fail(exit));
    }
    app.run()
}

fn start(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn(DialoguePlayer::new(assets.load("Crossing.spool")).starting_at("Start"));
}

fn explain_missing_table(
    failures: MessageReader<AssetLoadFailedEvent<Spool>>,
    exit: MessageWriter<AppExit>,
) {
    if !failures.is_empty() {
        error!("in the example's folder, first run `spool compile story/Crossing.yarn -o assets`");
        fail(exit);
    }
}

fn fail(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}
