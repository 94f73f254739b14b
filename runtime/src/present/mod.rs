//! Drives a dialogue from a game loop, and shows it.
