//! What a cache holds, what it loads next and what it lets go. There is no I/O here.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Asset, AssetError, AssetKind, AssetPath, AssetStatus};

/// How many unanswered requests of one kind are remembered. Older ones are for lines that were
/// skipped, or else will be made again next frame.
const OPEN_REQUESTS: usize = 4;

pub(super) struct Store {
    shelves: Vec<Shelf>,
    budget: usize,
    held: usize,
    /// Counts uses, to order them.
    clock: u64,
    /// Counts clearings, so that a load which began before one is not kept.
    generation: u64,
}

/// The assets of one kind.
struct Shelf {
    kind: AssetKind,
    by_path: FxHashMap<AssetPath, usize>,
    slots: Vec<Slot>,
    /// The slots that hold an asset.
    resident: Vec<usize>,
    /// The slots that were asked for and have not been handed over, newest first.
    requests: VecDeque<usize>,
    plan: Vec<Step>,
    /// The step that was last asked for. Assets from here on are kept.
    playing: usize,
    /// The steps before this one need no loading.
    loaded_to: usize,
}

struct Slot {
    path: AssetPath,
    outcome: Option<Result<Asset, AssetError>>,
    /// Its first place in the plan.
    step: Option<usize>,
    last_used: u64,
}

#[derive(Clone, Copy)]
struct Step {
    slot: usize,
    /// Wanted only if the step before is missing.
    is_fallback: bool,
}

pub(super) struct Job {
    pub path: AssetPath,
    pub kind: AssetKind,
    generation: u64,
}

impl Store {
    pub fn new(budget: usize) -> Self {
        Self { shelves: Vec::new(), budget, held: 0, clock: 0, generation: 0 }
    }

    pub fn bytes_held(&self) -> usize {
        self.held
    }

    pub fn get(&mut self, path: &AssetPath, kind: AssetKind) -> AssetStatus {
        self.clock += 1;
        let now = self.clock;
        self.shelf(kind).map_or(AssetStatus::None, |shelf| shelf.get(path, now))
    }

    pub fn clear(&mut self) {
        for shelf in &mut self.shelves {
            shelf.slots.iter_mut().for_each(|slot| slot.outcome = None);
            shelf.resident.clear();
            shelf.loaded_to = shelf.playing;
        }
        self.held = 0;
        self.generation += 1;
    }

    pub fn clear_plan(&mut self, kind: AssetKind) {
        self.shelf(kind).map(Shelf::clear_plan);
    }

    pub fn extend_plan(&mut self, alternatives: &[AssetPath], kind: AssetKind) {
        let Some(shelf) = self.shelf(kind) else { return };
        for (rank, path) in alternatives.iter().enumerate() {
            let (index, step) = (shelf.index_of(path), shelf.plan.len());
            shelf.slots.get_mut(index).map(|slot| slot.step.get_or_insert(step));
            shelf.plan.push(Step { slot: index, is_fallback: rank > 0 });
        }
    }

    /// Whether [`next_job`](Self::next_job) might have anything to do. This is the cheap check.
    pub fn has_work(&mut self) -> bool {
        let is_unfinished = |it: &mut Shelf| it.requested().or_else(|| it.planned()).is_some();
        self.held > self.budget || self.shelves.iter_mut().any(is_unfinished)
    }

    pub fn next_job(&mut self) -> Option<Job> {
        while self.held > self.budget && self.evict().is_some() {}
        let requested =
            self.shelves.iter().find_map(|shelf| shelf.job(shelf.requested()?, self.generation));
        requested.or_else(|| self.planned_job())
    }

    pub fn finish(&mut self, job: &Job, outcome: Result<Asset, AssetError>) {
        if job.generation != self.generation {
            return;
        }
        self.held = self.held.saturating_add(outcome.as_ref().map_or(0, Asset::size));
        let now = self.clock;
        let Some(shelf) = self.shelf(job.kind) else { return };
        let index = shelf.index_of(&job.path);
        shelf.resident.extend(outcome.is_ok().then_some(index));
        if let Some(slot) = shelf.slots.get_mut(index) {
            (slot.outcome, slot.last_used) = (Some(outcome), now);
        }
    }

    pub fn fail_all(&mut self, cause: &Arc<io::Error>) {
        while let Some(job) = self.next_job() {
            let (path, cause) = (job.path.as_str().into(), Arc::clone(cause));
            self.finish(&job, Err(AssetError::Unreadable { path, cause }));
        }
    }

