//! The player's keys and clicks, or a stand-in for them.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use yarnspool_bevy::runtime::present::LinePresenter;
use yarnspool_bevy::*;

use crate::panel::Choice;

const DIGITS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (go_on, choose).before(DialogueSystems));
}

pub fn unattended(app: &mut App) {
    let is_time = on_timer(Duration::from_secs(1));
    app.add_systems(Update, play_alone.run_if(is_time).before(choose))
        .add_observer(|started: On<LineStarted>| println!("{}", started.line().text()));
}

fn go_on(keys: Res<ButtonInput<KeyCode>>, mut runner: Single<&mut DialogueRunner>) {
    if keys.any_just_pressed([KeyCode::Space, KeyCode::Enter]) {
        hurry_or_skip(&mut runner);
    }
}

fn hurry_or_skip(runner: &mut DialogueRunner) {
    if runner.presenter().is_some_and(LinePresenter::is_typing) {
        runner.hurry_up();
    } else {
        runner.next_line();
    }
}

fn choose(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Query<(&Choice, Ref<Interaction>)>,
    mut runner: Single<&mut DialogueRunner>,
) -> Result {
    let picked = buttons.iter().find(|(Choice(index), interaction)| {
        let is_clicked = interaction.is_changed() && **interaction == Interaction::Pressed;
        is_clicked || DIGITS.get(*index).is_some_and(|key| keys.just_pressed(*key))
    });
    if let Some((Choice(index), _)) = picked {
        runner.choose(*index)?;
    }
    Ok(())
}

fn play_alone(
    mut buttons: Query<&mut Interaction, With<Choice>>,
    mut runner: Single<&mut DialogueRunner>,
) {
    match buttons.iter_mut().next() {
        Some(mut interaction) => *interaction = Interaction::Pressed,
        None => hurry_or_skip(&mut runner),
    }
}
