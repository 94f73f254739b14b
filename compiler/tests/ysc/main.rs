//! Plays `.yarnc` files by the rules of Yarn Spinner's virtual machine.
//!
//! The decoder and the machine share nothing with the writer, so that a slip there shows up here.

#![cfg(feature = "ysc")]

mod conformance;
mod decode;
mod files;
mod library;
mod machine;
mod stories;

use yarnspool_compiler::{Project, ysc};

fn compile(script: &str) -> ysc::Output {
    ysc::compile(&Project::from_scripts([("Script.yarn", script)])).unwrap()
}
