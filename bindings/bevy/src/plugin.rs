//! What is added to an app.

use bevy_app::{App, Plugin, Update};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;

use crate::spool::{Spool, SpoolLoader};
use crate::{play, player, voice};

/// Loads `.spool` files and plays every [`DialogueRunner`](crate::DialogueRunner). Add it after
/// `DefaultPlugins`, or after `TaskPoolPlugin`, `TimePlugin` and `AssetPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct DialoguePlugin;

/// The plugin's systems, which run in [`Update`]. Read input before them and draw after them, so
/// that neither is a frame late. A run condition on this set pauses all dialogue.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DialogueSystems;

impl Plugin for DialoguePlugin {
    fn build(&self, app: &mut App) {
        let systems = (player::follow_spools, play::play, voice::follow_clips);
        app.init_asset::<Spool>()
            .register_asset_loader(SpoolLoader)
            .add_systems(Update, systems.chain().in_set(DialogueSystems));
    }
}
