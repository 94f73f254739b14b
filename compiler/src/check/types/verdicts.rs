//! Explains type mistakes, and judges what had to wait until every script had been read.

use std::mem;

use yarnspool_runtime::ValueType;

use super::enums::{literal, split_case};
use super::expressions::Need;
use super::solver::{NUMBER, STRING, Type};
use super::{
    Call, Checker, Constant, Meaning, Origin, Site, Storage, Symbol, Typed, Types, Variable,
};
use crate::report::{Code, Finding};

#[derive(Clone, Copy)]
pub(super) enum Pending {
    Conversion {
        value: Typed,
        target: Type,
        need: Need,
    },
    /// A `.Case` that several enums have.
    Case {
        site: Site,
        of: Type,
    },
    /// A `+`, `==` or `!=`.
    Operands {
        site: Site,
        of: Type,
        is_sum: bool,
    },
}

impl Checker<'_, '_> {
    pub(super) fn finish(mut self, dependency_order: Vec<usize>) -> Types {
        let pending = mem::take(&mut self.pending);
        for &it in &pending {
            if let Pending::Conversion { value, target, need } = it {
                if let Type::Unknown(_) = self.solver.resolve(value.of) {
                    self.solver.unify(value.of, target);
                }
                self.convert(value, target, need);
            }
        }
        for &it in &pending {
            if let Pending::Case { site, of } = it {
                self.settle_case(site, of);
            }
        }
        (0..self.variables.len()).for_each(|index| self.judge_variable(index));
        for &it in &pending {
            if let Pending::Operands { site, of, is_sum } = it {
                self.settle_operands(site, of, is_sum);
            }
        }

        let variables =
            (0..self.variables.len()).map(|index| self.finished_variable(index)).collect();
        let calls = self.calls.iter().map(|&(function, arguments)| {
            let function = &self.functions[function];
            let result = self.enums.value_type(self.solver.resolve(function.result));
            Call { name: function.name.into(), arguments, result, is_whole: function.is_whole }
        });
        Types {
            variables,
            dependency_order,
            calls: calls.collect(),
            cases: self.enums.values,
            meanings: self.meanings,
        }
    }

    fn settle_case(&mut self, site: Site, of: Type) {
        match self.solver.resolve(of) {
            Type::Enum(index) => _ = self.judge_case(site, index),
            Type::Mistake => {}
            _ => {
                let (_, case) = split_case(self.text(site));
                let owners = self.enums.with_case(case).iter().take(2);
                let spellings: Vec<_> = owners
                    .map(|&it| format!("`{}.{case}`", self.enums.list[it as usize].name))
                    .collect();
                let finding = Finding::new(
                    Code::AmbiguousType,
                    format!("Several enums have a case named `{case}`"),
                    self.location(site),
                    "nothing says which this is",
                );
                self.findings.push(
                    finding.help(format!("Name the enum, as in {}.", spellings.join(" or "))),
                );
                self.solver.unify(of, Type::Mistake);
            }
        }
    }

    fn settle_operands(&mut self, site: Site, of: Type, is_sum: bool) {
        if let Type::Unknown(_) = self.solver.resolve(of) {
            let finding = Finding::new(
                Code::UnknownType,
                "Nothing says what kind of values these are",
                self.location(site),
                "they could be numbers or text",
            );
            self.findings.push(finding.help("Wrap one side in `number(...)` or `string(...)`, or list the function in a `.ysls.json` file."));
            self.solver.unify(of, Type::Mistake);
        }
        let of = self.solver.resolve(of);
        self.judge_operands(site, of, is_sum);
    }

    fn judge_variable(&mut self, index: usize) {
        let Symbol { name, of, origin, location, is_used } = self.variables[index];
        let finding = match (self.solver.resolve(of), origin) {
            (Type::Mistake, _) => return,
            (Type::Unknown(_), _) => {
                self.solver.unify(of, Type::Mistake);
                let help = match origin {
                    Origin::Undeclared => format!(
                        "Declare it in any node, as in `<<declare {name} = 0>>` or `<<declare {name} = \"\">>`."
                    ),
                    _ => "Add `as number`, `as string` or `as bool` after its value.".to_owned(),
                };
                Finding::new(
                    Code::UnknownType,
                    format!("Nothing says what kind of value `{name}` holds"),
                    location,
                    "it could be a number, text, or true or false",
                )
                .help(help)
            }
            (of, Origin::Undeclared) => {
                let zero = match of {
                    NUMBER => "0".to_owned(),
                    STRING => "\"\"".to_owned(),
                    Type::Enum(index) => self.enums.first_case_name(index),
                    _ => "false".to_owned(),
                };
                Finding::new(
                    Code::UndeclaredVariable,
                    format!("`{name}` is never declared"),
                    location,
                    format!("it will start as {zero}"),
                )
                .help(format!("Add `<<declare {name} = {zero}>>` to any node."))
            }
            _ if is_used || self.settings.shown_variables.contains(&name[1..]) => return,
            _ => Finding::new(
                Code::UnusedVariable,
                format!("`{name}` is never used"),
                location,
                "no script reads or sets it",
            )
            .help("Remove it, unless the game uses it."),
        };
        // Declared variables come first.
        let declared =
            self.variables.iter().take_while(|it| !matches!(it.origin, Origin::Undeclared));
        let spelling = matches!(origin, Origin::Undeclared)
            .then(|| self.suggester.closest(name, declared.map(|it| it.name)));
        self.findings.push(finding.suggest(spelling.flatten()));
    }

