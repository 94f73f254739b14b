//! Nothing in a script, a table or a game's values crashes the game.

mod damage;
mod limits;
mod text;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
