//! Ties a runner to an asset.

use std::ptr;

use bevy_asset::prelude::*;
use bevy_asset::{AsAssetId, AssetId};
use bevy_ecs::prelude::*;
use yarnspool_runtime::{Dialogue, IfLost, RestoreError, SharedVariables, Table};

use crate::relay::Notice;
use crate::{DialogueRunner, Spool};

/// Gives its entity a [`DialogueRunner`] once the table has loaded, and keeps that on the table's
/// latest build. Observe `On<Add, DialogueRunner>` to add functions and presenters.
///
/// Inserting another keeps the runner and its variables, and moves them to the new table.
#[derive(Component, Clone)]
pub struct DialoguePlayer {
    spool: Handle<Spool>,
    /// Taken when it is started.
    start: Option<String>,
    variables: Option<SharedVariables>,
}

impl DialoguePlayer {
    /// A player that waits for [`start`](yarnspool_runtime::present::Runner::start).
    pub fn new(spool: Handle<Spool>) -> Self {
        Self { spool, start: None, variables: None }
    }

    /// Starts at `node` as soon as the table has loaded.
    #[must_use]
    pub fn starting_at(self, node: impl Into<String>) -> Self {
        Self { start: Some(node.into()), ..self }
    }

    /// Shares variables with other dialogues. A runner that is already there keeps its own.
    #[must_use]
    pub fn with_variables(self, variables: SharedVariables) -> Self {
        Self { variables: Some(variables), ..self }
    }

    /// The table.
    pub fn spool(&self) -> &Handle<Spool> {
        &self.spool
    }

    fn dialogue(&self, table: Table) -> Dialogue {
        match self.variables.clone() {
            Some(variables) => Dialogue::with_storage(table, variables),
            None => Dialogue::new(table),
        }
    }

    fn start(&mut self, runner: &mut DialogueRunner) {
        if let Some(Err(error)) = self.start.take().map(|node| runner.start(&node)) {
            runner.notify(Notice::Failed(error));
        }
    }
}

impl AsAssetId for DialoguePlayer {
    type Asset = Spool;

    fn as_asset_id(&self) -> AssetId<Spool> {
        self.spool.id()
    }
}

type HasNews = Or<(Changed<DialoguePlayer>, AssetChanged<DialoguePlayer>)>;

pub(crate) fn follow_spools(
    mut commands: Commands,
    mut players: Query<(Entity, &mut DialoguePlayer, Option<&mut DialogueRunner>), HasNews>,
    spools: Res<Assets<Spool>>,
    server: Res<AssetServer>,
) {
    for (entity, mut player, runner) in &mut players {
        let Some(Spool(table)) = spools.get(&player.spool) else { continue };
        if let Some(mut runner) = runner {
            if !ptr::eq(table.as_bytes(), runner.dialogue().table().as_bytes()) {
                reload(&mut runner, table);
            }
            player.start(&mut runner);
        } else {
            let mut runner = DialogueRunner::new(player.dialogue(table.clone()), &server);
            player.start(&mut runner);
            commands.entity(entity).try_insert(runner);
        }
    }
}

fn reload(runner: &mut DialogueRunner, table: &Table) {
    let outcome = match runner.reload(table.clone(), IfLost::RestartNode) {
        // Refusing would leave the game on the old table with nothing to move it on.
        Err(RestoreError::Lost(_)) => runner.reload(table.clone(), IfLost::KeepVariables),
        outcome => outcome,
    };
    runner.notify(Notice::Reloaded(Box::new(outcome)));
}
