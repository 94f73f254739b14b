//! `<<sail PERCENT>>`, a command that takes many frames.

use bevy::prelude::*;
use yarnspool_bevy::runtime::present::Completion;
use yarnspool_bevy::*;

const PERCENT_PER_SECOND: f32 = 30.0;

/// How far across the window it is, in percent.
#[derive(Component)]
struct Boat(f32);

#[derive(Component)]
struct Voyage {
    to: f32,
    _completion: Completion,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::srgb(0.36, 0.43, 0.5)))
        .add_systems(Startup, spawn)
        .add_dialogue_command("sail", cast_off)
        .add_systems(Update, sail.before(DialogueSystems));
}

fn spawn(mut commands: Commands) {
    commands.spawn((
        Node { top: percent(30), width: percent(100), height: percent(70), ..default() },
        BackgroundColor(Color::srgb(0.12, 0.24, 0.34)),
        children![(
            Boat(0.0),
            Node {
                top: px(-18),
                width: px(110),
                height: px(28),
                border_radius: BorderRadius::bottom(px(24)),
                ..default()
            },
            BackgroundColor(Color::srgb(0.62, 0.3, 0.2)),
        )],
    ));
}

fn cast_off(call: Call<(f32,)>, boat: Single<Entity, With<Boat>>, mut commands: Commands) {
    commands.entity(*boat).insert(Voyage { to: call.arguments.0, _completion: call.completion });
}

fn sail(
    boat: Single<(Entity, &mut Boat, &mut Node, &Voyage)>,
    time: Res<Time>,
    mut commands: Commands,
) {
    let (entity, mut boat, mut node, voyage) = boat.into_inner();
    let (left, reach) = (voyage.to - boat.0, PERCENT_PER_SECOND * time.delta_secs());
    boat.0 += left.clamp(-reach, reach);
    node.left = percent(boat.0);
    if left.abs() <= reach {
        commands.entity(entity).remove::<Voyage>();
    }
}
