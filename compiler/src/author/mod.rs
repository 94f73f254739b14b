//! Tagging, translation sheets, recording scripts and the voice audit.

mod entries;
mod sheet;
mod translate;
