//! Compiling, as whole processes.

use std::process::Command;

use crate::Bench;
use crate::bench::{Amount, Target};
use crate::game::Game;
use crate::process::{binary, peak_memory, spool, work};

pub fn run(bench: &mut Bench) {
    against_peer(bench, "Compile 10,000 lines", 75.0, &Game::new(10_000));
    if !bench.wants_ratios() {
        return;
    }
    let large = Game::new(100_000);
    let memory = peak_memory(&ours(&large));
    against_peer(bench, "Compile 100,000 lines", 400.0, &large);
    bench.record(
        "… its memory",
        Target::AtMost(1.0),
        memory,
        ("the budget", Amount::Bytes(150_000_000)),
    );

    let huge = Game::new(1_000_000);
    bench.compare(
        "Compile 1,000,000 lines",
        Target::AtMost(12.0),
        work("ours", ours(&huge)),
        work("our 100,000", ours(&large)),
    );
    let huge_memory = peak_memory(&ours(&huge));
    bench.record("… its memory", Target::AtMost(12.0), huge_memory, ("our 100,000", memory));
}

fn against_peer(bench: &mut Bench, label: &str, times: f64, game: &Game) {
    let mut peer = Command::new(binary("peer-compile"));
    peer.arg(game.folder());
    bench.compare(
        label,
        Target::Faster(times),
        work("ours", ours(game)),
        work("yarnspinner", peer),
    );
}

fn ours(game: &Game) -> Command {
    spool(&[&"compile", &game.project(), &"-o", &game.folder()])
}
