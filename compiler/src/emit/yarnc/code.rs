//! Turns steps into Yarn Spinner's instructions.
//!
//! Its branches and stores leave their operand on the stack, where a step takes it off. Each is
//! followed by a `Pop` here, on every path, so that the stack is empty between statements.

use std::fmt::Write;

use yarnspool_runtime::ValueType;
use yarnspool_runtime::internal::COMMAND_VALUE;

use super::inline::SmartVariables;
use super::messages::{AddOption, Content, LineCandidate, NodeCandidate, Op};
use crate::check::{LineRef, Program};
use crate::emit::lower::{Label, Sink, Step};
use crate::syntax::Operator;

/// The instructions of one node.
pub(super) struct Code<'a> {
    program: &'a Program<'a>,
    smart: &'a SmartVariables,
    /// Until they are encoded, their destinations are labels.
    pieces: Vec<Piece>,
    /// How many instructions the pieces stand for.
    length: i32,
    places: Vec<Place>,
    /// Whether the instruction before the next one can run on into it.
    runs_on: bool,
}

enum Piece {
    Op(Op),
    SmartVariable(u32),
}

#[derive(Clone, Copy, Default)]
struct Place {
    index: i32,
    /// Whether what jumps here leaves a condition or a destination on the stack.
    has_leftover: bool,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program<'a>, smart: &'a SmartVariables) -> Self {
        Self { program, smart, pieces: Vec::new(), length: 0, places: Vec::new(), runs_on: true }
    }

    pub fn length(&self) -> i32 {
        self.length
    }

    pub fn offer_node(&mut self, node: u32, label: Label) {
        let (name, destination) = (self.node_name(node), self.with_leftover(label));
        self.emit(Op::AddSaliencyCandidateFromNode(NodeCandidate { name, destination }));
    }

    pub fn end_node(&mut self) {
        self.emit(Op::Return(()));
        // Yarn Spinner completes a node of one instruction twice.
        if self.length == 1 {
            self.emit(Op::Return(()));
        }
    }

    /// Gives the bytes that follow a node's headers.
    pub fn encode(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for piece in self.pieces {
            match piece {
                Piece::SmartVariable(variable) => bytes.extend(self.smart.code(variable)),
                Piece::Op(mut op) => {
                    if let Some(destination) = op.destination_mut() {
                        *destination = self.places[*destination as usize].index;
                    }
                    op.append_to(&mut bytes);
                }
            }
        }
        bytes
    }

    fn emit(&mut self, op: Op) {
        self.runs_on = !matches!(
            op,
            Op::JumpTo(_)
                | Op::PeekAndJump(())
                | Op::Return(())
                | Op::Stop(())
                | Op::RunNode(_)
                | Op::PeekAndRunNode(())
        );
        self.pieces.push(Piece::Op(op));
        self.length += 1;
    }

    fn emit_and_pop(&mut self, op: Op) {
        self.emit(op);
        self.emit(Op::Pop(()));
    }

    fn call(&mut self, function: impl Into<String>, arguments: u32) {
        self.emit(Op::PushFloat(arguments as f32));
        self.emit(Op::CallFunc(function.into()));
    }

    fn with_leftover(&mut self, Label(label): Label) -> i32 {
        self.places[label as usize].has_leftover = true;
        label as i32
    }

    fn place(&mut self, Label(label): Label) {
        let has_leftover = self.places[label as usize].has_leftover;
        if has_leftover && self.runs_on {
            let past_the_pop = self.new_label();
            self.push(Step::Goto(past_the_pop));
            self.place(Label(label));
            return self.place(past_the_pop);
        }
        self.places[label as usize].index = self.length;
        self.runs_on = true;
        if has_leftover {
            self.emit(Op::Pop(()));
        }
    }

    /// `pick` leaves a destination and true, or only false.
    fn dispatch(&mut self, pick: Op) {
        let none = self.new_label();
        self.emit(pick);
        self.push(Step::GotoUnless(none));
        self.emit(Op::PeekAndJump(()));
        self.place(none);
    }

    fn line(&self, line: LineRef) -> Content {
        let values = line.of(&self.program.scripts).1.values.range().len() as i32;
        Content { text: self.program.lines.get(line).id.to_string(), values }
    }

    fn variable_name(&self, variable: u32) -> String {
        self.program.types.variables[variable as usize].name.to_string()
    }

    fn node_name(&self, node: u32) -> String {
        let nodes = &self.program.nodes;
        match nodes.written.get(node as usize) {
            Some(info) => info.name.to_string(),
            None => nodes.groups[node as usize - nodes.written.len()].name.to_string(),
        }
    }
}

