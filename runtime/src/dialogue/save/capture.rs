//! Takes a snapshot.

use rustc_hash::FxHashMap;

use super::anchor::{Outline, operands_of, recipe};
use super::snapshot::{Frame, Notice, Place, SavedValue, SavedValues, Shown, Snapshot, State};
use crate::dialogue::machine::{self, Caller, Pause};
use crate::table::code::Opcode;
use crate::{Dialogue, Table, Value};

impl Dialogue {
    /// Saves the variables and the place, at any moment. Its size follows what has been set, and
    /// not the size of the game.
    ///
    /// ```
    /// use yarnspool_runtime::{Dialogue, Event, IfLost, Snapshot};
    ///
    /// # let table = yarnspool_compiler::compile_text("title: Start\n---\nRosa: Wait here.\nRosa: Thanks.\n===")?;
    /// # let mut dialogue = Dialogue::new(table.clone());
    /// # dialogue.start("Start")?;
    /// # while !matches!(dialogue.advance()?, Some(Event::Line(_))) {}
    /// let save = serde_json::to_string(&dialogue.snapshot())?;
    ///
    /// let mut later = Dialogue::new(table);
    /// later.restore(&serde_json::from_str::<Snapshot>(&save)?, IfLost::RestartNode)?;
    /// assert!(matches!(later.current(), Some(Event::Line(line)) if line.text() == "Rosa: Wait here."));
    /// assert!(matches!(later.advance()?, Some(Event::Line(line)) if line.text() == "Rosa: Thanks."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot {
        let Self { table, machine, .. } = self;
        let variables = self.world.variables.entries(table).into_iter();
        let random = machine.random.state();
        let mut state = State {
            variables: variables.map(|(name, value)| (name, SavedValue(value))).collect(),
            random: [(random >> 32) as u32, random as u32],
            frames: Vec::new(),
            shown: Shown::Nothing,
            notices: Vec::new(),
        };
        if self.can_advance {
            let running = machine.node.map(|node| Caller { node, resume: machine.next });
            let mut outlines = FxHashMap::default();
            let frames = machine.callers.iter().copied().chain(running);
            state.frames = frames.filter_map(|caller| self.frame(caller, &mut outlines)).collect();
            state.notices = machine.notices.iter().map(|&it| notice(table, it)).collect();
            state.shown = self.saved_event();
        }
        Snapshot::new(state)
    }

    /// `None` only if the table is damaged.
    fn frame<'a>(
        &'a self,
        Caller { node, resume }: Caller,
        outlines: &mut FxHashMap<u32, Outline<'a>>,
    ) -> Option<Frame> {
        let (table, node) = (&self.table, self.table.node_at(node).ok()?);
        let place = if resume == node.code().start {
            Place::Start
        } else if node.is_group() {
            Place::GroupEnd
        } else {
            let outline = outlines.entry(node.index).or_insert_with(|| Outline::of(table, node));
            match table.instruction(resume.checked_sub(1)?)? {
                (Opcode::ShowOptions, _) => {
                    let options = self.option_instructions(resume - 1).into_iter();
                    Place::Options(options.map(|at| outline.describe(at)).collect::<Option<_>>()?)
                }
                _ => Place::After(outline.describe(resume - 1)?),
            }
        };
        let ends = [node.lines().next(), node.lines().last()].into_iter().flatten();
        let landmarks =
            ends.filter(|_| node.group().is_some()).map(|line| line.id().to_owned()).collect();
        Some(Frame {
            node: node.name().to_owned(),
            title: node.title().to_owned(),
            landmarks,
            place,
        })
    }

    /// Those on show, which after a restore may not be all of their group. Once they are answered,
    /// those of the group that `show` ends.
    fn option_instructions(&self, show: usize) -> Vec<usize> {
        let choices = &self.machine.choices.list;
        if !choices.is_empty() {
            return choices.iter().map(|choice| choice.entry - 1).collect();
        }
        // Each option is its values, the instruction, and a skip.
        let option_before = |at: usize| {
            at.checked_sub(2)
                .filter(|&it| matches!(self.table.instruction(it), Some((Opcode::Option, _))))
        };
        std::iter::successors(option_before(show), |&at| {
            option_before(operands_of(&self.table, at).start)
        })
        .collect()
    }

    fn saved_event(&self) -> Shown {
        let Self { table, machine, .. } = self;
        let saved = |values: &[Value], after: usize| SavedValues {
            values: values.iter().cloned().map(SavedValue).collect(),
            recipe: recipe(table, after.saturating_sub(1)),
        };
        match self.shown.pause {
            Some(Pause::Line(_)) => Shown::Line(saved(&machine.stack, machine.next)),
            Some(Pause::Command(_)) => Shown::Command(saved(&machine.stack, machine.next)),
            Some(Pause::Options) => {
                let choices = machine.choices.list.iter();
                Shown::Options(
                    choices
                        .map(|it| (it.is_available, saved(machine.choices.values_of(it), it.entry)))
                        .collect(),
                )
            }
            Some(Pause::Notice(it)) => Shown::Notice(notice(table, it)),
            _ => Shown::Nothing,
        }
    }
}

fn notice(table: &Table, notice: machine::Notice) -> Notice {
    let name = |node| table.node_at(node).map_or("", |it| it.name()).to_owned();
    match notice {
        machine::Notice::Started(node) => Notice::Started(name(node)),
        machine::Notice::Finished(node) => Notice::Finished(name(node)),
    }
}
