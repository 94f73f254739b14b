//! The protocol buffer messages of a `.yarnc` file.
//!
//! A map is the same on the wire as a list of entries, which keeps its order.

use prost::{Message, Oneof};

#[derive(Message)]
pub(crate) struct Program {
    #[prost(message, repeated, tag = "2")]
    pub nodes: Vec<NodeEntry>,
    #[prost(message, repeated, tag = "3")]
    pub initial_values: Vec<InitialValue>,
    #[prost(int32, tag = "4")]
    pub language_version: i32,
}

#[derive(Message)]
pub(crate) struct NodeEntry {
    #[prost(string, tag = "1")]
    pub name: String,
    /// An encoded [`Node`].
    #[prost(bytes = "vec", tag = "2")]
    pub node: Vec<u8>,
}

#[derive(Message)]
pub(crate) struct InitialValue {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, optional, tag = "2")]
    pub value: Option<Operand>,
}

#[derive(Message)]
pub(crate) struct Operand {
    #[prost(oneof = "Raw", tags = "1, 2, 3")]
    pub raw: Option<Raw>,
}

#[derive(Oneof)]
pub(crate) enum Raw {
    #[prost(string, tag = "1")]
    String(String),
    #[prost(bool, tag = "2")]
    Bool(bool),
    #[prost(float, tag = "3")]
    Float(f32),
}

#[derive(Message)]
pub(crate) struct Node {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(message, repeated, tag = "6")]
    pub headers: Vec<Header>,
    #[prost(message, repeated, tag = "7")]
    pub instructions: Vec<Instruction>,
}

/// Written after a [`Node`], it reads as one more of its instructions.
#[derive(Message)]
struct NodeTail {
    #[prost(message, required, tag = "7")]
    instruction: Instruction,
}

#[derive(Message)]
pub(crate) struct Header {
    #[prost(string, tag = "1")]
    pub key: String,
    #[prost(string, tag = "2")]
    pub value: String,
}

impl Header {
    pub fn new(key: &str, value: impl Into<String>) -> Self {
        Self { key: key.into(), value: value.into() }
    }
}

#[derive(Message)]
pub(crate) struct Instruction {
    #[prost(
        oneof = "Op",
        tags = "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23"
    )]
    pub op: Option<Op>,
}

/// An instruction with one operand has the message that wraps that type: one field, numbered 1.
#[derive(Oneof)]
pub(crate) enum Op {
    #[prost(message, tag = "1")]
    JumpTo(i32),
    #[prost(message, tag = "2")]
    PeekAndJump(()),
    #[prost(message, tag = "3")]
    RunLine(Content),
    #[prost(message, tag = "4")]
    RunCommand(Content),
    #[prost(message, tag = "5")]
    AddOption(AddOption),
    #[prost(message, tag = "6")]
    ShowOptions(()),
    #[prost(message, tag = "7")]
    PushString(String),
    #[prost(message, tag = "8")]
    PushFloat(f32),
    #[prost(message, tag = "9")]
    PushBool(bool),
    #[prost(message, tag = "10")]
    JumpIfFalse(i32),
    #[prost(message, tag = "11")]
    Pop(()),
    #[prost(message, tag = "12")]
    CallFunc(String),
    #[prost(message, tag = "13")]
    PushVariable(String),
    #[prost(message, tag = "14")]
    StoreVariable(String),
    #[prost(message, tag = "15")]
    Stop(()),
    #[prost(message, tag = "16")]
    RunNode(String),
    #[prost(message, tag = "17")]
    PeekAndRunNode(()),
    #[prost(message, tag = "18")]
    DetourToNode(String),
    #[prost(message, tag = "19")]
    PeekAndDetourToNode(()),
    #[prost(message, tag = "20")]
    Return(()),
    #[prost(message, tag = "21")]
    AddSaliencyCandidate(LineCandidate),
    #[prost(message, tag = "22")]
    AddSaliencyCandidateFromNode(NodeCandidate),
    #[prost(message, tag = "23")]
    SelectSaliencyCandidate(()),
}

impl Op {
    /// Appends it to the bytes of a node.
    pub fn append_to(self, node: &mut Vec<u8>) {
        let tail = NodeTail { instruction: Instruction { op: Some(self) } };
        tail.encode(node).expect("a vector grows as needed");
    }

    pub fn destination_mut(&mut self) -> Option<&mut i32> {
        match self {
            Self::JumpTo(destination)
            | Self::JumpIfFalse(destination)
            | Self::AddOption(AddOption { destination, .. })
            | Self::AddSaliencyCandidate(LineCandidate { destination, .. })
            | Self::AddSaliencyCandidateFromNode(NodeCandidate { destination, .. }) => {
                Some(destination)
            }
            _ => None,
        }
    }
}

#[derive(Message)]
pub(crate) struct Content {
    /// A line's ID, or a command's text.
    #[prost(string, tag = "1")]
    pub text: String,
    #[prost(int32, tag = "2")]
    pub values: i32,
}

#[derive(Message)]
pub(crate) struct AddOption {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(int32, tag = "2")]
    pub destination: i32,
    #[prost(int32, tag = "3")]
    pub values: i32,
    #[prost(bool, tag = "4")]
    pub has_condition: bool,
}

#[derive(Message)]
pub(crate) struct LineCandidate {
    #[prost(string, tag = "1")]
    pub id: String,
    #[prost(int32, tag = "2")]
    pub complexity: i32,
    #[prost(int32, tag = "3")]
    pub destination: i32,
}

#[derive(Message)]
pub(crate) struct NodeCandidate {
    #[prost(string, tag = "1")]
    pub name: String,
    #[prost(int32, tag = "2")]
    pub destination: i32,
}
