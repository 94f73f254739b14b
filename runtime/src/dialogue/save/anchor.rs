//! Describes a statement so that it can be found in another build, and finds it.
//!
//! A tagged line is known by its ID. Anything else may have twins, and an implicit ID changes when
//! a twin is added before it, so there the neighbours decide. If they cannot, the place is lost.

use std::ops::Range;

use xxhash_rust::xxh3::Xxh3;

use super::snapshot::{Anchor, Context, Hash};
use crate::table::code::Opcode;
use crate::{Line, Node, Table};

/// How many neighbours on each side are remembered.
const REACH: usize = 6;

/// Stands for the start or end of a node among the neighbours.
const EDGE: Hash = 0;

/// The statements of a node at which a dialogue can be waiting, in the order of their code.
pub(super) struct Outline<'a> {
    table: &'a Table,
    /// Where each statement's own instruction is.
    instructions: Vec<usize>,
    hashes: Vec<Hash>,
    whole: Hash,
}

impl<'a> Outline<'a> {
    pub fn of(table: &'a Table, node: Node<'_>) -> Self {
        let stops = node.code().map_while(|at| Some((at, table.instruction(at)?)));
        let stops = stops
            .filter_map(|(at, instruction)| Some((at, statement_hash(table, at, instruction)?)));
        let (instructions, hashes): (Vec<_>, Vec<_>) = stops.unzip();
        let whole =
            digest(|hasher| hashes.iter().for_each(|hash| hasher.update(&hash.to_le_bytes())));
        Self { table, instructions, hashes, whole }
    }

    /// For the statement whose instruction is `at`.
    pub fn describe(&self, at: usize) -> Option<Anchor> {
        let line = line_at(self.table, at);
        if let Some(id) =
            line.map(Line::id).filter(|&id| line.is_some_and(|it| it.tags().any(|tag| tag == id)))
        {
            return Some(Anchor::Tagged(id.to_owned()));
        }
        let position = self.instructions.binary_search(&at).ok()?;
        let mut context = Context {
            id: line.map(|line| line.id().to_owned()),
            own: *self.hashes.get(position)?,
            before: self.before(position).take(REACH).collect(),
            after: self.after(position).take(REACH).collect(),
            rival: None,
            node: self.whole,
            position: position as u32,
        };
        let twins = self.twins(context.own).filter(|&twin| twin != position);
        context.rival = twins.map(|twin| self.shared_neighbours(twin, &context)).max();
        Some(Anchor::Untagged(context))
    }

    /// Where the statement's instruction is now.
    pub fn find(&self, anchor: &Anchor) -> Option<usize> {
        match anchor {
            Anchor::Tagged(id) => self.find_line(id),
            Anchor::Untagged(context) => match self.position_of(context) {
                Some(position) => self.instructions.get(position).copied(),
                // Tagged since the save, and then reworded.
                None if context.rival.is_none() && self.twins(context.own).next().is_none() => {
                    self.find_line(context.id.as_ref()?)
                }
                None => None,
            },
        }
    }

    fn find_line(&self, id: &str) -> Option<usize> {
        let wanted = self.table.line(id)?.index();
        let mut instructions = self.instructions.iter().copied();
        instructions.find(|&at| line_at(self.table, at).is_some_and(|line| line.index() == wanted))
    }

    fn position_of(&self, context: &Context) -> Option<usize> {
        if context.node == self.whole {
            return Some(context.position as usize)
                .filter(|&it| self.hashes.get(it) == Some(&context.own));
        }
        let twins: Vec<_> =
            self.twins(context.own).map(|it| (it, self.shared_neighbours(it, context))).collect();
        if let (None, &[(only, _)]) = (context.rival, &twins[..]) {
            // A line can be moved. A command elsewhere is more likely to be another command.
            return Some(only)
                .filter(|&it| context.id.is_some() || !self.has_crossed_a_neighbour(it, context));
        }
        let only_above = |least: u32| {
            let mut above =
                twins.iter().filter(|&&(_, shared)| shared > least.max(context.rival.unwrap_or(0)));
            above.next().filter(|_| above.next().is_none()).map(|&(position, _)| position)
        };
        let all = (context.before.len() + context.after.len()) as u32;
        only_above(all.saturating_sub(1)).or_else(|| only_above(0))
    }

