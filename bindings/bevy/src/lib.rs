//! Plays [Yarn](https://yarnspinner.dev) dialogue in Bevy, from `.spool` tables.
//!
//! Add the [`DialoguePlugin`], spawn a [`DialoguePlayer`], and observe its events:
//!
//! ```no_run
//! # use {bevy_app::prelude::*, bevy_asset::prelude::*, bevy_ecs::prelude::*};
//! use yarnspool_bevy::*;
//!
//! # let mut app = App::new();
//! app.add_plugins(DialoguePlugin)
//!     .add_dialogue_command("ring", |ring: Call<(u32,)>| println!("{} times", ring.arguments.0))
//!     .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
//!         let player = DialoguePlayer::new(assets.load("Game.spool")).starting_at("Start");
//!         commands.spawn(player).observe(say).observe(ask);
//!     });
//!
//! fn say(started: On<LineStarted>, mut runner: Single<&mut DialogueRunner>) {
//!     println!("{}", started.line().text());
//!     runner.next_line();
//! }
//!
//! fn ask(offered: On<OptionsOffered>, mut runner: Single<&mut DialogueRunner>) -> Result {
//!     let first = offered.options().iter().find(|option| option.is_available);
//!     Ok(runner.choose(first.map_or(0, |option| option.index))?)
//! }
//! ```

mod commands;
mod events;
mod loader;
mod play;
mod player;
mod plugin;
mod relay;
mod runner;
mod spool;
mod voice;

pub use yarnspool_runtime as runtime;

pub use self::commands::{AddDialogueCommand, Call};
pub use self::events::{
    DialogueEnded, DialogueFailed, DialogueProblem, DialogueReloaded, DialogueStarted, LineChanged,
    LineEnded, LineStarted, OptionsEnded, OptionsOffered,
};
pub use self::loader::ServerLoader;
pub use self::player::DialoguePlayer;
pub use self::plugin::{DialoguePlugin, DialogueSystems};
pub use self::runner::{DialogueClock, DialogueRunner, DialogueSettings};
pub use self::spool::Spool;
pub use self::voice::{ClipSpawner, VoiceClip};
