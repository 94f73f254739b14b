//! Puts a snapshot back.

mod place;

use std::fmt;

use self::place::Found;
use super::anchor::{operands_of, recipe};
use super::snapshot::{Notice, SavedValues, Shown, Snapshot, State};
use crate::dialogue::machine::{self, Pause};
use crate::dialogue::{DialogueErrorKind, Random, unlocked};
use crate::table::code::Opcode;
use crate::{Dialogue, DialogueError, Table, Value, ValueType, limits};

/// What to do if the saved place is no longer in the scripts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfLost {
    /// Change nothing and give [`RestoreError::Lost`], so that the game can decide, or ask.
    Refuse,
    /// Start that node again, with the saved variables. If the node is gone too, refuse.
    RestartNode,
    /// Take the saved variables, and leave the dialogue ended.
    KeepVariables,
}

/// A saved place that is no longer in the scripts, or that can no longer be told from another.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the saved place in `{title}` is gone{}", if *.can_restart { "" } else { ", and so is that node" })]
#[non_exhaustive]
pub struct LostPlace {
    /// The node that it was in. With detours pending, the outermost whose place is lost.
    pub title: String,
    /// Whether that node is still there, for [`IfLost::RestartNode`].
    pub can_restart: bool,
}

/// Why a snapshot was not restored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// Nothing has changed. Restore it again with another [`IfLost`].
    #[error(transparent)]
    Lost(#[from] LostPlace),
    /// The save is past a limit, or the text on show could not be made.
    #[error(transparent)]
    Dialogue(#[from] DialogueError),
}

/// What did not come back exactly as it was saved.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Restored {
    /// Set if the place was gone and the [`IfLost`] was followed.
    pub lost: Option<LostPlace>,
    /// These variables now have their declared values.
    pub retyped: Vec<Retyped>,
    /// How many of the options on show are gone.
    pub missing_options: usize,
}

/// A saved variable that can no longer hold its saved value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Retyped {
    /// Its name, with `$`.
    pub name: String,
    /// What was saved, for a game that wants to convert it.
    pub saved: Value,
    /// Its type now, or `None` if it has become a smart variable.
    pub now: Option<ValueType>,
}

impl fmt::Display for Retyped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "`{}` was saved as a {}, but is now ",
            self.name,
            self.saved.value_type()
        )?;
        match self.now {
            Some(value_type) => write!(formatter, "a {value_type}"),
            None => write!(formatter, "a smart variable"),
        }
    }
}

impl Dialogue {
    /// Replaces the variables and the place with saved ones. Nothing is run again:
    /// [`current`](Self::current) gives the event that was on show, and
    /// [`advance`](Self::advance) goes on from it.
    ///
    /// Saved variables that the table lacks are kept, and go into later snapshots.
    ///
    /// # Errors
    /// If the place is gone and `if_lost` does not cover that.
    pub fn restore(
        &mut self,
        snapshot: &Snapshot,
        if_lost: IfLost,
    ) -> Result<Restored, RestoreError> {
        self.restore_into(self.table.clone(), &snapshot.state, if_lost)
    }

    /// Swaps in another build of the table, staying on the line or options on show. Their text is
    /// made again, and [`current`](Self::current) gives it.
    ///
    /// # Errors
    /// As [`restore`](Self::restore). If the place is lost, the old table stays.
    pub fn reload(&mut self, table: Table, if_lost: IfLost) -> Result<Restored, RestoreError> {
        self.restore_into(table, &self.snapshot().state, if_lost)
    }