impl Sink for Code<'_> {
    fn new_label(&mut self) -> Label {
        self.places.push(Place::default());
        Label(self.places.len() as u32 - 1)
    }

    fn compare_cases(&mut self, operator: Operator, _: ValueType) {
        self.call(["Enum.", method(operator)].concat(), 2);
    }

    fn push(&mut self, step: Step<'_>) {
        match step {
            Step::Number(number) => self.emit(Op::PushFloat(number)),
            Step::Bool(flag) => self.emit(Op::PushBool(flag)),
            Step::String(text) => self.emit(Op::PushString(text.into())),
            Step::Load(variable) => self.emit(Op::PushVariable(self.variable_name(variable))),
            Step::Store(variable) => {
                self.emit_and_pop(Op::StoreVariable(self.variable_name(variable)))
            }
            Step::Evaluate(variable) => {
                self.pieces.push(Piece::SmartVariable(variable));
                self.length += self.smart.length(variable);
                self.runs_on = true;
            }
            Step::Call(call) => {
                let call = &self.program.types.calls[call as usize];
                self.call(call.name.as_str(), call.arguments);
            }
            Step::HasContent => self.call("has_any_content", 1),
            Step::Pop => self.emit(Op::Pop(())),
            Step::Negate => self.call("Number.UnaryMinus", 1),
            Step::Not => self.call("Bool.Not", 1),
            Step::Binary(operator, operands) => {
                self.call(format!("{operands}.{}", method(operator)), 2)
            }

            Step::Label(label) => self.place(label),
            Step::Goto(Label(label)) => self.emit(Op::JumpTo(label as i32)),
            Step::GotoUnless(label) => {
                let destination = self.with_leftover(label);
                self.emit_and_pop(Op::JumpIfFalse(destination));
            }

            Step::Line(line) => self.emit(Op::RunLine(self.line(line))),
            Step::Command(text) => self.emit(Op::RunCommand(command(text))),
            Step::Option(line, label) => {
                let Content { text: id, values } = self.line(line);
                let destination = self.with_leftover(label);
                self.emit(Op::AddOption(AddOption {
                    id,
                    destination,
                    values,
                    has_condition: true,
                }));
            }
            Step::ShowOptions => self.dispatch(Op::ShowOptions(())),
            Step::Offer { line, complexity, label } => {
                let (id, complexity) = (self.line(line).text, complexity as i32);
                let destination = self.with_leftover(label);
                self.emit(Op::AddSaliencyCandidate(LineCandidate { id, complexity, destination }));
            }
            Step::Select => self.dispatch(Op::SelectSaliencyCandidate(())),

            Step::Jump(Some(node)) => self.emit(Op::RunNode(self.node_name(node))),
            Step::Jump(None) => self.emit(Op::PeekAndRunNode(())),
            Step::Detour(Some(node)) => self.emit(Op::DetourToNode(self.node_name(node))),
            Step::Detour(None) => self.emit_and_pop(Op::PeekAndDetourToNode(())),
            Step::Return => self.emit(Op::Return(())),
            Step::Stop => self.emit(Op::Stop(())),
            // Yarn Spinner's values know when they are whole, and it keeps no positions.
            Step::Digits | Step::BeginOffers | Step::Position(_) => {}
        }
    }
}

/// Numbers the markers of the values.
fn command(stored: &str) -> Content {
    let mut pieces = stored.split(COMMAND_VALUE);
    let mut command = Content { text: pieces.next().unwrap_or_default().into(), values: 0 };
    for piece in pieces {
        _ = write!(command.text, "{{{}}}{piece}", command.values);
        command.values += 1;
    }
    command
}

fn method(operator: Operator) -> &'static str {
    match operator {
        Operator::Multiply => "Multiply",
        Operator::Divide => "Divide",
        Operator::Modulo => "Modulo",
        Operator::Add => "Add",
        Operator::Subtract => "Minus",
        Operator::Less => "LessThan",
        Operator::LessOrEqual => "LessThanOrEqualTo",
        Operator::Greater => "GreaterThan",
        Operator::GreaterOrEqual => "GreaterThanOrEqualTo",
        Operator::Equal => "EqualTo",
        Operator::NotEqual => "NotEqualTo",
        Operator::And => "And",
        Operator::Or => "Or",
        Operator::Xor => "Xor",
    }
}
