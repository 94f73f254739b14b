//! The rules for statements and operators.

use yarnspool_runtime::ValueType;

use super::enums::split_case;
use super::solver::{BOOL, NUMBER, STRING, Type};
use super::verdicts::Pending;
use super::{Checker, Meaning, Origin, Site, Symbol, Typed};
use crate::report::{Code, Finding};
use crate::syntax::{Condition, Expression, Operator, Run, StatementKind, Target, TermKind};

/// Why a value must be of some type.
#[derive(Clone, Copy)]
pub(super) enum Need {
    Condition,
    Destination,
    Arithmetic,
    Logic,
    /// To be added to or compared with this.
    Matching(Site),
    Variable(u32),
    Argument {
        function: usize,
    },
}

impl Checker<'_, '_> {
    pub(super) fn script(&mut self, index: usize) {
        let script = &self.scripts[index];
        for node in &script.nodes {
            node.when.iter().for_each(|condition| self.condition(index, condition));
            for statement in node.body.of(&script.statements) {
                self.statement(index, statement.kind);
            }
        }
    }

    fn statement(&mut self, script: usize, statement: StatementKind) {
        match statement {
            StatementKind::Line(line) | StatementKind::Item(line) => {
                let line = &self.scripts[script].lines[line as usize];
                self.condition(script, &line.condition);
                self.values(script, line.values);
            }
            StatementKind::Command { values, .. } => self.values(script, values),
            StatementKind::Branch(condition) => self.condition(script, &condition),
            StatementKind::Set { variable, value } => {
                self.set(Site { script, term: variable }, value)
            }
            StatementKind::Call(call) => _ = self.expression(script, call),
            StatementKind::Jump(Target::Computed(name))
            | StatementKind::Detour(Target::Computed(name)) => {
                let name = self.expression(script, name);
                self.convert(name, STRING, Need::Destination);
            }
            _ => {}
        }
    }

    fn condition(&mut self, script: usize, condition: &Condition) {
        if let Some(test) = condition.test {
            let test = self.expression(script, test);
            self.require(test, BOOL, Need::Condition);
        }
    }

    fn values(&mut self, script: usize, values: Run) {
        for expression in
            values.of(&self.scripts[script].values).iter().filter_map(|it| it.expression)
        {
            self.expression(script, expression);
        }
    }

    fn set(&mut self, target: Site, value: Expression) {
        let index = self.variable(target);
        let value = self.expression(target.script, value);
        let Symbol { name, of, origin, location, .. } = self.variables[index as usize];
        if let Origin::Smart { .. } = origin {
            let finding = Finding::new(
                Code::SmartVariableSet,
                format!("`{name}` cannot be set"),
                self.location(target),
                "this is a smart variable",
            )
            .also(location, "it is declared with a value that is worked out each time");
            return self.findings.push(
                finding.help("Declare it with a plain value, or set the variables that it reads."),
            );
        }
        self.convert(value, of, Need::Variable(index));
    }

    fn variable(&mut self, site: Site) -> u32 {
        let name = self.text(site);
        let index = self.variable_names.get(name).copied().unwrap_or_else(|| {
            let (of, location) = (self.solver.unknown(), self.location(site));
            self.add_variable(Symbol {
                name,
                of,
                origin: Origin::Undeclared,
                location,
                is_used: true,
            })
        });
        self.variables[index as usize].is_used = true;
        *self.meaning(site) = Meaning::Variable(index);
        index
    }

    pub(super) fn expression(&mut self, script: usize, expression: Expression) -> Typed {
        for (term, index) in
            expression.of(&self.scripts[script].terms).iter().zip(expression.start..)
        {
            let site = Site { script, term: index };
            let of = match term.kind {
                TermKind::Number => NUMBER,
                TermKind::String => STRING,
                TermKind::Bool(_) => BOOL,
                TermKind::Variable => {
                    let variable = self.variable(site);
                    self.variables[variable as usize].of
                }
                TermKind::Case => self.case(site),
                TermKind::Call { name_end, arguments } => self.call(site, name_end, arguments),
                TermKind::Parentheses => self.pop().of,
                TermKind::Negate => self.operands::<1>(NUMBER, Need::Arithmetic, NUMBER),
                TermKind::Not => self.operands::<1>(BOOL, Need::Logic, BOOL),
                TermKind::Binary(operator) => self.binary(site, operator),
            };
            self.operands.push(Typed { of, site });
        }
        self.pop()
    }

    fn pop(&mut self) -> Typed {
        self.operands.pop().expect("the parser gives every operator its operands")
    }

    /// For an operator that takes one type only. Two wrong operands are one mistake.
    fn operands<const COUNT: usize>(&mut self, expected: Type, need: Need, result: Type) -> Type {
        let operands = [(); COUNT].map(|()| self.pop());
        let fit = operands.iter().rev().all(|&operand| self.require(operand, expected, need));
        if !fit {
            operands.iter().for_each(|operand| _ = self.solver.unify(operand.of, expected));
        }
        if fit || result != expected { result } else { Type::Mistake }
    }

