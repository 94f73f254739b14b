//! The virtual machine: its state here, and its instructions in the modules below.

mod calls;
mod flow;
mod groups;
mod run;
mod scope;

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

pub(super) use self::run::Interpreter;
pub(super) use self::scope::{Scope, World};
use super::Random;
use super::saliency::Offer;
use crate::{Node, Value, limits};

/// Why the machine stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    /// The line's values are on the stack.
    Line(u32),
    /// A literal, with its values on the stack.
    Command(u32),
    Options,
    Notice(Notice),
    /// The smart variable that the game asked for is on the stack.
    Evaluated,
    /// Only when looking ahead: the next instruction would run some of the game's own code.
    NeedsGame,
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notice {
    Started(u32),
    Finished(u32),
}

/// A node that is waiting for a detour to return.
#[derive(Clone, Copy)]
pub(super) struct Caller {
    pub node: u32,
    pub resume: usize,
}

#[derive(Clone)]
pub(super) struct Choice {
    pub line: u32,
    pub is_available: bool,
    /// The instruction that goes to its body.
    pub entry: usize,
    values: Range<usize>,
}

/// The options of one group, with their values end to end.
#[derive(Clone, Default)]
pub(super) struct Choices {
    pub list: Vec<Choice>,
    values: Vec<Value>,
}

impl Choices {
    pub fn copy_from(&mut self, other: &Self) {
        self.list.clone_from(&other.list);
        self.values.clone_from(&other.values);
    }

    #[inline]
    pub fn push(
        &mut self,
        line: u32,
        is_available: bool,
        entry: usize,
        values: impl Iterator<Item = Value>,
    ) {
        let start = self.values.len();
        self.values.extend(values);
        self.list.push(Choice { line, is_available, entry, values: start..self.values.len() });
    }

    #[inline]
    pub fn values_of(&self, choice: &Choice) -> &[Value] {
        self.values.get(choice.values.clone()).unwrap_or_default()
    }

    pub fn clear(&mut self) {
        self.list.clear();
        self.values.clear();
    }
}

/// A line group or node group whose candidates are being gathered.
#[derive(Clone, Copy)]
struct OpenGroup {
    first_offer: usize,
    /// For `has_any_content`: where to take the answer.
    asked_from: Option<usize>,
    /// How many smart variables were being worked out when it began.
    returns: usize,
}

/// Where a dialogue is. It holds no variables, and nothing that belongs to the game.
pub(super) struct Machine {
    /// `None` once the dialogue has ended.
    pub node: Option<u32>,
    /// The instruction to run next.
    pub next: usize,
    pub callers: Vec<Caller>,
    pub stack: Vec<Value>,
    pub choices: Choices,
    /// What the game has yet to be told about nodes, before more code runs.
    pub notices: VecDeque<Notice>,
    pub random: Random,
    pub instruction_limit: u64,
    /// Instructions since the last line, options or command.
    spent: u64,
    /// Where each smart variable that is being worked out was read.
    returns: Vec<usize>,
    groups: Vec<OpenGroup>,
    offers: Vec<Offer>,
    /// String literals that have been used, so that using one again does not allocate.
    literals: FxHashMap<u32, Value>,
}

impl Machine {
    pub fn new(random: Random) -> Self {
        Self {
            node: None,
            next: 0,
            callers: Vec::new(),
            stack: Vec::new(),
            choices: Choices::default(),
            notices: VecDeque::new(),
            random,
            instruction_limit: limits::INSTRUCTIONS,
            spent: 0,
            returns: Vec::new(),
            groups: Vec::new(),
            offers: Vec::new(),
            literals: FxHashMap::default(),
        }
    }

    /// A stopped machine with this one's settings, whose running leaves this one as it is.
    pub fn sibling(&self) -> Self {
        Self { instruction_limit: self.instruction_limit, ..Self::new(self.random.clone()) }
    }

    /// A machine at the same place, between events.
    pub fn fork(&self) -> Self {
        Self { node: self.node, next: self.next, callers: self.callers.clone(), ..self.sibling() }
    }

    /// The next instruction of the node's own code, outside any smart variable or `has_any_content`.
    pub fn statement_position(&self) -> usize {
        let asked = self.groups.iter().find_map(|group| Some((group.asked_from?, group.returns)));
        match (asked, self.returns.first()) {
            (Some((position, 0)), _) | (_, Some(&position)) => position,
            _ => self.next,
        }
    }

    pub fn stop(&mut self) {
        self.node = None;
        self.spent = 0;
        self.callers.clear();
        self.stack.clear();
        self.choices.clear();
        self.notices.clear();
        self.returns.clear();
        self.groups.clear();
        self.offers.clear();
    }

    pub fn enter(&mut self, node: Node<'_>) {
        self.resume(Caller { node: node.index, resume: node.code().start });
    }

    fn resume(&mut self, Caller { node, resume }: Caller) {
        self.node = Some(node);
        self.next = resume;
        self.notices.push_back(Notice::Started(node));
    }
}
