//! Tagging, translation sheets, recording scripts and the voice audit.
