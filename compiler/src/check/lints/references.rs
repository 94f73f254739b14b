//! Names of nodes and commands that lead nowhere.

use yarnspool_runtime::OwnedCommand;
use yarnspool_runtime::internal::COMMAND_VALUE;

use crate::check::Definitions;
use crate::check::definitions::wrong_count;
use crate::check::nodes::Nodes;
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
    let mut checker = Checker { nodes, suggester: Suggester::default() };
    for script in scripts {
        findings.extend(script.statements.iter().filter_map(|statement| {
            match statement.kind {
                StatementKind::Jump(Target::Named(name))
                | StatementKind::Detour(Target::Named(name)) => checker
                    .node(script.slice(name), script.at(name), "the dialogue will fail here")
                    .err(),
                StatementKind::Command { text, values } => checker.command(
                    definitions?,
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
        let arity = match definitions.commands.get(name) {
            Some(signature) => signature.arity(),
            None if name == WAIT => 1..=1,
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
                .help(
                    "If the game has it now, add it to the `.ysls.json` file or the build script.",
                );
                return Some(finding.suggest(self.suggester.closest(name, known)));
            }
        };
        (!arity.contains(&given)).then(|| {
            Finding::new(
                Code::WrongCommandArgumentCount,
                wrong_count(name, &arity, given),
                at,
                "this does not match the definitions",
            )
            .help("Each word is an argument. Put quotes around one that has spaces in it.")
        })
    }
}
