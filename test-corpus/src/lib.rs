//! Plays the corpus's stories and writes down what happens.

pub mod exercise;

use std::fmt::Write;
use std::path::{Path, PathBuf};

use yarnspool_compiler::compile_text;
use yarnspool_runtime::{Dialogue, Event, IfLost, LocalizedLine, Restored, Snapshot, Table};

/// Compiles one script.
///
/// # Panics
/// With the report, if it has errors.
pub fn table(script: &str) -> Table {
    compile_text(script).unwrap()
}

/// A script with one node, `Start`.
pub fn node(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

/// A dialogue with a fixed seed and the functions that the stories call.
pub fn dialogue(table: Table) -> Dialogue {
    let mut dialogue = Dialogue::new(table);
    dialogue.set_seed(7);
    dialogue.add_function("double", |number: f32| number * 2.0);
    dialogue.add_function("player_name", || "[b]King: kneel {0}");
    dialogue
}

/// A dialogue that has been started at `Start`.
pub fn started(script: &str) -> Dialogue {
    let mut dialogue = dialogue(table(script));
    dialogue.start("Start").unwrap();
    dialogue
}

/// The numbers in a story's `// choose:` line.
pub fn choices(script: &str) -> Vec<usize> {
    let numbers = script.lines().next().and_then(|line| line.strip_prefix("// choose:"));
    numbers.unwrap_or_default().split_whitespace().map(|it| it.parse().unwrap()).collect()
}

/// Plays to the end, or until the choices run out. They count from 1, with 0 for none.
pub fn play(dialogue: &mut Dialogue, choices: &[usize]) -> String {
    play_with(dialogue, choices, |_| {})
}

/// As [`play`], calling `interrupt` at each event before it is written down, and after each choice.
pub fn play_with(
    dialogue: &mut Dialogue,
    choices: &[usize],
    mut interrupt: impl FnMut(&mut Dialogue),
) -> String {
    let mut transcript = String::new();
    let mut choices = choices.iter();
    loop {
        match dialogue.advance() {
            Ok(Some(_)) => interrupt(dialogue),
            Ok(None) => return transcript,
            Err(error) => return format!("{transcript}! {error}\n"),
        }
        let event = dialogue.current().unwrap();
        transcript += &describe(event);
        if let Event::Options(_) = event {
            let Some(number) = choices.next() else { return transcript };
            writeln!(transcript, "> {number}").unwrap();
            match number.checked_sub(1) {
                Some(index) => dialogue.choose(index).unwrap(),
                None => dialogue.choose_none().unwrap(),
            }
            interrupt(dialogue);
        }
    }
}

/// Saves `played` as JSON, and replaces it with `fresh`, restored from that.
pub fn save_and_restore(played: &mut Dialogue, mut fresh: Dialogue) {
    let save = serde_json::to_string(&played.snapshot()).unwrap();
    let snapshot: Snapshot = serde_json::from_str(&save).unwrap();
    assert_eq!(fresh.restore(&snapshot, IfLost::Refuse).unwrap(), Restored::default());
    *played = fresh;
}

/// The case folders in one folder of the outside conformance cases, sorted.
pub fn conformance_cases(folder: &str) -> Vec<PathBuf> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/conformance").join(folder);
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut cases: Vec<_> = paths.filter(|path| path.is_dir()).collect();
    assert!(!cases.is_empty());
    cases.sort();
    cases
}

/// An event as a transcript has it: nothing for the start or end of a node.
pub fn describe(event: Event<'_>) -> String {
    match event {
        Event::Line(line) => describe_line(line) + "\n",
        Event::Command(command) => {
            format!("<<{}>> {:?}\n", command.name(), command.arguments().collect::<Vec<_>>())
        }
        Event::Options(options) => {
            let mark = |is_available| if is_available { "->" } else { "-x" };
            options
                .iter()
                .map(|it| format!("{} {}\n", mark(it.is_available), describe_line(it.line)))
                .collect()
        }
        _ => String::new(),
    }
}

fn describe_line(line: LocalizedLine<'_>) -> String {
    let mut parts = vec![line.text().to_owned()];
    let attributes =
        line.attributes().map(|it| format!("{it:?}").replace(" trimwhitespace=True", ""));
    parts.extend(attributes.filter(|it| !it.starts_with("character(0..")));
    parts.extend(line.character().map(|name| format!("@{name}")));
    parts.extend(line.tags().map(|tag| format!("#{tag}")));
    parts.extend(line.problems().iter().map(|problem| format!("! {problem}")));
    parts.join(" | ")
}

/// The examples in the manual are run with the other tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/guide.md")]
#[doc = include_str!("../../docs/presenting.md")]
#[doc = include_str!("../../docs/saves.md")]
struct Manual;
