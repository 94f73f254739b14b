//! One frame of every dialogue.

use std::mem;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Real, Time, Virtual};

use crate::relay::{Notice, Spares};
use crate::{DialogueClock, DialogueRunner, DialogueSettings, commands};

/// Keeps a loop of commands that finish at once from holding up the frame.
const COMMANDS_PER_FRAME: usize = 1000;

type Runners = QueryState<(Entity, &'static mut DialogueRunner, &'static DialogueSettings)>;

pub(crate) fn play(
    world: &mut World,
    runners: &mut Runners,
    mut entities: Local<Vec<Entity>>,
    mut outbox: Local<Outbox>,
) {
    let virtual_time = world.resource::<Time<Virtual>>().delta();
    let real_time = world.resource::<Time<Real>>().delta();
    // Listed first, since observers and commands may spawn and despawn runners.
    entities.extend(runners.iter(world).map(|(entity, ..)| entity));
    if entities.is_empty() {
        // They would keep the last table in memory.
        outbox.spares = Spares::default();
    }
    for entity in entities.drain(..) {
        let Ok((_, runner, settings)) = runners.get_mut(world, entity) else { continue };
        let elapsed = match settings.clock {
            DialogueClock::Virtual => virtual_time,
            DialogueClock::Real => real_time,
        };
        let is_at_command = outbox.update(runner, settings, elapsed);
        outbox.send(entity, world);
        if is_at_command {
            run_commands(entity, world, runners, &mut outbox);
        }
    }
}

fn run_commands(entity: Entity, world: &mut World, runners: &mut Runners, outbox: &mut Outbox) {
    for _ in 0..COMMANDS_PER_FRAME {
        let Some(outcome) = commands::carry_out(entity, world) else { break };
        let Ok((_, mut runner, settings)) = runners.get_mut(world, entity) else { break };
        runner.answer_command(outcome);
        outbox.update(runner, settings, Duration::ZERO);
        outbox.send(entity, world);
    }
}

/// What one update of a runner leaves for its observers.
#[derive(Default)]
pub(crate) struct Outbox {
    notices: Vec<Notice>,
    spares: Spares,
}

impl Outbox {
    /// Returns whether the runner has come to a deferred command.
    fn update(
        &mut self,
        mut runner: Mut<DialogueRunner>,
        settings: &DialogueSettings,
        elapsed: Duration,
    ) -> bool {
        if runner.is_running() {
            runner.set_changed();
        }
        let runner = runner.bypass_change_detection();
        let relay = runner.relay();
        relay.holds_lines = settings.holds_lines;
        mem::swap(&mut self.spares, &mut relay.spares);
        let outcome = runner.update(elapsed);
        let relay = runner.relay();
        mem::swap(&mut self.spares, &mut relay.spares);
        mem::swap(&mut self.notices, &mut relay.notices);

        // The end goes last, since its observers are likely to despawn the entity.
        let has_ended = self.notices.pop_if(|notice| matches!(notice, Notice::Ended)).is_some();
        for problem in runner.take_problems() {
            self.notices.push(Notice::Problem(Box::new(problem)));
        }
        if let Err(error) = outcome {
            self.notices.push(Notice::Failed(error));
        }
        if has_ended {
            self.notices.push(Notice::Ended);
        }
        runner.deferred_command().is_some()
    }

    fn send(&mut self, entity: Entity, world: &mut World) {
        for notice in self.notices.drain(..) {
            if world.entities().contains_spawned(entity) {
                notice.trigger(entity, world, &mut self.spares);
                // So that the next event's observers find what this one's have spawned.
                world.flush();
            }
        }
    }
}