    /// From the kind that is the fewest steps ahead of the dialogue.
    fn planned_job(&mut self) -> Option<Job> {
        if self.held > self.budget {
            return None;
        }
        let next = self.shelves.iter_mut().filter_map(|shelf| Some((shelf.planned()?, shelf)));
        let (slot, shelf) = next.min_by_key(|(_, shelf)| shelf.loaded_to - shelf.playing)?;
        shelf.job(slot, self.generation)
    }

    fn evict(&mut self) -> Option<()> {
        let spare =
            self.shelves.iter_mut().filter_map(|shelf| Some((shelf.oldest_spare()?, shelf)));
        let ((_, position), shelf) = spare.min_by_key(|&((last_used, _), _)| last_used)?;
        let slot = shelf.slots.get_mut(shelf.resident.swap_remove(position))?;
        self.held = self.held.saturating_sub(slot.outcome.take()?.ok()?.size());
        Some(())
    }

    fn shelf(&mut self, kind: AssetKind) -> Option<&mut Shelf> {
        let position = self.shelves.iter().position(|shelf| shelf.kind == kind);
        let position = position.unwrap_or_else(|| {
            self.shelves.push(Shelf::new(kind));
            self.shelves.len() - 1
        });
        self.shelves.get_mut(position)
    }
}

impl Shelf {
    fn new(kind: AssetKind) -> Self {
        Self {
            kind,
            by_path: FxHashMap::default(),
            slots: Vec::new(),
            resident: Vec::new(),
            requests: VecDeque::new(),
            plan: Vec::new(),
            playing: 0,
            loaded_to: 0,
        }
    }

    fn index_of(&mut self, path: &AssetPath) -> usize {
        self.by_path.get(path).copied().unwrap_or_else(|| {
            self.by_path.insert(path.clone(), self.slots.len());
            self.slots.push(Slot { path: path.clone(), outcome: None, step: None, last_used: 0 });
            self.slots.len() - 1
        })
    }

    fn get(&mut self, path: &AssetPath, now: u64) -> AssetStatus {
        let index = self.index_of(path);
        let Some(slot) = self.slots.get_mut(index) else { return AssetStatus::None };
        slot.last_used = now;
        self.playing = self.playing.max(slot.step.unwrap_or(0));
        self.loaded_to = self.loaded_to.max(self.playing);
        self.requests.retain(|&it| it != index);
        match slot.outcome.clone() {
            Some(outcome) => outcome.map_or_else(AssetStatus::Failed, AssetStatus::Ready),
            None => {
                self.requests.truncate(OPEN_REQUESTS - 1);
                self.requests.push_front(index);
                AssetStatus::Loading
            }
        }
    }

    fn clear_plan(&mut self) {
        for step in self.plan.drain(..) {
            self.slots.get_mut(step.slot).map(|slot| slot.step.take());
        }
        self.requests.clear();
        (self.playing, self.loaded_to) = (0, 0);
    }

    fn outcome(&self, slot: usize) -> Option<&Result<Asset, AssetError>> {
        self.slots.get(slot)?.outcome.as_ref()
    }

    fn requested(&self) -> Option<usize> {
        self.requests.iter().copied().find(|&slot| self.outcome(slot).is_none())
    }

    /// The first slot of the plan that still needs loading.
    fn planned(&mut self) -> Option<usize> {
        loop {
            let slot = self.plan.get(self.loaded_to)?.slot;
            let Some(outcome) = self.outcome(slot) else { return Some(slot) };
            let is_found = !matches!(outcome, Err(AssetError::Missing { .. }));
            self.loaded_to += 1;
            while is_found && self.plan.get(self.loaded_to).is_some_and(|it| it.is_fallback) {
                self.loaded_to += 1;
            }
        }
    }

    fn job(&self, slot: usize, generation: u64) -> Option<Job> {
        Some(Job { path: self.slots.get(slot)?.path.clone(), kind: self.kind, generation })
    }

    /// When it was last used, and its place in `resident`.
    fn oldest_spare(&self) -> Option<(u64, usize)> {
        let spare = self.resident.iter().enumerate().filter_map(|(position, index)| {
            let slot = self.slots.get(*index)?;
            let is_ahead = slot.step.is_some_and(|step| step >= self.playing);
            (!is_ahead && !self.requests.contains(index)).then_some((slot.last_used, position))
        });
        spare.min()
    }
}
