//! Providers, the runner and presenters, as a game uses them.

mod assets;
mod commands;
mod delivery;
mod kit;
mod languages;
mod loading;
mod runner;
mod saves;
mod text;
mod typewriter;
mod voice;