    fn finished_variable(&mut self, index: usize) -> Variable {
        let Symbol { name, of, origin, .. } = self.variables[index];
        let of = self.solver.resolve(of);
        let value_type = self.enums.value_type(of).unwrap_or(ValueType::Number);
        let of_enum = if let Type::Enum(index) = of { Some(index) } else { None };
        let case = |index: u32| self.enums.values.get(index as usize).cloned();
        let initial = match (origin, of) {
            (Origin::Smart { script, value }, _) => {
                return Variable {
                    name: name.into(),
                    storage: Storage::Smart { script, expression: value, value_type },
                    of_enum,
                };
            }
            (Origin::Stored { script, value }, _) => {
                match self.meanings[script][value.start as usize] {
                    Meaning::Case(index) => case(index),
                    _ => literal(&self.scripts[script], value),
                }
            }
            (Origin::Undeclared, Type::Enum(index)) => {
                case(self.enums.list[index as usize].first_case)
            }
            (Origin::Undeclared, _) => None,
        };
        let zero = match value_type {
            ValueType::Number => Constant::Number(0.0),
            ValueType::Bool => Constant::Bool(false),
            ValueType::String => Constant::String("".into()),
        };
        Variable { name: name.into(), storage: Storage::Stored(initial.unwrap_or(zero)), of_enum }
    }

    #[cold]
    pub(super) fn report_mismatch(&mut self, value: Typed, expected: Type, need: Need) {
        let (found_type, expected_type) =
            (self.solver.resolve(value.of), self.solver.resolve(expected));
        let (found, expected) =
            (self.enums.describe(found_type), self.enums.describe(expected_type));
        let (message, reason) = match need {
            Need::Condition => {
                (format!("A condition must be true or false, but this is {found}"), None)
            }
            Need::Destination => (format!("A node's title is text, but this is {found}"), None),
            Need::Arithmetic => {
                (format!("This operator works on numbers, but is given {found}"), None)
            }
            Need::Logic => {
                (format!("This operator works on true or false, but is given {found}"), None)
            }
            Need::Matching(other) => (
                format!("This mixes {expected} with {found}"),
                Some((self.location(other), format!("this is {expected}"))),
            ),
            Need::Variable(index) => {
                let Symbol { name, location, .. } = self.variables[index as usize];
                (
                    format!("`{name}` holds {expected}, so it cannot be set to {found}"),
                    Some((location, format!("it is {expected} from here on"))),
                )
            }
            Need::Argument { function } => {
                let function = &self.functions[function];
                let first_call = function
                    .first_call
                    .map(|site| (self.location(site), "going by this first call".to_owned()));
                (
                    format!("`{}` needs {expected} here, but is given {found}", function.name),
                    first_call,
                )
            }
        };
        let help = match (expected_type, found_type) {
            (Type::Enum(index), _) => {
                format!("Use one of its cases, such as `{}`.", self.enums.first_case_name(index))
            }
            (STRING, _) | (_, STRING) if matches!(need, Need::Matching(_)) => {
                "Make both sides text with `string(...)`, or both numbers with `number(...)`."
                    .to_owned()
            }
            (STRING, _) => "Put it in quotes, or wrap it in `string(...)`.".to_owned(),
            (NUMBER, _) => "Use a number without quotes, or wrap it in `number(...)`.".to_owned(),
            _ => "Use `true` or `false`, or compare it with something, as in `$coins > 0`."
                .to_owned(),
        };
        let finding = Finding::new(
            Code::TypeMismatch,
            message,
            self.location(value.site),
            format!("this is {found}"),
        );
        self.findings.push(
            reason.into_iter().fold(finding, |it, (at, label)| it.also(at, label)).help(help),
        );
    }
}
