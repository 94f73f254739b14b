//! Turns steps into our bytecode.

use yarnspool_runtime::ValueType;
use yarnspool_runtime::internal::{CodePosition, Instruction, Opcode, narrow};

use super::part::Part;
use crate::check::{LineRef, Program, Purpose, Storage};
use crate::emit::lower::{Label, Sink, Step};
use crate::source::Span;
use crate::syntax::Operator;

/// Appends to a part's code. Skips are relative, so the code can be moved as it is.
pub(super) struct CodeWriter<'a> {
    program: &'a Program<'a>,
    pub part: &'a mut Part,
    /// The script that steps are coming from.
    pub script: usize,
    /// Per label: the last skip to it. Until it is placed, each skip's operand links to the one before.
    labels: Vec<u32>,
    /// Recorded only if an instruction that can fail follows.
    position: Option<Span>,
}

/// Ends a label's chain of skips.
const NO_SKIP: u32 = u32::MAX;

impl<'a> CodeWriter<'a> {
    pub fn new(program: &'a Program<'a>, part: &'a mut Part, script: usize) -> Self {
        Self { program, part, script, labels: Vec::new(), position: None }
    }

    pub fn emit(&mut self, opcode: Opcode, operand: u32) {
        use Opcode::*;
        let can_fail = matches!(
            opcode,
            Load | Evaluate
                | Call
                | Command
                | Modulo
                | Join
                | Select
                | HasContent
                | Jump
                | JumpByName
                | Detour
                | DetourByName
        );
        if let Some(span) = self.position.take_if(|_| can_fail) {
            let line_number = self.program.sources[self.program.scripts[self.script].file]
                .line_number(span.start);
            let (file, line_number) = (narrow(self.script), line_number.into());
            if self
                .part
                .code_positions
                .last()
                .is_none_or(|it| (it.file, it.line_number) != (file, line_number))
            {
                self.part.code_positions.push(CodePosition {
                    instruction: narrow(self.part.code.len()),
                    file,
                    line_number,
                });
            }
        }
        self.part.code.push(Instruction::new(opcode, operand));
    }

    /// `opcode` is `OfferLine` or `OfferNode`.
    pub fn offer(
        &mut self,
        opcode: Opcode,
        content: u32,
        [conditions, complexity, views]: [u32; 3],
        label: Label,
    ) {
        self.emit(opcode, content);
        [conditions, complexity, views]
            .into_iter()
            .for_each(|operand| self.emit(Opcode::Data, operand));
        self.skip(Opcode::Skip, label);
    }

    /// `opcode` is `Line` or `Option`. The variables of the line's written text and caption are read
    /// with its own values, so that all three texts show the same moment.
    fn show(&mut self, opcode: Opcode, line: LineRef) {
        let (program, line) = (self.program, self.program.lines.index(line));
        for &(_, variable) in program.delivery.row_of(line).iter().flat_map(|it| &it.variables) {
            match program.types.variables[variable as usize].storage {
                Storage::Smart { .. } => self.emit(Opcode::Evaluate, variable),
                _ => self.emit(Opcode::Load, variable),
            }
        }
        self.emit(opcode, line);
    }

    fn skip(&mut self, opcode: Opcode, Label(label): Label) {
        let earlier =
            std::mem::replace(&mut self.labels[label as usize], self.part.code.len() as u32);
        self.emit(opcode, earlier);
    }

    fn place(&mut self, Label(label): Label) {
        let here = self.part.code.len() as u32;
        let mut skip = self.labels[label as usize];
        while skip != NO_SKIP {
            let operand = &mut self.part.code[skip as usize].operand;
            skip = std::mem::replace(operand, (here - skip - 1).into()).get();
        }
    }
}

impl Sink for CodeWriter<'_> {
    fn new_label(&mut self) -> Label {
        self.labels.push(NO_SKIP);
        Label(self.labels.len() as u32 - 1)
    }

    #[inline]
    fn push(&mut self, step: Step<'_>) {
        let lines = &self.program.lines;
        let (opcode, operand) = match step {
            Step::Number(number) => (Opcode::PushNumber, number.to_bits()),
            Step::Bool(flag) => (Opcode::PushBool, flag.into()),
            Step::String(text) => (Opcode::PushString, self.part.literal(text)),
            Step::Load(variable) => (Opcode::Load, variable),
            Step::Store(variable) => (Opcode::Store, variable),
            Step::Evaluate(variable) => (Opcode::Evaluate, variable),
            Step::Call(call) => (Opcode::Call, call),
            Step::HasContent => (Opcode::HasContent, 0),
            Step::Pop => (Opcode::Pop, 0),
            Step::Negate => (Opcode::Negate, 0),
            Step::Not => (Opcode::Not, 0),
            Step::Binary(operator, operands) => (binary(operator, operands), 0),
            Step::Digits => (Opcode::Digits, 0),
            Step::Label(label) => return self.place(label),
            Step::Goto(label) => return self.skip(Opcode::Skip, label),
            Step::GotoUnless(label) => return self.skip(Opcode::SkipUnless, label),
            Step::Line(line) => return self.show(Opcode::Line, line),
            Step::Command(text) => (Opcode::Command, self.part.literal(text)),
            Step::Option(line, label) => {
                self.show(Opcode::Option, line);
                return self.skip(Opcode::Skip, label);
            }
            Step::ShowOptions => (Opcode::ShowOptions, 0),
            Step::BeginOffers => (Opcode::BeginOffers, 0),
            Step::Offer { line, complexity, label } => {
                let views = self.program.generated[Purpose::LineViews(line)];
                self.position = Some(line.of(&self.program.scripts).1.text);
                return self.offer(
                    Opcode::OfferLine,
                    lines.index(line),
                    [1, complexity, views],
                    label,
                );
            }
            Step::Select => (Opcode::Select, 0),
            Step::Jump(Some(node)) => (Opcode::Jump, node),
            Step::Jump(None) => (Opcode::JumpByName, 0),
            Step::Detour(Some(node)) => (Opcode::Detour, node),
            Step::Detour(None) => (Opcode::DetourByName, 0),
            Step::Return => (Opcode::Return, 0),
            Step::Stop => (Opcode::Stop, 0),
            Step::Position(span) => return self.position = Some(span),
        };
        self.emit(opcode, operand);
    }
}

fn binary(operator: Operator, operands: ValueType) -> Opcode {
    match operator {
        Operator::Add if operands == ValueType::String => Opcode::Join,
        Operator::Add => Opcode::Add,
        Operator::Subtract => Opcode::Subtract,
        Operator::Multiply => Opcode::Multiply,
        Operator::Divide => Opcode::Divide,
        Operator::Modulo => Opcode::Modulo,
        Operator::Less => Opcode::Less,
        Operator::LessOrEqual => Opcode::LessOrEqual,
        Operator::Greater => Opcode::Greater,
        Operator::GreaterOrEqual => Opcode::GreaterOrEqual,
        Operator::Equal => Opcode::Equal,
        Operator::NotEqual => Opcode::NotEqual,
        Operator::And => Opcode::And,
        Operator::Or => Opcode::Or,
        Operator::Xor => Opcode::Xor,
    }
}
