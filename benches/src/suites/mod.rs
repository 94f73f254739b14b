//! One file for each subject.

mod assets;
mod author;
mod c;
mod compile;
mod delivery;
mod growth;
mod play;
mod saves;
mod table;
mod text;

use crate::Bench;

type Suite = (&'static str, fn(&mut Bench));

/// Each suite and its name.
pub const SUITES: &[Suite] = &[
    ("compile", compile::run),
    ("growth", growth::run),
    ("play", play::run),
    ("text", text::run),
    ("table", table::run),
    ("saves", saves::run),
    ("assets", assets::run),
    ("author", author::run),
    ("delivery", delivery::run),
    ("c", c::run),
];
