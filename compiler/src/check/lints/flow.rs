//! Empty nodes and unreachable code.

use crate::report::{Code, Finding};
use crate::source::Span;
use crate::syntax::{Run, Script, StatementKind};

pub(super) fn check(script: &Script<'_>, findings: &mut Vec<Finding>) {
    // What is missing from a broken node could make either finding wrong.
    for node in script.nodes.iter().filter(|node| !node.is_broken) {
        if node.body.is_empty() {
            let finding = Finding::new(
                Code::EmptyNode,
                "This node is empty",
                script.at(node.title.unwrap_or(node.start)),
                "it ends as soon as it starts",
            );
            findings
                .push(finding.help("Write something between its `---` and `===`, or remove it."));
        }
        exit_of(script, node.body, findings);
    }
}

/// The statement that always leaves the node before the end of `block`, if there is one.
/// A node that is not broken is within the nesting limit, which bounds the recursion.
fn exit_of(script: &Script<'_>, block: Run, findings: &mut Vec<Finding>) -> Option<Span> {
    let mut statements = script.children(block);
    let exit = statements.by_ref().find_map(|(statement, inside)| match statement.kind {
        StatementKind::Jump(_) | StatementKind::Return | StatementKind::Stop => {
            Some(statement.span)
        }
        StatementKind::Group(_) | StatementKind::Branches => {
            let (mut all_exit, mut has_else) = (true, false);
            for (branch, body) in script.children(inside) {
                all_exit &= exit_of(script, body, findings).is_some();
                has_else =
                    matches!(branch.kind, StatementKind::Branch(condition) if condition.is_empty());
            }
            (all_exit && has_else).then_some(statement.span)
        }
        _ => None,
    })?;
    if let Some((next, _)) =
        statements.find(|(it, _)| !matches!(it.kind, StatementKind::Definition))
    {
        let finding = Finding::new(
            Code::UnreachableCode,
            "This can never run",
            script.at(next.span),
            "nothing leads here",
        )
        .also(script.at(exit), "this always leaves the node");
        findings.push(
            finding.help(
                "Move it up, or remove it. To come back from another node, use `<<detour>>`.",
            ),
        );
    }
    Some(exit)
}
