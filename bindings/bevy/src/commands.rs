//! A script's commands, carried out by systems.

use std::collections::HashMap;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::system::{RegisteredSystemError, SystemId};
use bevy_ecs::world::DeferredWorld;
use yarnspool_runtime::Command;
use yarnspool_runtime::present::{CommandArguments, CommandError, Completion, Task};

use crate::DialogueRunner;

/// The first parameter of a system that carries out a command.
///
/// The dialogue goes on when the `completion` is dropped. For a command that takes many frames,
/// keep it in a component, and remove that when the work is done:
///
/// ```
/// # use {bevy_app::App, bevy_ecs::prelude::*};
/// use yarnspool_bevy::runtime::present::Completion;
/// use yarnspool_bevy::{AddDialogueCommand, Call};
///
/// #[derive(Component)]
/// struct Walk {
///     metres: f32,
///     _completion: Completion,
/// }
///
/// // <<walk Rosa 2.5>>
/// fn walk(call: Call<(String, f32)>, cast: Query<(Entity, &Name)>, mut commands: Commands) -> Result {
///     let (who, metres) = call.arguments;
///     let (walker, _) = cast.iter().find(|(_, name)| name.as_str() == who).ok_or("no such actor")?;
///     commands.entity(walker).insert(Walk { metres, _completion: call.completion });
///     Ok(())
/// }
///
/// App::new().add_dialogue_command("walk", walk);
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Call<A = ()> {
    /// The runner's entity.
    pub entity: Entity,
    /// A tuple of numbers, `bool`s and `String`s, with `Option` for those that may be left out.
    pub arguments: A,
    /// Holds the dialogue at this command.
    pub completion: Completion,
}

impl<A: 'static> SystemInput for Call<A> {
    type Param<'i> = Self;
    type Inner<'i> = Self;

    fn wrap(this: Self::Inner<'_>) -> Self::Param<'_> {
        this
    }
}

/// Adds commands to an [`App`].
pub trait AddDialogueCommand {
    /// Has `system` carry out `<<name ...>>` for every dialogue, in place of any that did, `wait`
    /// included. Its first parameter is a [`Call`].
    ///
    /// If the arguments do not fit, or the system fails or is skipped, that is a
    /// [`DialogueProblem`](crate::DialogueProblem) and the dialogue goes on.
    fn add_dialogue_command<A, Marker>(
        &mut self,
        name: &str,
        system: impl IntoSystem<Call<A>, (), Marker> + 'static,
    ) -> &mut Self
    where
        A: for<'a> CommandArguments<Borrowed<'a> = A> + 'static;
}

impl AddDialogueCommand for App {
    fn add_dialogue_command<A, Marker>(
        &mut self,
        name: &str,
        system: impl IntoSystem<Call<A>, (), Marker> + 'static,
    ) -> &mut Self
    where
        A: for<'a> CommandArguments<Borrowed<'a> = A> + 'static,
    {
        let world = self.world_mut();
        let system = world.register_system(system);
        let handler: Handler = Arc::new(move |entity, world| run(system, entity, world));
        world.get_resource_or_init::<Handlers>().0.insert(name.to_owned(), handler);
        for mut runner in world.query::<&mut DialogueRunner>().iter_mut(world) {
            runner.add_command(name, defer);
        }
        self
    }
}

type Handler = Arc<dyn Fn(Entity, &mut World) -> Result<Task, CommandError> + Send + Sync>;

#[derive(Resource, Default)]
struct Handlers(HashMap<String, Handler>);

fn defer(_: Command<'_>) -> Task {
    Task::deferred()
}

/// Has a new runner stop at each command that is a system.
pub(crate) fn defer_to_systems(mut world: DeferredWorld, context: HookContext) {
    let handlers = world.get_resource::<Handlers>();
    let names: Vec<_> = handlers.into_iter().flat_map(|it| it.0.keys().cloned()).collect();
    if let Some(mut runner) = world.get_mut::<DialogueRunner>(context.entity) {
        names.iter().for_each(|name| runner.add_command(name, defer));
    }
}

/// Runs the system for the command that `entity` is at. Gives `None` if an observer has moved the
/// dialogue on, or the game itself deferred the command and so will answer it.
pub(crate) fn carry_out(entity: Entity, world: &mut World) -> Option<Result<Task, CommandError>> {
    let name = deferred_command(entity, world)?.name();
    let handler = Arc::clone(world.get_resource::<Handlers>()?.0.get(name)?);
    Some(handler(entity, world))
}

fn deferred_command(entity: Entity, world: &World) -> Option<Command<'_>> {
    world.get::<DialogueRunner>(entity)?.deferred_command()
}

fn run<A>(
    system: SystemId<Call<A>>,
    entity: Entity,
    world: &mut World,
) -> Result<Task, CommandError>
where
    A: for<'a> CommandArguments<Borrowed<'a> = A> + 'static,
{
    let arguments = A::read(deferred_command(entity, world).ok_or(CommandError::Unknown)?)?;
    let (task, completion) = Task::elsewhere();
    let cause = match world.run_system_with(system, Call { entity, arguments, completion }) {
        Ok(()) => return Ok(task),
        Err(RegisteredSystemError::Failed(error)) => without_backtrace(&error),
        Err(error) => error.to_string(),
    };
    Err(CommandError::Failed(cause))
}

/// Bevy has no way to ask for the message alone. The script's file and line say more.
fn without_backtrace(error: &BevyError) -> String {
    let is_frame = |line: &str| {
        let number = line.strip_prefix(' ').and_then(|line| line.split_once(": "));
        number.is_some_and(|(number, _)| number.trim().parse::<usize>().is_ok())
    };
    error.to_string().lines().take_while(|line| !is_frame(line)).collect::<Vec<_>>().join("\n")
}
