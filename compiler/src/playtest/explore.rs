//! Plays many routes through a story, to find what no player can see and what goes wrong.

mod chooser;
mod report;

use yarnspool_runtime::{Dialogue, DialogueError, Event, Value};

use self::chooser::Chooser;
use self::report::Outcome;
pub use self::report::{Exploration, Route, Trouble, TroubleKind};

/// A story that loops through a menu has no last choice, so a route is cut off after this many
/// choices in a row among options that it has already met.
const PATIENCE: usize = 200;

/// A route loops if it gives this many events, and three for each line and node of the story, with
/// no choice and no new line among them.
const ENDLESS: usize = 10_000;

/// Plays seeded routes, taking every option that it sees at least once if there are runs enough.
///
/// ```
/// use yarnspool_compiler::playtest::Explorer;
/// use yarnspool_runtime::Dialogue;
///
/// let script = "title: Start\n---\n-> Wait.\n-> Row.\n    <<if false>>\n    Rosa: Never.\n    <<endif>>\n===";
/// let mut dialogue = Dialogue::new(yarnspool_compiler::compile_text(script)?);
/// let found = Explorer::default().explore(&mut dialogue)?;
/// assert_eq!(found.unreached().map(|line| line.raw_text()).collect::<Vec<_>>(), ["Rosa: Never."]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explorer {
    /// Where each route starts.
    pub start_node: String,
    /// How many routes to play.
    pub runs: usize,
    /// The same seed plays the same routes.
    pub seed: u64,
    /// What the game would have set before each route.
    pub variables: Vec<(String, Value)>,
}

impl Default for Explorer {
    fn default() -> Self {
        Self { start_node: "Start".into(), runs: 1000, seed: 0, variables: Vec::new() }
    }
}

impl Explorer {
    /// Plays the routes on `dialogue`, which has the game's functions. Its variables are lost.
    ///
    /// # Errors
    /// If there is no such start node, or a variable cannot be set.
    pub fn explore(&self, dialogue: &mut Dialogue) -> Result<Exploration, DialogueError> {
        let mut found = Exploration::new(dialogue.table().clone());
        let mut chooser = Chooser::new(dialogue.table(), self.seed);
        for run in 0..self.runs {
            dialogue.clear_variables();
            for (name, value) in &self.variables {
                dialogue.set_variable(name, value.clone())?;
            }
            dialogue.set_seed(chooser.begin(self.seed.wrapping_add(run as u64)));
            dialogue.start(&self.start_node)?;
            let outcome = play(dialogue, &mut chooser, &mut found);
            found.count(outcome, chooser.route());
            chooser.finish();
        }
        Ok(found)
    }
}

fn play(dialogue: &mut Dialogue, chooser: &mut Chooser, found: &mut Exploration) -> Outcome {
    let (mut idle_choices, mut idle_events, mut node) = (0, 0, 0);
    let endless = ENDLESS + 3 * (dialogue.table().lines().len() + dialogue.table().nodes().len());
    loop {
        let mut is_news = false;
        match dialogue.advance() {
            Err(error) => return Outcome::Failed(error),
            Ok(None) => return Outcome::Ended,
            Ok(Some(Event::NodeStarted(started))) => node = found.enter(started),
            Ok(Some(Event::Line(line))) => is_news = found.reach(line.line()),
            Ok(Some(Event::Options(options))) => {
                for option in options.iter().filter(|option| option.is_available) {
                    is_news |= found.reach(option.line.line());
                }
                let first = options.get(0).map(|option| option.line.line());
                if let Some(first) = first.filter(|_| !options.any_available()) {
                    found.no_option(first, chooser.route());
                }
                is_news |= chooser.is_new_on_route(options);
                (idle_choices, idle_events) = (idle_choices + 1, 0);
                let answered = match chooser.choose(options) {
                    Some(index) => dialogue.choose(index),
                    None => dialogue.choose_none(),
                };
                answered.expect("the chooser picks among the options on show");
            }
            Ok(Some(_)) => {}
        }
        idle_events += 1;
        if is_news {
            (idle_choices, idle_events) = (0, 0);
        } else if idle_choices > PATIENCE {
            return Outcome::CutOff;
        } else if idle_events > endless {
            return Outcome::Endless { node };
        }
    }
}
