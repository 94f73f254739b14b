//! Picks options so that each is taken sooner or later.
//!
//! Chance alone would rarely get past twenty choices that each have a way out. So an option that
//! is passed over is remembered with the route that led to it, and a later run replays that route.

use std::rc::Rc;

use fastrand::Rng;
use yarnspool_runtime::{Options, Table};

use super::Route;

#[derive(Clone, Copy, Default)]
struct History {
    was_offered: bool,
    was_taken: bool,
    /// The last run that met it, counting from 1.
    met_in: usize,
}

/// An option that was on offer after `depth` choices of some route.
#[derive(Clone, Copy)]
struct Branch {
    depth: usize,
    index: usize,
    line: usize,
}

pub(super) struct Chooser {
    random: Rng,
    run: usize,
    /// By line.
    options: Vec<History>,
    route: Route,
    /// The choices still to replay, last first.
    replay: Vec<Option<usize>>,
    /// First seen on this route.
    branches: Vec<Branch>,
    frontier: Vec<(Rc<Route>, Branch)>,
}

impl Chooser {
    pub fn new(table: &Table, seed: u64) -> Self {
        Self {
            // Not the seed itself, which would make choices follow the story's own dice.
            random: Rng::with_seed(!seed),
            run: 0,
            options: vec![History::default(); table.lines().len()],
            route: Route { seed, choices: Vec::new() },
            replay: Vec::new(),
            branches: Vec::new(),
            frontier: Vec::new(),
        }
    }

    /// Starts a route, and gives the seed to play it with: `fresh_seed`, unless it is a replay.
    pub fn begin(&mut self, fresh_seed: u64) -> u64 {
        self.run += 1;
        self.route.seed = fresh_seed;
        self.route.choices.clear();
        self.replay.clear();
        let mut frontier = std::iter::from_fn(|| self.frontier.pop());
        if let Some((route, branch)) = frontier.find(|(_, it)| !self.options[it.line].was_taken) {
            self.route.seed = route.seed;
            self.replay.push(Some(branch.index));
            self.replay.extend(route.choices[..branch.depth].iter().rev());
        }
        self.route.seed
    }

    pub fn route(&self) -> &Route {
        &self.route
    }

    /// Whether this run has not been at these options before.
    pub fn is_new_on_route(&mut self, options: Options<'_>) -> bool {
        let Some(first) = options.get(0) else { return false };
        let met_in = &mut self.options[first.line.line().index()].met_in;
        std::mem::replace(met_in, self.run) != self.run || !self.replay.is_empty()
    }

    pub fn choose(&mut self, options: Options<'_>) -> Option<usize> {
        let depth = self.route.choices.len();
        let open = options.iter().filter(|option| option.is_available);
        let open = open.map(|it| Branch { depth, index: it.index, line: it.line.line().index() });
        for branch in open.clone() {
            if !std::mem::replace(&mut self.options[branch.line].was_offered, true) {
                self.branches.push(branch);
            }
        }
        // A game's function may answer differently this time, and lead somewhere else.
        let replayed = self.replay.pop().and_then(|it| open.clone().find(|b| Some(b.index) == it));
        let untaken = open.clone().filter(|branch| !self.options[branch.line].was_taken);
        let chosen = replayed
            .or_else(|| any_of(untaken, &mut self.random))
            .or_else(|| any_of(open, &mut self.random));
        if let Some(branch) = chosen {
            self.options[branch.line].was_taken = true;
        }
        let index = chosen.map(|branch| branch.index);
        self.route.choices.push(index);
        index
    }

    pub fn finish(&mut self) {
        if !self.branches.is_empty() {
            let route = Rc::new(self.route.clone());
            self.frontier.extend(self.branches.drain(..).map(|branch| (route.clone(), branch)));
        }
    }
}

fn any_of(mut branches: impl Iterator<Item = Branch> + Clone, random: &mut Rng) -> Option<Branch> {
    let last = branches.clone().count().checked_sub(1)?;
    // Drawn as a `u64`, so that a seed plays the same routes on a 32-bit machine.
    branches.nth(random.u64(..=last as u64) as usize)
}
