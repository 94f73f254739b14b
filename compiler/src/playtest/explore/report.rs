//! What exploring found.

use std::collections::BTreeMap;

use yarnspool_runtime::{DialogueError, Line, Node, Table};

/// How a route stopped.
pub(super) enum Outcome {
    Ended,
    CutOff,
    Endless { node: usize },
    Failed(DialogueError),
}

/// Everything that is needed to play a route again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// For [`Dialogue::set_seed`](yarnspool_runtime::Dialogue::set_seed).
    pub seed: u64,
    /// The index of the option that was picked each time, or `None` where none was available.
    pub choices: Vec<Option<usize>>,
}

/// The ways that a route goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TroubleKind {
    /// The dialogue stopped with a run-time error.
    Error,
    /// The player was shown options and could pick none, or the story looped with no choice.
    DeadEnd,
}

/// A place where routes went wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trouble {
    /// What sort it is.
    pub kind: TroubleKind,
    /// The script, or empty if that is not known.
    pub file: String,
    /// Counts from 1.
    pub line_number: u32,
    /// What happened.
    pub message: String,
    /// The shortest route that came to it.
    pub route: Route,
}

/// What [`Explorer::explore`](super::Explorer::explore) found.
pub struct Exploration {
    table: Table,
    reached: Vec<bool>,
    entered: Vec<bool>,
    troubles: BTreeMap<(TroubleKind, String, u32), Trouble>,
    ended: usize,
}

impl Exploration {
    pub(super) fn new(table: Table) -> Self {
        let [reached, entered] =
            [table.lines().len(), table.nodes().len()].map(|it| vec![false; it]);
        Self { reached, entered, troubles: BTreeMap::new(), ended: 0, table }
    }

    /// Whether some route showed this line, or offered this option as available.
    pub fn has_reached(&self, line: Line<'_>) -> bool {
        self.reached.get(line.index()) == Some(&true)
    }

    /// Whether some route ran this node.
    pub fn has_entered(&self, node: Node<'_>) -> bool {
        self.entered.get(node.index()) == Some(&true)
    }

    /// The lines that no route reached, in script order.
    pub fn unreached(&self) -> impl Iterator<Item = Line<'_>> {
        self.table.lines().filter(|&line| !self.has_reached(line))
    }

    /// Errors and then dead ends, one for each place, in script order.
    pub fn troubles(&self) -> impl Iterator<Item = &Trouble> {
        self.troubles.values()
    }

    /// How many routes came to an end of the story.
    pub fn routes_ended(&self) -> usize {
        self.ended
    }

    /// Returns whether no route had before.
    pub(super) fn reach(&mut self, line: Line<'_>) -> bool {
        !std::mem::replace(&mut self.reached[line.index()], true)
    }

    pub(super) fn enter(&mut self, node: Node<'_>) -> usize {
        self.entered[node.index()] = true;
        node.index()
    }

    pub(super) fn no_option(&mut self, first: Line<'_>, route: &Route) {
        let message = "none of these options is available";
        self.add(TroubleKind::DeadEnd, (first.file(), first.line_number()), message, route);
    }

    pub(super) fn count(&mut self, outcome: Outcome, route: &Route) {
        match outcome {
            Outcome::Ended => self.ended += 1,
            Outcome::CutOff => {}
            Outcome::Failed(error) => {
                let place = error.position().unwrap_or_default();
                self.add(TroubleKind::Error, place, &error.kind().to_string(), route);
            }
            Outcome::Endless { node } => {
                let table = self.table.clone();
                let node = table.nodes().nth(node).expect("it was entered");
                let message = format!("`{}` loops with no choice and no end", node.title());
                self.add(TroubleKind::DeadEnd, (node.file(), node.line_number()), &message, route);
            }
        }
    }

    fn add(&mut self, kind: TroubleKind, place: (&str, u32), message: &str, route: &Route) {
        let (file, line_number) = (place.0.to_owned(), place.1);
        let key = (kind, file.clone(), line_number);
        if self.troubles.get(&key).is_none_or(|it| route.choices.len() < it.route.choices.len()) {
            let (message, route) = (message.to_owned(), route.clone());
            self.troubles.insert(key, Trouble { kind, file, line_number, message, route });
        }
    }
}
