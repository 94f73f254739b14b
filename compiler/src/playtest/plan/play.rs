//! Plays a dialogue against a plan's steps.

use yarnspool_runtime::{Dialogue, DialogueError, Event, LocalizedLine, Options, Saliency};

use super::{Expected, Step, StepKind};
use crate::report::{Code, Finding};
use crate::source::FileId;

/// What was expected, and what happened.
enum Failure {
    Differs(String, String),
    Error(DialogueError),
}

impl From<DialogueError> for Failure {
    fn from(error: DialogueError) -> Self {
        Self::Error(error)
    }
}

pub(super) fn play(
    steps: &[Step],
    dialogue: &mut Dialogue,
    file: FileId,
    checks_tags: bool,
) -> Result<(), Finding> {
    dialogue.set_saliency(Saliency::BestLeastRecent);
    // A test that rolls dice should fail every time or never.
    dialogue.set_seed(0);
    for run in steps.split(|step| matches!(step.kind, StepKind::Restart)) {
        let mut player = Player { dialogue, checks_tags, is_started: false, options: Vec::new() };
        let stop = run.iter().position(|step| matches!(step.kind, StepKind::Stop));
        for step in &run[..stop.map_or(run.len(), |stop| stop + 1)] {
            player.step(&step.kind).map_err(|failure| {
                let (message, label) = match failure {
                    Failure::Differs(expected, found) => {
                        (format!("Expected {expected}"), format!("the story gave {found}"))
                    }
                    Failure::Error(error) => {
                        ("The story failed before this step".to_owned(), error.to_string())
                    }
                };
                Finding::new(Code::TestFailed, message, file.at(step.span), label)
            })?;
        }
    }
    Ok(())
}

struct Player<'a> {
    dialogue: &'a mut Dialogue,
    checks_tags: bool,
    is_started: bool,
    /// Those that the next `select` expects, and whether each is available.
    options: Vec<(&'a Expected, bool)>,
}

impl<'a> Player<'a> {
    fn step(&mut self, step: &'a StepKind) -> Result<(), Failure> {
        match step {
            StepKind::Option { expected, is_available } => {
                self.options.push((expected, *is_available))
            }
            StepKind::Set(name, value) => self.dialogue.set_variable(name, value.clone())?,
            StepKind::Saliency(saliency) => self.dialogue.set_saliency(*saliency),
            StepKind::Seed(seed) => self.dialogue.set_seed(*seed),
            StepKind::Locale(locale) => self.dialogue.set_locale(locale.clone())?,
            StepKind::Node(node) => self.start(node)?,
            _ => self.expect_content(step)?,
        }
        Ok(())
    }

    fn start(&mut self, node: &str) -> Result<(), DialogueError> {
        self.is_started = true;
        self.dialogue.start(node)
    }

    fn expect_content(&mut self, step: &StepKind) -> Result<(), Failure> {
        if !self.is_started {
            self.start("Start")?;
        }
        while let Some(Event::NodeStarted(_) | Event::NodeFinished(_)) = self.dialogue.advance()? {}
        let event = self.dialogue.current();
        let holds = match (step, event) {
            (StepKind::Line(expected), Some(Event::Line(line))) => self.matches(expected, &line),
            (StepKind::Command(expected), Some(Event::Command(command))) => {
                expected == command.text()
            }
            (StepKind::Select { .. }, Some(Event::Options(options))) => {
                self.matches_options(options)
            }
            (StepKind::Stop, None) => true,
            _ => false,
        };
        if !holds {
            return Err(Failure::Differs(self.describe_step(step), self.describe_event(event)));
        }
        let StepKind::Select { number, is_forced } = step else { return Ok(()) };
        let any_available =
            std::mem::take(&mut self.options).iter().any(|&(_, is_available)| is_available);
        match (number.checked_sub(1), if *is_forced { *number > 0 } else { any_available }) {
            (Some(index), true) => Ok(self.dialogue.choose(index)?),
            (None, false) => Ok(self.dialogue.choose_none()?),
            (Some(_), false) => {
                Err(Failure::Differs("an option to be available".into(), "none".into()))
            }
            (None, true) => {
                Err(Failure::Differs("no option to be available".into(), "some".into()))
            }
        }
    }

    fn matches(&self, expected: &Expected, line: &LocalizedLine<'_>) -> bool {
        expected.text.as_ref().is_none_or(|text| text == line.text())
            && (!self.checks_tags
                || expected.tags.iter().all(|tag| line.tags().any(|it| it == tag)))
    }

    fn matches_options(&self, options: Options<'_>) -> bool {
        let mut pairs = options.iter().zip(&self.options);
        options.len() == self.options.len()
            && pairs.all(|(it, &(expected, is_available))| {
                it.is_available == is_available && self.matches(expected, &it.line)
            })
    }

    fn describe_step(&self, step: &StepKind) -> String {
        let describe = |it: &Expected, is_available| {
            self.describe(
                it.text.as_deref().unwrap_or("*"),
                it.tags.iter().map(String::as_str),
                is_available,
            )
        };
        match step {
            StepKind::Line(expected) => format!("the line {}", describe(expected, true)),
            StepKind::Command(text) => format!("the command `{text}`"),
            StepKind::Select { .. } => {
                list(self.options.iter().map(|&(it, is_available)| describe(it, is_available)))
            }
            _ => "the end".to_owned(),
        }
    }

    fn describe_event(&self, event: Option<Event<'_>>) -> String {
        let describe = |line: LocalizedLine<'_>, is_available| {
            self.describe(line.text(), line.tags(), is_available)
        };
        match event {
            Some(Event::Line(line)) => format!("the line {}", describe(line, true)),
            Some(Event::Command(command)) => format!("the command `{}`", command.text()),
            Some(Event::Options(options)) => {
                list(options.iter().map(|it| describe(it.line, it.is_available)))
            }
            _ => "the end".to_owned(),
        }
    }

    fn describe<'t>(
        &self,
        text: &str,
        tags: impl Iterator<Item = &'t str>,
        is_available: bool,
    ) -> String {
        let tags: String = tags.filter(|_| self.checks_tags).flat_map(|tag| [" #", tag]).collect();
        format!("`{text}`{tags}{}", if is_available { "" } else { " [disabled]" })
    }
}

fn list(options: impl Iterator<Item = String>) -> String {
    format!("the options {}", options.collect::<Vec<_>>().join(", "))
}
