//! One frame of every dialogue.

use std::collections::VecDeque;
use std::time::Duration;

use bevy_ecs::prelude::*;
use bevy_time::{Real, Time, Virtual};

use crate::relay::Notice;
use crate::{DialogueClock, DialogueRunner, DialogueSettings, commands};

/// Keeps a loop of commands that finish at once from holding up the frame.
const COMMANDS_PER_FRAME: usize = 1000;

type Runners = QueryState<(Entity, &'static mut DialogueRunner, &'static DialogueSettings)>;

/// What the runners have left for the world.
#[derive(Default)]
pub(crate) struct Agenda {
    notices: Vec<(Entity, Notice)>,
    at_commands: VecDeque<Entity>,
}

pub(crate) fn play(world: &mut World, runners: &mut Runners, mut agenda: Local<Agenda>) {
    let virtual_time = world.resource::<Time<Virtual>>().delta();
    let real_time = world.resource::<Time<Real>>().delta();
    for (entity, runner, settings) in runners.iter_mut(world) {
        let elapsed = match settings.clock {
            DialogueClock::Virtual => virtual_time,
            DialogueClock::Real => real_time,
        };
        agenda.update(entity, runner, settings, elapsed);
    }
    agenda.trigger(world);

    for _ in 0..COMMANDS_PER_FRAME {
        for _ in 0..agenda.at_commands.len() {
            let Some(entity) = agenda.at_commands.pop_front() else { break };
            let Some(outcome) = commands::carry_out(entity, world) else { continue };
            if let Ok((_, mut runner, settings)) = runners.get_mut(world, entity) {
                runner.answer_command(outcome);
                agenda.update(entity, runner, settings, Duration::ZERO);
            }
            agenda.trigger(world);
        }
        if agenda.at_commands.is_empty() {
            break;
        }
    }
    // Any that are left are still at their commands next frame.
    agenda.at_commands.clear();
}

impl Agenda {
    fn update(
        &mut self,
        entity: Entity,
        mut runner: Mut<DialogueRunner>,
        settings: &DialogueSettings,
        elapsed: Duration,
    ) {
        if runner.is_running() {
            runner.set_changed();
        }
        let runner = runner.bypass_change_detection();
        runner.relay().holds_lines = settings.holds_lines;
        let outcome = runner.update(elapsed);

        // The end goes last, since its observers are likely to despawn the entity.
        let notices = &mut runner.relay().notices;
        let end = notices.pop_if(|notice| matches!(notice, Notice::Ended));
        let mut note = |notice| self.notices.push((entity, notice));
        notices.drain(..).for_each(&mut note);
        runner.take_problems().for_each(|problem| note(Notice::Problem(Box::new(problem))));
        outcome.err().map(Notice::Failed).into_iter().chain(end).for_each(note);

        if runner.deferred_command().is_some() {
            self.at_commands.push_back(entity);
        }
    }

    fn trigger(&mut self, world: &mut World) {
        for (entity, notice) in self.notices.drain(..) {
            if world.get_entity(entity).is_ok() {
                notice.trigger(entity, world);
                // So that the next event's observers find what this one's have spawned.
                world.flush();
            }
        }
    }
}
