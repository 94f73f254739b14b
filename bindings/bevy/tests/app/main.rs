//! The plugin in a headless app, with real files, a real asset server and a real file watcher.

mod commands;
mod game;
mod playing;
mod reloading;
mod voice;
