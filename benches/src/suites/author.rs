//! The author suite.

use crate::Bench;

pub fn run(_: &mut Bench) {}
