//! Compiling from a build script.
