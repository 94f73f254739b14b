//! The runner as a component.

use std::ops::{Deref, DerefMut};

use bevy_asset::AssetServer;
use bevy_ecs::prelude::*;
use yarnspool_runtime::present::Runner;
use yarnspool_runtime::{AssetCache, Dialogue, TagAssetProvider};

use crate::ServerLoader;
use crate::commands::defer_to_systems;
use crate::relay::{Notice, Relay};

/// A [`Runner`] that the plugin updates each frame. Steer it with
/// [`next_line`](Runner::next_line), [`choose`](Runner::choose), [`start`](Runner::start) and the
/// rest. A [`DialoguePlayer`](crate::DialoguePlayer) usually inserts it.
#[derive(Component)]
#[component(on_insert = defer_to_systems)]
#[require(DialogueSettings)]
pub struct DialogueRunner(Runner);

/// How the [`DialogueRunner`] on the same entity is paced.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct DialogueSettings {
    /// Whether each line stays until the next is asked for, as it does by default. Turn it off to
    /// leave that to presenters with clocks of their own, such as captions or auto-advance.
    pub holds_lines: bool,
    /// What times `<<wait>>`, typing and captions.
    pub clock: DialogueClock,
}

/// One of Bevy's clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DialogueClock {
    /// `Time<Virtual>`, which slows and pauses with the game.
    #[default]
    Virtual,
    /// `Time<Real>`, for a game that pauses its world during dialogue.
    Real,
}

impl Default for DialogueSettings {
    fn default() -> Self {
        Self { holds_lines: true, clock: DialogueClock::default() }
    }
}

impl DialogueRunner {
    /// A runner whose lines name their assets in `#audio:` tags, for `server` to load.
    pub fn new(dialogue: Dialogue, server: &AssetServer) -> Self {
        let mut runner = Runner::new(dialogue);
        runner.add_presenter(Relay::default());
        runner
            .set_asset_provider(TagAssetProvider::new(AssetCache::new(ServerLoader::new(server))));
        Self(runner)
    }

    pub(crate) fn relay(&mut self) -> &mut Relay {
        self.0.presenter_mut().expect("`new` adds the relay, and presenters are never removed")
    }

    pub(crate) fn notify(&mut self, notice: Notice) {
        self.relay().notices.push(notice);
    }
}

impl Deref for DialogueRunner {
    type Target = Runner;

    fn deref(&self) -> &Runner {
        &self.0
    }
}

impl DerefMut for DialogueRunner {
    fn deref_mut(&mut self) -> &mut Runner {
        &mut self.0
    }
}