    fn restore_into(
        &mut self,
        table: Table,
        state: &State,
        if_lost: IfLost,
    ) -> Result<Restored, RestoreError> {
        if state.frames.len() > limits::PENDING_DETOURS + 1 {
            return Err(DialogueError::from(DialogueErrorKind::TooManyDetours).into());
        }
        let Found { mut frames, options, lost } = place::find(&table, &state.frames);
        let restart = match (&lost, if_lost) {
            (None, _) | (Some(_), IfLost::KeepVariables) => None,
            (Some((_, Some(node))), IfLost::RestartNode) => Some(*node),
            (Some((place, _)), _) => return Err(place.clone().into()),
        };

        self.switch_to(table);
        let variables =
            state.variables.iter().map(|(name, value)| (name.as_str(), value.0.clone()));
        let retyped = self.world.variables.replace(&self.table, variables);
        let [high, low] = state.random.map(u64::from);
        self.machine.random = Random::from_state(high << 32 | low);
        let mut restored =
            Restored { lost: lost.map(|(place, _)| place), retyped, missing_options: 0 };

        if restored.lost.is_none() {
            if let Some(running) = frames.pop() {
                (self.machine.node, self.machine.next) = (Some(running.node), running.resume);
            }
            self.machine.callers = frames;
            self.machine.notices =
                state.notices.iter().filter_map(|it| notice(&self.table, it)).collect();
            self.show_again(&state.shown, &options)?;
            restored.missing_options = options
                .iter()
                .filter(|it| it.is_none() && matches!(state.shown, Shown::Options(_)))
                .count();
        } else if let Some(node) = restart {
            self.machine.callers = frames;
            self.machine.enter(self.table.node_at(node).map_err(DialogueError::from)?);
        }
        self.can_advance = true;
        Ok(restored)
    }

    /// Drops everything that holds one of the old table's indexes.
    fn switch_to(&mut self, table: Table) {
        self.machine = self.machine.sibling();
        (self.shown.pause, self.can_advance) = (None, false);
        if !self.table.is(&table) {
            unlocked(&mut self.functions).forget_indexes();
            self.localizer.set_table(table.clone());
            self.table = table;
        }
    }

    /// `options` has the instruction of each saved option that is still there.
    fn show_again(
        &mut self,
        shown: &Shown,
        options: &[Option<usize>],
    ) -> Result<(), DialogueError> {
        let last = self.machine.next.checked_sub(1).filter(|_| self.machine.node.is_some());
        let pause = match (shown, last.and_then(|at| Some((at, self.table.instruction(at)?)))) {
            (Shown::Line(saved), Some((at, (Opcode::Line, line)))) => {
                self.machine.stack = self.values_for(at, saved);
                Pause::Line(line)
            }
            (Shown::Command(saved), Some((at, (Opcode::Command, literal)))) => {
                self.machine.stack = self.values_for(at, saved);
                Pause::Command(literal)
            }
            (Shown::Options(saved), Some((_, (Opcode::ShowOptions, _))))
                if saved.len() == options.len() =>
            {
                for ((is_available, saved), at) in saved.iter().zip(options) {
                    let Some((at, (_, line))) =
                        at.and_then(|at| Some((at, self.table.instruction(at)?)))
                    else {
                        continue;
                    };
                    let values = self.values_for(at, saved);
                    self.machine.choices.push(line, *is_available, at + 1, values.into_iter());
                }
                Pause::Options
            }
            (Shown::Notice(saved), _) => match notice(&self.table, saved) {
                Some(notice) => Pause::Notice(notice),
                None => return Ok(()),
            },
            (Shown::Nothing, _) => return Ok(()),
            _ => return Err(DialogueErrorKind::DamagedSave.into()),
        };
        self.shown.render(pause, &self.table, &self.machine, &mut self.localizer).map(drop)
    }

    /// The saved values, unless the statement's expressions have been edited. Then the saved ones
    /// would go in the wrong places, so they are worked out again, changing nothing.
    fn values_for(&self, at: usize, saved: &SavedValues) -> Vec<Value> {
        let mut machine = self.machine.sibling();
        (machine.node, machine.next) = (self.machine.node, operands_of(&self.table, at).start);
        let fresh = (saved.recipe != recipe(&self.table, at)).then(|| {
            self.with_trial(machine, |trial| match trial.run().ok()? {
                Pause::Options => Some(
                    trial.machine.choices.values_of(trial.machine.choices.list.first()?).to_vec(),
                ),
                _ => Some(trial.machine.stack.clone()),
            })
        });
        fresh
            .flatten()
            .unwrap_or_else(|| saved.values.iter().map(|value| value.0.clone()).collect())
    }
}

/// `None` if the node is gone, and so is nothing to tell the game about.
fn notice(table: &Table, saved: &Notice) -> Option<machine::Notice> {
    Some(match saved {
        Notice::Started(name) => machine::Notice::Started(table.node(name)?.index),
        Notice::Finished(name) => machine::Notice::Finished(table.node(name)?.index),
    })
}
