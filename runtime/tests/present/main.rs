//! Providers, the runner and presenters, as a game uses them.

mod assets;
mod commands;
mod delivery;
mod kit;
mod loading;
mod runner;
mod text;
mod typewriter;
mod voice;
