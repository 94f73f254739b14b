//! Finds saved frames in a table.

use rustc_hash::FxHashMap;

use super::LostPlace;
use crate::dialogue::machine::Caller;
use crate::dialogue::save::anchor::Outline;
use crate::dialogue::save::snapshot::{Anchor, Frame, Place};
use crate::table::code::Opcode;
use crate::{Node, Table};

#[derive(Default)]
pub(super) struct Found {
    /// Outermost first, up to any that is lost.
    pub frames: Vec<Caller>,
    /// For a place at options: the instruction of each, if it is still there.
    pub options: Vec<Option<usize>>,
    /// With the node to restart, if it is still there.
    pub lost: Option<(LostPlace, Option<u32>)>,
}

pub(super) fn find(table: &Table, frames: &[Frame]) -> Found {
    let mut finder = Finder { table, outlines: FxHashMap::default(), found: Found::default() };
    for frame in frames {
        let node = finder.node_of(frame);
        match finder.resume_point(node, &frame.place) {
            Some(caller) => finder.found.frames.push(caller),
            None => {
                let restart = node.or_else(|| table.node(&frame.title)).map(|node| node.index);
                // A group that is restarted picks again, so its old frame must not stay under it.
                finder.found.frames.pop_if(|caller| node.is_none() && Some(caller.node) == restart);
                let place =
                    LostPlace { title: frame.title.clone(), can_restart: restart.is_some() };
                finder.found.lost = Some((place, restart));
                break;
            }
        }
    }
    finder.found
}

struct Finder<'a> {
    table: &'a Table,
    outlines: FxHashMap<u32, Outline<'a>>,
    found: Found,
}

impl<'a> Finder<'a> {
    fn node_of(&self, frame: &Frame) -> Option<Node<'a>> {
        let holders = frame.landmarks.iter().filter_map(|id| self.table.line(id)?.node());
        self.table
            .node(&frame.node)
            .into_iter()
            .chain(holders)
            .find(|node| node.title() == frame.title)
    }

    fn resume_point(&mut self, node: Option<Node<'a>>, place: &Place) -> Option<Caller> {
        let (node, resume) = match place {
            Place::Start => (node?, node?.code().start),
            // A group's code ends by returning.
            Place::GroupEnd => (node?, node?.code().end.checked_sub(1)?),
            Place::After(anchor) => self.locate(node, anchor).map(|(node, at)| (node, at + 1))?,
            Place::Options(anchors) => {
                let table = self.table;
                let is_option = |&(_, at): &(_, usize)| {
                    matches!(table.instruction(at), Some((Opcode::Option, _)))
                };
                let located: Vec<_> = anchors
                    .iter()
                    .map(|anchor| self.locate(node, anchor).filter(is_option))
                    .collect();
                // An option that has moved to another node, without the rest, counts as gone.
                let stayed = located
                    .iter()
                    .flatten()
                    .find(|(it, _)| node.is_some_and(|node| node.index == it.index));
                let &(node, first) = stayed.or(located.iter().flatten().next())?;
                let here = |(it, at): (Node<'_>, usize)| (it.index == node.index).then_some(at);
                self.found.options =
                    located.into_iter().map(|option| option.and_then(here)).collect();
                let shows =
                    |&at: &usize| matches!(table.instruction(at), Some((Opcode::ShowOptions, _)));
                (node, (first..node.code().end).find(shows)? + 1)
            }
        };
        Some(Caller { node: node.index, resume })
    }

    /// A tagged line is followed to whichever node now has it.
    fn locate(&mut self, node: Option<Node<'a>>, anchor: &Anchor) -> Option<(Node<'a>, usize)> {
        let node = match anchor {
            Anchor::Tagged(id) => self.table.line(id)?.node()?,
            Anchor::Untagged(_) => node?,
        };
        let outline =
            self.outlines.entry(node.index).or_insert_with(|| Outline::of(self.table, node));
        Some((node, outline.find(anchor)?))
    }
}
