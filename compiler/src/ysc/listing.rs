//! Disassembles a `.yarnc` file that we wrote.

use std::fmt::{self, Formatter};

use prost::Message;

use crate::emit::yarnc::messages::{
    AddOption, Content, LineCandidate, Node, NodeCandidate, Op, Program, Raw,
};
use crate::printable;

const OUR_OWN: &str = "it was encoded from the same messages";

pub(super) struct Listing<'a>(pub &'a [u8]);

impl fmt::Display for Listing<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let program = Program::decode(self.0).expect(OUR_OWN);
        for entry in program.nodes {
            let node = Node::decode(&entry.node[..]).expect(OUR_OWN);
            writeln!(out, "Node {}:", printable(&node.name))?;
            for header in node.headers {
                writeln!(out, "    {}: {}", header.key, printable(&header.value))?;
            }
            for (index, op) in node.instructions.into_iter().filter_map(|it| it.op).enumerate() {
                writeln!(out, "{index:>8}  {op}")?;
            }
            writeln!(out)?;
        }
        writeln!(out, "Initial values:")?;
        for initial in program.initial_values {
            write!(out, "    {} = ", printable(&initial.name))?;
            match initial.value.and_then(|it| it.raw).expect(OUR_OWN) {
                Raw::String(text) => writeln!(out, "{text:?}")?,
                Raw::Bool(flag) => writeln!(out, "{flag}")?,
                Raw::Float(number) => writeln!(out, "{number}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Display for Op {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::JumpTo(destination) => write!(out, "JumpTo {destination}"),
            Self::PeekAndJump(()) => write!(out, "PeekAndJump"),
            Self::RunLine(Content { text, values }) => {
                write!(out, "RunLine {text:?} values={values}")
            }
            Self::RunCommand(Content { text, values }) => {
                write!(out, "RunCommand {text:?} values={values}")
            }
            Self::AddOption(AddOption { id, destination, values, has_condition }) => write!(
                out,
                "AddOption {id:?} to={destination} values={values} condition={has_condition}"
            ),
            Self::ShowOptions(()) => write!(out, "ShowOptions"),
            Self::PushString(text) => write!(out, "PushString {text:?}"),
            Self::PushFloat(number) => write!(out, "PushFloat {number}"),
            Self::PushBool(flag) => write!(out, "PushBool {flag}"),
            Self::JumpIfFalse(destination) => write!(out, "JumpIfFalse {destination}"),
            Self::Pop(()) => write!(out, "Pop"),
            Self::CallFunc(name) => write!(out, "CallFunc {name:?}"),
            Self::PushVariable(name) => write!(out, "PushVariable {name:?}"),
            Self::StoreVariable(name) => write!(out, "StoreVariable {name:?}"),
            Self::Stop(()) => write!(out, "Stop"),
            Self::RunNode(name) => write!(out, "RunNode {name:?}"),
            Self::PeekAndRunNode(()) => write!(out, "PeekAndRunNode"),
            Self::DetourToNode(name) => write!(out, "DetourToNode {name:?}"),
            Self::PeekAndDetourToNode(()) => write!(out, "PeekAndDetourToNode"),
            Self::Return(()) => write!(out, "Return"),
            Self::AddSaliencyCandidate(LineCandidate { id, complexity, destination }) => {
                write!(out, "AddSaliencyCandidate {id:?} to={destination} complexity={complexity}")
            }
            Self::AddSaliencyCandidateFromNode(NodeCandidate { name, destination }) => {
                write!(out, "AddSaliencyCandidateFromNode {name:?} to={destination}")
            }
            Self::SelectSaliencyCandidate(()) => write!(out, "SelectSaliencyCandidate"),
        }
    }
}
