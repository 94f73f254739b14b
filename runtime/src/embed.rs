//! Embeds the table that a build script made.
