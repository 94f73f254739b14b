//! Lowers the checked tree to steps for a stack machine. Every output format is written from these.

use yarnspool_runtime::ValueType;

use crate::check::{Call, Constant, LineRef, Meaning, Program, Purpose, Storage};
use crate::source::Span;
use crate::syntax::{
    Arrow, Condition, Expression, Operator, Run, Script, Statement, StatementKind, Target, TermKind,
};

/// A place in the code. Every use of one comes before the place.
#[derive(Clone, Copy)]
pub(super) struct Label(pub u32);

/// Each step takes its operands off the stack, which is empty between statements.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    Number(f32),
    Bool(bool),
    String(&'a str),
    /// Variables and calls are indexes of the program's.
    Load(u32),
    Store(u32),
    /// Reads a smart variable.
    Evaluate(u32),
    Call(u32),
    HasContent,
    Pop,
    Negate,
    Not,
    /// With the type of its operands.
    Binary(Operator, ValueType),
    /// The number on top is whole and about to be shown, so it keeps all its digits.
    Digits,

    Label(Label),
    Goto(Label),
    GotoUnless(Label),

    Line(LineRef),
    /// The text has a marker for each value.
    Command(&'a str),
    /// Takes whether it is available, and then its values.
    Option(LineRef, Label),
    /// Goes to the chosen option's label, or on if none is chosen.
    ShowOptions,
    BeginOffers,
    /// Takes whether its condition holds.
    Offer {
        line: LineRef,
        complexity: u32,
        label: Label,
    },
    /// Goes to the picked offer's label, or on if none is picked.
    Select,

    /// A node by index, or with `None` by the name on the stack.
    Jump(Option<u32>),
    Detour(Option<u32>),
    Return,
    Stop,
    /// The steps from here on come from this place in the script.
    Position(Span),
}

pub(super) trait Sink {
    fn push(&mut self, step: Step<'_>);

    fn new_label(&mut self) -> Label;

    /// `==` or `!=` on the cases of an enum, which at run time are their raw values.
    fn compare_cases(&mut self, operator: Operator, raw_type: ValueType) {
        self.push(Step::Binary(operator, raw_type));
    }
}

/// Lowers parts of one script.
pub(super) struct Lowering<'p, S> {
    program: &'p Program<'p>,
    script: &'p Script<'p>,
    index: usize,
    sink: &'p mut S,
}

impl<'p, S: Sink> Lowering<'p, S> {
    pub fn new(program: &'p Program<'p>, script: usize, sink: &'p mut S) -> Self {
        Self { program, script: &program.scripts[script], index: script, sink }
    }

    pub fn block(&mut self, block: Run) {
        for (statement, inside) in self.script.children(block) {
            self.statement(statement, inside);
        }
    }

    fn statement(&mut self, statement: &Statement, inside: Run) {
        match statement.kind {
            StatementKind::Line(line) => self.line(line),
            StatementKind::Group(arrow) => self.group(arrow, inside),
            StatementKind::Branches => self.branches(inside),
            StatementKind::Set { variable, value } => {
                self.expression(value);
                if let Meaning::Variable(variable) = self.meaning(variable) {
                    self.sink.push(Step::Store(variable));
                }
            }
            StatementKind::Call(call) => {
                self.expression(call);
                self.sink.push(Step::Pop);
            }
            StatementKind::Jump(target) => self.go(target, Step::Jump),
            StatementKind::Detour(target) => self.go(target, Step::Detour),
            StatementKind::Return => self.sink.push(Step::Return),
            StatementKind::Stop => self.sink.push(Step::Stop),
            StatementKind::Command { text, values } => {
                self.values(values);
                self.sink.push(Step::Position(text));
                self.sink.push(Step::Command(&self.script.command_text(text, values)));
            }
            StatementKind::Definition | StatementKind::Item(_) | StatementKind::Branch(_) => {}
        }
    }

    fn line(&mut self, index: u32) {
        let line = &self.script.lines[index as usize];
        if line.condition.is_empty() {
            return self.show(index);
        }
        let (after, once) = (self.sink.new_label(), self.line_once(index));
        self.condition(&line.condition, once);
        self.sink.push(Step::GotoUnless(after));
        self.mark_done(once);
        self.show(index);
        self.sink.push(Step::Label(after));
    }

    fn show(&mut self, line: u32) {
        self.values(self.script.lines[line as usize].values);
        self.sink.push(Step::Line(LineRef::new(self.index, line)));
    }

    fn group(&mut self, arrow: Arrow, items: Run) {
        let items =
            self.script.children(items).filter_map(|(item, body)| Some((item.kind.line()?, body)));
        let items: Vec<_> = items.map(|(line, body)| (line, body, self.sink.new_label())).collect();
        let end = self.sink.new_label();

        if arrow == Arrow::LineGroup {
            self.sink.push(Step::BeginOffers);
        }
        for &(index, _, label) in &items {
            let (line, reference) =
                (&self.script.lines[index as usize], LineRef::new(self.index, index));
            self.condition(&line.condition, self.line_once(index));
            if arrow == Arrow::Option {
                self.values(line.values);
                self.sink.push(Step::Option(reference, label));
            } else {
                let complexity = complexity(self.script, &line.condition);
                self.sink.push(Step::Offer { line: reference, complexity, label });
            }
        }
        self.sink.push(if arrow == Arrow::Option { Step::ShowOptions } else { Step::Select });

        for (index, body, label) in items {
            self.sink.push(Step::Goto(end));
            self.sink.push(Step::Label(label));
            self.mark_done(self.line_once(index));
            if arrow == Arrow::LineGroup {
                self.show(index);
            }
            self.block(body);
        }
        self.sink.push(Step::Label(end));
    }

    fn branches(&mut self, branches: Run) {
        let end = self.sink.new_label();
        for (branch, body) in self.script.children(branches) {
            let StatementKind::Branch(condition) = branch.kind else { continue };
            let next = self.sink.new_label();
            if !condition.is_empty() {
                let once = condition
                    .once
                    .then(|| self.program.generated[Purpose::BlockOnce(self.index, body.start)]);
                self.condition(&condition, once);
                self.sink.push(Step::GotoUnless(next));
                self.mark_done(once);
            }
            self.block(body);
            if body.end < branches.end {
                self.sink.push(Step::Goto(end));
            }
            self.sink.push(Step::Label(next));
        }
        self.sink.push(Step::Label(end));
    }

    fn go(&mut self, target: Target, step: fn(Option<u32>) -> Step<'static>) {
        let node = match target {
            Target::Named(name) => {
                self.sink.push(Step::Position(name));
                let name = self.script.slice(name);
                // A missing node is only a warning, and fails by name if it is ever reached.
                self.program.nodes.find(name).or_else(|| {
                    self.sink.push(Step::String(name));
                    None
                })
            }
            Target::Computed(name) => {
                self.expression(name);
                None
            }
        };
        self.sink.push(step(node));
    }

    fn line_once(&self, line: u32) -> Option<u32> {
        let is_once = self.script.lines[line as usize].condition.once;
        is_once.then(|| self.program.generated[Purpose::LineOnce(LineRef::new(self.index, line))])
    }

    /// Leaves whether it holds. `once` is its flag, if it has one.
    pub fn condition(&mut self, condition: &Condition, once: Option<u32>) {
        if let Some(flag) = once {
            self.sink.push(Step::Load(flag));
            self.sink.push(Step::Not);
        }
        match condition.test {
            Some(test) => self.expression(test),
            None if once.is_none() => self.sink.push(Step::Bool(true)),
            None => {}
        }
        if once.is_some() && condition.test.is_some() {
            self.sink.push(Step::Binary(Operator::And, ValueType::Bool));
        }
    }

    pub fn mark_done(&mut self, once: Option<u32>) {
        if let Some(flag) = once {
            self.sink.push(Step::Bool(true));
            self.sink.push(Step::Store(flag));
        }
    }

    fn values(&mut self, values: Run) {
        for expression in values.of(&self.script.values).iter().filter_map(|value| value.expression)
        {
            self.expression(expression);
            self.keep_digits(expression.end - 1);
        }
    }

    /// For a term that is about to become text.
    fn keep_digits(&mut self, mut term: u32) {
        while self.script.terms[term as usize].kind == TermKind::Parentheses {
            term -= 1;
        }
        let is_whole = match self.meaning(term) {
            Meaning::Call(call) => self.program.types.calls[call as usize].is_whole,
            _ => self.script.terms[term as usize].kind == TermKind::Binary(Operator::Modulo),
        };
        if is_whole {
            self.sink.push(Step::Digits);
        }
    }

    pub fn expression(&mut self, expression: Expression) {
        let (script, types) = (self.script, &self.program.types);
        self.sink.push(Step::Position(script.root(expression).span));
        for (term, index) in expression.of(&script.terms).iter().zip(expression.start..) {
            let step = match (term.kind, self.meaning(index)) {
                (_, Meaning::Variable(variable)) => {
                    match types.variables[variable as usize].storage {
                        Storage::Smart { .. } => Step::Evaluate(variable),
                        _ => Step::Load(variable),
                    }
                }
                (_, Meaning::Case(case)) => constant(&types.cases[case as usize]),
                (_, Meaning::HasContent) => Step::HasContent,
                (_, Meaning::Call(call)) => {
                    let Call { name, arguments, .. } = &types.calls[call as usize];
                    if (name.as_str(), arguments) == ("string", &1) {
                        self.keep_digits(index - 1);
                    }
                    Step::Call(call)
                }
                (TermKind::Binary(operator), Meaning::Operands(operands)) => {
                    Step::Binary(operator, operands)
                }
                (TermKind::Binary(operator), Meaning::CaseOperands(raw_type)) => {
                    self.sink.compare_cases(operator, raw_type);
                    continue;
                }
                (TermKind::Binary(operator), _) if operator.is_logical() => {
                    Step::Binary(operator, ValueType::Bool)
                }
                (TermKind::Binary(operator), _) => Step::Binary(operator, ValueType::Number),
                (TermKind::Number, _) => Step::Number(script.number_literal(term.span)),
                (TermKind::Bool(flag), _) => Step::Bool(flag),
                (TermKind::Negate, _) => Step::Negate,
                (TermKind::Not, _) => Step::Not,
                (TermKind::String, _) => {
                    self.sink.push(Step::String(&script.string_literal(term.span)));
                    continue;
                }
                (TermKind::Parentheses, _) => continue,
                (TermKind::Variable | TermKind::Case | TermKind::Call { .. }, _) => {
                    unreachable!("a program without errors has every name resolved")
                }
            };
            self.sink.push(step);
        }
    }

    fn meaning(&self, term: u32) -> Meaning {
        self.program.types.meanings[self.index][term as usize]
    }
}

fn constant(constant: &Constant) -> Step<'_> {
    match constant {
        Constant::Number(number) => Step::Number(*number),
        Constant::Bool(flag) => Step::Bool(*flag),
        Constant::String(text) => Step::String(text),
    }
}

/// How specific a condition is, for saliency.
pub(super) fn complexity(script: &Script<'_>, condition: &Condition) -> u32 {
    let test = condition.test.map_or(0, |test| {
        let terms = test.of(&script.terms).iter();
        1 + terms
            .filter(|term| matches!(term.kind, TermKind::Binary(it) if it.is_logical()))
            .count()
    });
    test as u32 + u32::from(condition.once)
}
