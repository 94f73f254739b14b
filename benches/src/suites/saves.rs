//! The saves suite.

use crate::Bench;

pub fn run(_: &mut Bench) {}