    fn twins(&self, own: Hash) -> impl Iterator<Item = usize> {
        self.hashes
            .iter()
            .enumerate()
            .filter(move |(_, hash)| **hash == own)
            .map(|(position, _)| position)
    }

    fn before(&self, position: usize) -> impl Iterator<Item = Hash> {
        self.hashes.get(..position).unwrap_or_default().iter().rev().copied().chain([EDGE])
    }

    fn after(&self, position: usize) -> impl Iterator<Item = Hash> {
        self.hashes.get(position + 1..).unwrap_or_default().iter().copied().chain([EDGE])
    }

    /// How far the statement's neighbours agree with the remembered ones, on both sides together.
    fn shared_neighbours(&self, position: usize, context: &Context) -> u32 {
        fn run(now: impl Iterator<Item = Hash>, then: &[Hash]) -> u32 {
            now.zip(then).take_while(|(now, then)| now == *then).count() as u32
        }
        run(self.before(position), &context.before) + run(self.after(position), &context.after)
    }

    fn has_crossed_a_neighbour(&self, position: usize, context: &Context) -> bool {
        let is_before = |hash: &&Hash| self.before(position).any(|it| it == **hash);
        let is_after = |hash: &&Hash| self.after(position).any(|it| it == **hash);
        // Only the nearest that is still there counts, since one further off may itself have moved.
        let is_there = |hash: &&Hash| is_before(hash) || is_after(hash);
        context.before.iter().find(is_there).is_some_and(|it| !is_before(&it))
            || context.after.iter().find(is_there).is_some_and(|it| !is_after(&it))
    }
}

/// The line that the instruction at `at` shows or offers as an option.
pub(super) fn line_at(table: &Table, at: usize) -> Option<Line<'_>> {
    match table.instruction(at)? {
        (Opcode::Line | Opcode::Option, line) => table.line_at(line).ok(),
        _ => None,
    }
}

/// Saves hold these hashes, so their recipe must never change. `None` if nothing can wait here.
fn statement_hash(table: &Table, at: usize, (opcode, operand): (Opcode, u32)) -> Option<Hash> {
    let (text, values) = match opcode {
        Opcode::Line | Opcode::Option => (table.line_at(operand).ok()?.raw_text(), 0),
        Opcode::Command => (table.literal(operand).ok()?, recipe(table, at)),
        Opcode::Detour => (table.node_at(operand).ok()?.name(), 0),
        Opcode::DetourByName => ("", recipe(table, at)),
        _ => return None,
    };
    Some(digest(|hasher| {
        hasher.update(&[opcode as u8]);
        hasher.update(&values.to_le_bytes());
        hasher.update(text.as_bytes());
    }))
}

/// The instructions that work out the values for the one at `at`.
pub(super) fn operands_of(table: &Table, at: usize) -> Range<usize> {
    let computes =
        |&it: &usize| table.instruction(it).is_some_and(|(opcode, _)| opcode.is_expression());
    (0..at).rev().take_while(computes).last().unwrap_or(at)..at
}

/// A hash of the expressions that give the instruction at `at` its values.
pub(super) fn recipe(table: &Table, at: usize) -> Hash {
    digest(|hasher| {
        for (opcode, operand) in operands_of(table, at).filter_map(|it| table.instruction(it)) {
            let name = match opcode {
                Opcode::Load | Opcode::Evaluate => {
                    table.variable_at(operand).ok().map(|it| it.name())
                }
                Opcode::PushString => table.literal(operand).ok(),
                Opcode::Call => Some(table.function_name(operand as usize)),
                _ => None,
            };
            hasher.update(&[opcode as u8]);
            hasher.update(name.map_or(&operand.to_le_bytes()[..], str::as_bytes));
        }
    })
}

fn digest(write: impl FnOnce(&mut Xxh3)) -> Hash {
    let mut hasher = Xxh3::new();
    write(&mut hasher);
    hasher.digest() >> 16
}
