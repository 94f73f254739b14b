//! The rules for calls of functions.

use std::ops::RangeInclusive;

use yarnspool_runtime::internal::STANDARD_FUNCTIONS;

use super::expressions::Need;
use super::solver::{BOOL, STRING, Type};
use super::{Checker, Meaning, Site};
use crate::check::definitions::{ADD_DEFINITION, wrong_count};
use crate::check::{ParameterType, Signature};
use crate::report::{Code, Finding};

/// The one standard function that is an instruction.
const HAS_ANY_CONTENT: &str = "has_any_content";

pub(super) struct Function<'a> {
    pub name: &'a str,
    /// `None` takes any type.
    parameters: Vec<Option<Type>>,
    rest: Option<Type>,
    arity: RangeInclusive<usize>,
    pub result: Type,
    pub is_whole: bool,
    /// For a function that nothing declares, the call that its signature is taken from.
    pub first_call: Option<Site>,
    /// Its entries among the calls.
    calls: Vec<u32>,
}

impl<'a> Function<'a> {
    fn new(name: &'a str, parameters: Vec<Option<Type>>, result: Type) -> Self {
        let arity = parameters.len()..=parameters.len();
        Self {
            name,
            parameters,
            rest: None,
            arity,
            result,
            is_whole: false,
            first_call: None,
            calls: Vec::new(),
        }
    }
}

impl<'a> Checker<'_, 'a> {
    pub(super) fn call(&mut self, site: Site, name_end: u32, count: u32) -> Type {
        let name = &self.text(site)[..(name_end - self.location(site).span.start) as usize];
        let index = self.function_names.get(name).copied().unwrap_or_else(|| {
            let function = self.new_function(name, site, count);
            self.functions.push(function);
            self.function_names.insert(name, self.functions.len() - 1);
            self.functions.len() - 1
        });
        *self.meaning(site) = match name {
            HAS_ANY_CONTENT => Meaning::HasContent,
            _ => Meaning::Call(self.call_index(index, count)),
        };

        let first = self.operands.len() - count as usize;
        let fits = self.functions[index].arity.contains(&(count as usize));
        if !fits {
            self.report_count(site, index, count);
        }
        for position in 0..count as usize {
            let function = &self.functions[index];
            let expected = function.parameters.get(position).copied().unwrap_or(function.rest);
            if let Some(expected) = if fits { expected } else { Some(Type::Mistake) } {
                self.convert(
                    self.operands[first + position],
                    expected,
                    Need::Argument { function: index },
                );
            }
        }
        self.operands.truncate(first);
        self.functions[index].result
    }

    fn call_index(&mut self, function: usize, count: u32) -> u32 {
        let known = &mut self.functions[function].calls;
        known.iter().copied().find(|&call| self.calls[call as usize].1 == count).unwrap_or_else(
            || {
                known.push(self.calls.len() as u32);
                self.calls.push((function, count));
                self.calls.len() as u32 - 1
            },
        )
    }

    fn new_function(&mut self, name: &'a str, site: Site, count: u32) -> Function<'a> {
        if name == HAS_ANY_CONTENT {
            return Function::new(name, vec![Some(STRING)], BOOL);
        }
        if let Some(signature) = self.settings.definitions.and_then(|it| it.functions.get(name)) {
            return self.declared_function(name, signature);
        }
        if let Some(standard) = STANDARD_FUNCTIONS.iter().find(|it| it.name == name) {
            let parameters = standard.parameters.iter().map(|it| it.map(Type::Basic)).collect();
            return Function {
                is_whole: standard.is_whole,
                ..Function::new(name, parameters, Type::Basic(standard.result))
            };
        }
        self.report_undefined(name, site);
        let parameters = (0..count).map(|_| Some(self.solver.unknown())).collect();
        Function {
            first_call: Some(site),
            ..Function::new(name, parameters, self.solver.unknown())
        }
    }

    fn declared_function(&mut self, name: &'a str, signature: &Signature) -> Function<'a> {
        let as_type = |declared: &ParameterType| match declared {
            ParameterType::Any => None,
            ParameterType::Basic(basic) => Some(Type::Basic(*basic)),
            ParameterType::Enum(name) => self.enums.find(name).map(Type::Enum),
        };
        let parameters = signature.parameters.iter().map(as_type).collect();
        let rest = signature.rest.as_ref().and_then(as_type);
        let result = as_type(&signature.result).unwrap_or_else(|| self.solver.unknown());
        Function { rest, arity: signature.arity(), ..Function::new(name, parameters, result) }
    }

    fn report_undefined(&mut self, name: &str, site: Site) {
        let definitions = self.settings.definitions.filter(|it| !it.functions.is_empty());
        let Some(definitions) = definitions else { return };
        let standard = STANDARD_FUNCTIONS.iter().map(|it| it.name);
        let known = definitions.functions.keys().map(String::as_str).chain(standard);
        let finding = Finding::new(
            Code::UnknownFunction,
            format!("The game has no function named `{name}`"),
            self.location(site),
            "it is not in the definitions",
        );
        self.findings
            .push(finding.help(ADD_DEFINITION).suggest(self.suggester.closest(name, known)));
    }

    fn report_count(&mut self, site: Site, function: usize, given: u32) {
        let Function { name, arity, first_call, .. } = &self.functions[function];
        let message = wrong_count(name, arity, given as usize);
        let mut finding = Finding::new(
            Code::WrongArgumentCount,
            message,
            self.location(site),
            "this call does not fit",
        );
        if let Some(first) = first_call {
            finding = finding.also(self.location(*first), "going by this first call");
        }
        self.findings.push(finding.help(
            "Add or remove arguments. They go between the parentheses, with commas between them.",
        ));
    }
}
