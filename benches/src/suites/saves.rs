//! A snapshot follows the state that was touched, and not the size of the game.

use std::hint::black_box;

use yarnspool_compiler::playtest::Explorer;
use yarnspool_runtime::{Dialogue, Event, IfLost};

use crate::Bench;
use crate::bench::{Amount, Target, Work};
use crate::game::Game;

pub fn run(bench: &mut Bench) {
    // The two games start with the same scenes.
    let [mut large, mut small] = [100_000, 1000].map(|lines| a_little_way_in(&Game::new(lines)));
    let size =
        |it: &Dialogue| Amount::Bytes(serde_json::to_vec(&it.snapshot()).unwrap().len() as u64);
    let target = Target::AtMost(1.2);
    bench.record(
        "Size of a save, 100,000 lines",
        target,
        size(&large),
        ("our 1,000", size(&small)),
    );

    let [ours, other] =
        [("ours", &mut large), ("our 1,000", &mut small)].map(|(name, dialogue)| {
            Work::new(name, 1, || {
                let snapshot = black_box(dialogue.snapshot());
                dialogue.restore(&snapshot, IfLost::Refuse).unwrap();
            })
        });
    bench.compare("Save and restore, 100,000 lines", Target::AtMost(2.0), ours, other);

    let (mut explorer, start) = (Explorer::default(), std::time::Instant::now());
    explorer.runs = 5000;
    explorer.explore(&mut small).unwrap();
    let each = Amount::Seconds(start.elapsed().as_secs_f64() / explorer.runs as f64);
    let budget = ("2,000 a second", Amount::Seconds(0.0005));
    bench.record("Explore a route of 1,000 lines", Target::AtMost(1.0), each, budget);
}

fn a_little_way_in(game: &Game) -> Dialogue {
    let mut dialogue = Dialogue::new(game.table());
    dialogue.set_seed(1);
    dialogue.start("Start").unwrap();
    for _ in 0..40 {
        while !matches!(dialogue.advance().unwrap().unwrap(), Event::Options(_)) {}
        dialogue.choose(0).unwrap();
    }
    dialogue
}
