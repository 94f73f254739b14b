//! Names of nodes and commands that lead nowhere.

use yarnspool_runtime::internal::COMMAND_VALUE;
use yarnspool_runtime::{Command, OwnedCommand, ValueType};

use crate::check::definitions::{ADD_DEFINITION, wrong_count};
use crate::check::nodes::Nodes;
use crate::check::{Definitions, ParameterType, Signature};
use crate::report::{Code, Finding, Suggester};
use crate::source::Location;
use crate::syntax::{Script, StatementKind, Target, TermKind};

/// Every runner has this command.
const WAIT: &str = "wait";

pub(in crate::check) fn check_references(
    scripts: &[Script<'_>],
    nodes: &Nodes,
    definitions: Option<&Definitions>,
    findings: &mut Vec<Finding>,
) {
    let parameters = vec![ParameterType::Basic(ValueType::Number)];
    let wait = Signature { parameters, required: 1, ..Signature::default() };
    let mut checker = Checker { nodes, wait, suggester: Suggester::default() };
    for script in scripts {
        findings.extend(script.statements.iter().filter_map(|statement| {
            match statement.kind {
                StatementKind::Jump(Target::Named(name))
                | StatementKind::Detour(Target::Named(name)) => checker
                    .node(script.slice(name), script.at(name), "the dialogue will fail here")
                    .err(),
                StatementKind::Command { text, values } => checker.command(
                    definitions.filter(|it| !it.commands.is_empty())?,
                    &script.command_text(text, values),
                    script.at(text),
                ),
                _ => None,
            }
        }));
        findings.extend(script.terms.array_windows().filter_map(|[argument, call]| {
            let TermKind::Call { name_end, arguments: 1 } = call.kind else { return None };
            let function = &script.text[call.span.start as usize..name_end as usize];
            let asks_for_visits = argument.kind == TermKind::String
                && matches!(function, "visited" | "visited_count");
            asks_for_visits.then(|| {
                checker.visits(&script.string_literal(argument.span), script.at(argument.span))
            })?
        }));
    }
}

struct Checker<'a> {
    nodes: &'a Nodes,
    wait: Signature,
    suggester: Suggester,
}

impl Checker<'_> {
    fn node(&mut self, name: &str, at: Location, outcome: &'static str) -> Result<u32, Finding> {
        self.nodes.find(name).ok_or_else(|| {
            Finding::new(
                Code::UnknownNode,
                format!("There is no node titled `{name}`"),
                at,
                outcome,
            )
            .help("Write that node, or check that its script is part of the project.")
            .suggest(self.suggester.closest(name, self.nodes.all().map(|(name, _)| name)))
        })
    }

    fn visits(&mut self, name: &str, at: Location) -> Option<Finding> {
        const OUTCOME: &str = "this will never count as visited";
        match self.node(name, at, OUTCOME) {
            Ok(node) if self.nodes.counts_visits(node) => None,
            Ok(_) => Some(
                Finding::new(
                    Code::UncountedVisits,
                    format!("Visits to `{name}` are not counted"),
                    at,
                    OUTCOME,
                )
                .help("Remove that node's `tracking: never` header."),
            ),
            Err(finding) => Some(finding),
        }
    }

    fn command(&mut self, definitions: &Definitions, text: &str, at: Location) -> Option<Finding> {
        let command = OwnedCommand::parse(text);
        let (name, given) = (command.get().name(), command.get().arguments().len());
        let signature = match definitions.commands.get(name) {
            Some(signature) => signature,
            None if name == WAIT => &self.wait,
            None if name.is_empty() || name.contains(COMMAND_VALUE) => return None,
            None => {
                let known = definitions
                    .commands
                    .keys()
                    .map(String::as_str)
                    .chain([WAIT, "stop", "set", "jump", "detour", "declare"]);
                let finding = Finding::new(
                    Code::UnknownCommand,
                    format!("The game has no command named `{name}`"),
                    at,
                    "it is not in the definitions",
                )
                .help(ADD_DEFINITION);
                return Some(finding.suggest(self.suggester.closest(name, known)));
            }
        };
        let arity = signature.arity();
        if arity.contains(&given) {
            return wrong_argument(command.get(), signature, at);
        }
        Some(
            Finding::new(
                Code::WrongCommandArgumentCount,
                wrong_count(name, &arity, given),
                at,
                "this does not match the definitions",
            )
            .help("Each word is an argument. Put quotes around one that has spaces in it."),
        )
    }
}

/// Only what is written out can be checked, and any word is a good string.
fn wrong_argument(command: Command<'_>, signature: &Signature, at: Location) -> Option<Finding> {
    let types = signature.parameters.iter().chain(signature.rest.iter().cycle());
    let is_flag = |word: &str| signature.flags.iter().any(|it| it.eq_ignore_ascii_case(word));
    command.arguments().zip(types).find_map(|(word, expected)| {
        let (value_type, wanted) = match expected {
            ParameterType::Basic(it @ ValueType::Number) => (it, "a number"),
            ParameterType::Basic(it @ ValueType::Bool) if !is_flag(word) => (it, "true or false"),
            _ => return None,
        };
        (!word.contains(COMMAND_VALUE) && value_type.parse(word).is_none()).then(|| {
            let message = format!("`{}` needs {wanted} where it is given `{word}`", command.name());
            Finding::new(
                Code::WrongCommandArgument,
                message,
                at,
                "this does not match the definitions",
            )
            .help("Check the order of the arguments. A variable needs braces, as in `{$coins}`.")
        })
    })
}
