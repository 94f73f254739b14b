//! Writes a plan from a play-through.

use std::fmt::Write;
use std::path::Path;

use yarnspool_runtime::{Dialogue, Event, Locale, Saliency, Value};

use super::TestPlan;
use super::parse::SALIENCY_NAMES;
use crate::project::{FileError, replace_file};

/// Writes down a play-through as a [`TestPlan`].
///
/// ```
/// use yarnspool_compiler::playtest::PlanRecorder;
/// use yarnspool_runtime::Dialogue;
///
/// let mut dialogue = Dialogue::new(yarnspool_compiler::compile_text("title: Start\n---\nRosa: Hello.\n===")?);
/// let mut recorder = PlanRecorder::default();
/// dialogue.start("Start")?;
/// while let Some(event) = dialogue.advance()? {
///     recorder.event(event);
/// }
/// recorder.end();
/// assert_eq!(recorder.text(), "line: `Rosa: Hello.`\nstop\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct PlanRecorder {
    /// Kept apart, since most plans hold without it and Yarn Spinner cannot read it.
    randomness: String,
    steps: String,
    /// The options on show, which are written only if they are answered.
    options: String,
    any_available: bool,
}

impl PlanRecorder {
    /// Notes the seed and saliency that the dialogue starts with.
    pub fn randomness(&mut self, seed: u64, saliency: Saliency) {
        let names = SALIENCY_NAMES.iter().filter(|(_, it)| *it == saliency);
        let steps = names.map(|(name, _)| format!("seed: {seed}\nsaliency: {name}\n"));
        self.randomness = steps.collect();
    }

    /// Notes a change of language.
    pub fn locale(&mut self, locale: &Locale) {
        self.step(format_args!("locale: {}", quoted(locale.as_str())));
    }

    /// Notes that the game set a variable.
    pub fn set(&mut self, name: &str, value: &Value) {
        match value {
            Value::Number(number) => self.step(format_args!("set: {name} = {number}")),
            Value::Bool(flag) => self.step(format_args!("set: {name} = {flag}")),
            Value::String(text) => self.step(format_args!("set: {name} = {}", quoted(text))),
        }
    }

    /// Notes that the dialogue was started at `node`.
    pub fn start(&mut self, node: &str) {
        let is_word = node.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.step(format_args!("node: {}", if is_word { node.into() } else { quoted(node) }));
    }

    /// Notes an event.
    pub fn event(&mut self, event: Event<'_>) {
        match event {
            Event::Line(line) => self.step(format_args!("line: {}", quoted(line.text()))),
            Event::Command(it) => self.step(format_args!("command: {}", quoted(it.text()))),
            Event::Options(options) => {
                let steps = options.iter().map(|option| {
                    let mark = if option.is_available { "" } else { " [disabled]" };
                    format!("option: {}{mark}\n", quoted(option.line.text()))
                });
                (self.options, self.any_available) = (steps.collect(), options.any_available());
            }
            _ => {}
        }
    }

    /// Notes the index of the option that was chosen, if any was.
    pub fn choice(&mut self, index: Option<usize>) {
        self.steps += &std::mem::take(&mut self.options);
        let keyword = if index.is_some() == self.any_available { "select" } else { "force" };
        self.step(format_args!("{keyword}: {}", index.map_or(0, |index| index + 1)));
    }

    /// Notes that the dialogue ended.
    pub fn end(&mut self) {
        self.step(format_args!("stop"));
    }

    /// Leaves out the seed and saliency if the plan holds without them on `fresh`, a new dialogue.
    pub fn simplify(&mut self, fresh: &mut Dialogue) {
        if TestPlan::from_text("", &self.steps).run(fresh).is_ok() {
            self.randomness.clear();
        }
    }

    /// The plan so far.
    pub fn text(&self) -> String {
        self.randomness.clone() + &self.steps
    }

    /// Writes the plan to a file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        replace_file(path.as_ref(), |out| out.write_all(self.text().as_bytes()))
    }

    fn step(&mut self, step: std::fmt::Arguments<'_>) {
        writeln!(self.steps, "{step}").expect("a string takes any text");
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", text.replace('`', "``"))
}