    fn binary(&mut self, site: Site, operator: Operator) -> Type {
        use Operator::*;
        match operator {
            Subtract | Multiply | Divide | Modulo => {
                self.operands::<2>(NUMBER, Need::Arithmetic, NUMBER)
            }
            Less | LessOrEqual | Greater | GreaterOrEqual => {
                self.operands::<2>(NUMBER, Need::Arithmetic, BOOL)
            }
            And | Or | Xor => self.operands::<2>(BOOL, Need::Logic, BOOL),
            Add | Equal | NotEqual => {
                let (right, left) = (self.pop(), self.pop());
                let fit = self.require(right, left.of, Need::Matching(left.site));
                let mut of = if fit { self.solver.resolve(left.of) } else { Type::Mistake };
                match of {
                    Type::Unknown(_) => {
                        self.pending.push(Pending::Operands { site, of, is_sum: operator == Add })
                    }
                    _ => of = self.judge_operands(site, of, operator == Add),
                }
                if operator == Add { of } else { BOOL }
            }
        }
    }

    /// For `+`, `==` or `!=`, once the operands' type is known.
    pub(super) fn judge_operands(&mut self, site: Site, of: Type, is_sum: bool) -> Type {
        if is_sum && !matches!(of, NUMBER | STRING | Type::Mistake) {
            let label = format!("each side is {}", self.enums.describe(of));
            let finding = Finding::new(
                Code::TypeMismatch,
                "`+` works only on numbers and on text",
                self.location(site),
                label,
            );
            self.findings.push(
                finding.help(
                    "To join conditions, use `and`. To make a value text, use `string(...)`.",
                ),
            );
            return Type::Mistake;
        }
        let raw_type = self.enums.value_type(of).unwrap_or(ValueType::Number);
        *self.meaning(site) = match of {
            Type::Enum(_) => Meaning::CaseOperands(raw_type),
            _ => Meaning::Operands(raw_type),
        };
        of
    }

    fn case(&mut self, site: Site) -> Type {
        let (owner, case) = split_case(self.text(site));
        let finding = match (owner, self.enums.with_case(case)) {
            ("", &[only]) => return self.judge_case(site, only),
            ("", []) => {
                let known = self.enums.list.iter().flat_map(|it| it.cases.keys().copied());
                Finding::new(
                    Code::TypeMismatch,
                    format!("No enum has a case named `{case}`"),
                    self.location(site),
                    "this case is unknown",
                )
                .help("Add it to an enum with `<<case>>`.")
                .suggest(self.suggester.closest(case, known))
            }
            ("", _) => {
                let of = self.solver.unknown();
                self.pending.push(Pending::Case { site, of });
                return of;
            }
            _ => match self.enums.find(owner) {
                Some(index) => return self.judge_case(site, index),
                None => Finding::new(
                    Code::TypeMismatch,
                    format!("There is no enum named `{owner}`"),
                    self.location(site),
                    "this enum is unknown",
                )
                .help("Declare it with `<<enum>>`, in any script.")
                .suggest(self.suggester.closest(owner, self.enums.list.iter().map(|it| it.name))),
            },
        };
        self.findings.push(finding);
        Type::Mistake
    }

    /// For a case, once its enum is known.
    pub(super) fn judge_case(&mut self, site: Site, index: u32) -> Type {
        let (_, case) = split_case(self.text(site));
        let owner = &self.enums.list[index as usize];
        if let Some(&value) = owner.cases.get(case) {
            *self.meaning(site) = Meaning::Case(value);
        } else {
            let message = format!("`{}` has no case named `{case}`", owner.name);
            let finding = Finding::new(
                Code::UnknownCase,
                message,
                self.location(site),
                "this case is unknown",
            )
            .help("Add it with `<<case>>`.");
            self.findings
                .push(finding.suggest(self.suggester.closest(case, owner.cases.keys().copied())));
        }
        Type::Enum(index)
    }

    /// As [`Self::require`], but a case of an enum also passes for its raw value.
    pub(super) fn convert(&mut self, value: Typed, target: Type, need: Need) {
        match (self.solver.resolve(value.of), self.solver.resolve(target)) {
            (of @ Type::Enum(_), Type::Basic(raw)) if self.enums.value_type(of) == Some(raw) => {}
            // It may yet turn out to be an enum.
            (Type::Unknown(_), NUMBER | STRING) => {
                self.pending.push(Pending::Conversion { value, target, need })
            }
            _ => _ = self.require(value, target, need),
        }
    }

    /// Returns whether `value` can be of the `expected` type, and reports it if not.
    #[inline]
    pub(super) fn require(&mut self, value: Typed, expected: Type, need: Need) -> bool {
        let fits = self.solver.unify(value.of, expected);
        if !fits {
            self.report_mismatch(value, expected, need);
        }
        fits
    }
}
