use bevy_asset::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, LoadState};
use bevy_ecs::prelude::*;
use yarnspool_bevy::*;

use crate::game::{Game, NOTHING, table};

impl Game {
    /// Changes the asset without waiting for the file watcher.
    fn edit(&mut self, spool: Spool) -> Vec<String> {
        let id = self.player().spool().id();
        self.app.world_mut().resource_mut::<Assets<Spool>>().insert(id, spool).unwrap();
        self.next_events()
    }
}

#[test]
fn a_new_file_keeps_the_line_and_the_variables() {
    let set = "<<declare $oil = 0>>\n<<set $oil to 2>>";
    let mut game = Game::new(&format!("{set}\nOne.\nTow. #line:two\nThree."));
    game.start();
    game.next_line();

    game.replace(table(&format!("{set}\nZero.\nOne.\nTwo. #line:two\n{{$oil}} cans.")).as_bytes());
    assert_eq!(game.next_events(), ["now Two.", "reloaded"]);
    assert_eq!(game.next_line(), ["/line", "2 cans."]);
}

#[test]
fn a_broken_file_leaves_the_old_table_playing_until_it_is_mended() {
    let mut game = Game::new("One.\nTow. #line:two");
    game.start();
    let mended = table("One.\nTwo. #line:two");

    game.replace(&mended.as_bytes()[..100]);
    game.until(|world| !world.resource::<Messages<AssetLoadFailedEvent<Spool>>>().is_empty());
    assert_eq!(game.next_line(), ["/line", "Tow."]);

    game.replace(mended.as_bytes());
    assert_eq!(game.next_events(), ["now Two.", "reloaded"]);
}

#[test]
fn a_file_that_is_no_table_fails_to_load_and_starts_once_it_is_one() {
    let mut game = Game::with_files(&[("Game.spool", b"title: Start\n---\nOne.\n===\n")]);
    let (server, player) = (game.server(), game.player());
    game.insert(player.clone().starting_at("Start"));
    game.until(|_| server.load_state(player.spool()).is_failed());
    let LoadState::Failed(error) = server.load_state(player.spool()) else { unreachable!() };
    assert!(error.to_string().contains("not a"), "{error}");
    assert!(game.app.world().get::<DialogueRunner>(game.entity).is_none());

    game.replace(table("One.").as_bytes());
    assert_eq!(game.next_events(), ["started", "One."]);
}

#[test]
fn options_end_and_are_offered_again() {
    let mut game = Game::new("-> Roe. #line:row\n    Splash.\n-> Sail. #line:sail");
    game.start();
    let edited = table("-> Row. #line:row\n    Creak.\n-> Sail. #line:sail");
    assert_eq!(game.edit(Spool(edited)), ["/options", "[Row.][Sail.]", "reloaded"]);
    game.runner().choose(0).unwrap();
    assert_eq!(game.frame(), ["/options", "Creak."]);
}

#[test]
fn a_removed_line_starts_its_node_again() {
    let mut game = Game::new("Gone. #line:gone");
    game.start();
    assert_eq!(
        game.edit(Spool(table("<<wait 0>>\nNew. #line:new"))),
        ["/line", "reloaded: the saved place in `Start` is gone", "New."]
    );
}

#[test]
fn a_removed_node_ends_the_dialogue_on_the_new_table() {
    let mut game = Game::new("<<jump Cellar>>\n===\ntitle: Cellar\n---\nDark.");
    game.start();
    assert_eq!(
        game.edit(Spool(table("Light."))),
        ["/line", "reloaded: the saved place in `Cellar` is gone, and so is that node", "ended"]
    );
    assert_eq!(game.start(), ["started", "Light."]);
}

#[test]
fn an_ended_dialogue_is_not_started_by_a_reload() {
    let mut game = Game::new("One.");
    game.start();
    game.next_line();
    assert_eq!(game.edit(Spool(table("Two."))), ["reloaded"]);
    assert_eq!(game.frames(3), NOTHING);
}
