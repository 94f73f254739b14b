//! The instructions that enter and leave nodes.

use super::{Caller, Interpreter, Notice, Pause};
use crate::dialogue::error::{DialogueError, DialogueErrorKind as Kind};
use crate::{Node, Table, limits};

impl Interpreter<'_> {
    pub(super) fn pop_node<'t>(&mut self, table: &'t Table) -> Result<Node<'t>, DialogueError> {
        let name = self.pop_string()?;
        table.node(&name).ok_or_else(|| Kind::UnknownNode(name.to_string()).into())
    }

    pub(super) fn jump(&mut self, target: Node<'_>) -> Result<Pause, DialogueError> {
        self.spend(0)?;
        self.finish_all()?;
        self.machine.enter(target);
        Ok(self.next_notice())
    }

    pub(super) fn detour(&mut self, target: Node<'_>) -> Result<Pause, DialogueError> {
        self.spend(0)?;
        if self.machine.callers.len() >= limits::PENDING_DETOURS {
            return Err(Kind::TooManyDetours.into());
        }
        let resume = self.machine.next;
        self.machine.callers.extend(self.machine.node.map(|node| Caller { node, resume }));
        self.machine.enter(target);
        Ok(self.next_notice())
    }

    pub(super) fn return_to_caller(&mut self) -> Result<Pause, DialogueError> {
        if let Some(node) = self.machine.node.take() {
            self.finish(node)?;
        }
        if let Some(caller) = self.machine.callers.pop() {
            self.machine.resume(caller);
        }
        Ok(self.next_notice())
    }

    pub(super) fn stop(&mut self) -> Result<Pause, DialogueError> {
        self.finish_all()?;
        Ok(self.next_notice())
    }

    /// Leaves the current node and then each caller, innermost first.
    fn finish_all(&mut self) -> Result<(), DialogueError> {
        while let Some(node) = self.machine.node {
            self.finish(node)?;
            self.machine.node = self.machine.callers.pop().map(|caller| caller.node);
        }
        Ok(())
    }

    fn finish(&mut self, node: u32) -> Result<(), DialogueError> {
        if let Some(visits) = self.table.node_at(node)?.visits_variable() {
            self.scope.increment(self.table.variable_at(visits)?)?;
        }
        self.machine.notices.push_back(Notice::Finished(node));
        Ok(())
    }

    fn next_notice(&mut self) -> Pause {
        self.machine.notices.pop_front().map_or(Pause::End, Pause::Notice)
    }
}
