//! Yarnspool measured beside its peers.

mod bench;
mod game;
pub mod peer;
mod process;
mod suites;

pub use self::bench::Bench;
pub use self::suites::SUITES;
