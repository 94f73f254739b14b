//! Compiling, looking at and playing a story from the command line.

#[path = "../common/mod.rs"]
mod common;

mod compile;
mod explore;
mod plans;
mod project;
mod run;
mod saves;
mod watch;

use common::{Folder, Ran};

/// A folder with one script, `Story.yarn`, whose one node is `Start`.
fn story(body: &str) -> Folder {
    Folder::with(&[("Story.yarn", &node("Start", body))])
}

fn node(title: &str, body: &str) -> String {
    format!("title: {title}\n---\n{body}\n===\n")
}

/// The text of each event of `run --json`, with options joined by `|`.
fn texts(ran: &Ran) -> Vec<String> {
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.json().iter().map(text_of).collect()
}

fn text_of(event: &serde_json::Value) -> String {
    match event["options"].as_array() {
        Some(options) => options.iter().map(text_of).collect::<Vec<_>>().join("|"),
        None => event["text"].as_str().unwrap_or("(end)").to_owned(),
    }
}
