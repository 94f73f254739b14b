//! The box: a speaker, a line being typed, and a button for each option.

use bevy::prelude::*;
use yarnspool_bevy::runtime::present::LinePresenter;
use yarnspool_bevy::*;

const BRASS: Color = Color::srgb(0.95, 0.76, 0.4);
const SLATE: Color = Color::srgb(0.16, 0.19, 0.25);

#[derive(Component)]
struct Panel;

#[derive(Component)]
struct Speaker;

#[derive(Component)]
struct Speech;

#[derive(Component)]
struct OptionList;

/// The index of an option that is available.
#[derive(Component)]
pub struct Choice(pub usize);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_observer(add_typewriter)
        .add_observer(show_options)
        .add_observer(hide_options)
        .add_systems(Update, (show_panel, show_line, highlight).after(DialogueSystems));
}

fn spawn(mut commands: Commands) {
    let column = Node { flex_direction: FlexDirection::Column, row_gap: px(6), ..default() };
    commands.spawn((
        Panel,
        Node {
            position_type: PositionType::Absolute,
            left: px(24),
            right: px(24),
            bottom: px(24),
            min_height: px(120),
            padding: px(16).into(),
            border_radius: BorderRadius::all(px(10)),
            ..column.clone()
        },
        BackgroundColor(Color::srgb(0.05, 0.06, 0.09)),
        GlobalZIndex(1),
        Visibility::Hidden,
        children![
            (Speaker, Text::default(), TextColor(BRASS)),
            (Speech, Text::default()),
            (OptionList, column),
        ],
    ));
}

fn add_typewriter(_: On<Add, DialogueRunner>, mut runner: Single<&mut DialogueRunner>) {
    runner.add_presenter(LinePresenter::default());
}

fn show_panel(runner: Single<&DialogueRunner>, mut panel: Single<&mut Visibility, With<Panel>>) {
    let is_wanted = runner.line().is_some() || runner.options().is_some();
    panel.set_if_neq(if is_wanted { Visibility::Visible } else { Visibility::Hidden });
}

/// The last line stays up, above any options.
fn show_line(
    runner: Single<&DialogueRunner>,
    mut speaker: Single<&mut Text, With<Speaker>>,
    mut speech: Single<&mut Text, (With<Speech>, Without<Speaker>)>,
) {
    let Some(typewriter) = runner.presenter::<LinePresenter>() else { return };
    let Some(line) = typewriter.line() else { return };
    speaker.set_if_neq(line.character().unwrap_or_default().into());
    speech.set_if_neq(typewriter.typed().into());
}

fn show_options(
    offered: On<OptionsOffered>,
    list: Single<Entity, With<OptionList>>,
    mut commands: Commands,
) {
    for option in offered.options() {
        let label = Text(format!("{}. {}", option.index + 1, option.line.text()));
        let color = if option.is_available { Color::WHITE } else { Color::srgb(0.4, 0.4, 0.45) };
        let mut row = commands.spawn((
            ChildOf(*list),
            Node { padding: UiRect::axes(px(10), px(4)), ..default() },
            children![(label, TextColor(color))],
        ));
        if option.is_available {
            row.insert((Button, Choice(option.index)));
        }
    }
}

fn hide_options(
    _: On<OptionsEnded>,
    list: Single<Entity, With<OptionList>>,
    mut commands: Commands,
) {
    commands.entity(*list).despawn_children();
}

fn highlight(mut buttons: Query<(&Interaction, &mut BackgroundColor), Changed<Interaction>>) {
    for (interaction, mut background) in &mut buttons {
        background.0 = if *interaction == Interaction::None { SLATE } else { SLATE.lighter(0.1) };
    }
}
