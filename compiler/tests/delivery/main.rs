//! Line delivery, through the library.

#![cfg(feature = "delivery")]

mod checks;
mod clones;
mod documents;
mod game;
mod imports;
mod init;
mod owners;
mod playing;
mod properties;
