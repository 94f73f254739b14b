//! Things that compile but are probably not what the writer meant.

mod flow;
mod references;
mod text;

pub(super) use self::references::check_references;
use crate::report::{Code, Finding};
use crate::source::Location;
use crate::syntax::{Arrow, Script, StatementKind};

/// The lints that need only one script.
pub(super) fn check_script(
    script: &Script<'_>,
    language_version: u32,
    findings: &mut Vec<Finding>,
) {
    flow::check(script, findings);
    text::check(script, findings);
    if language_version < YARN_3 {
        findings.extend(yarn_3_statements(script));
    }
}

pub(super) const YARN_3: u32 = 3;

pub(super) fn needs_yarn_3(feature: &str, location: Location) -> Finding {
    Finding::new(
        Code::LanguageVersionTooLow,
        format!("{feature} need Yarn 3"),
        location,
        "the project is for Yarn 2",
    )
    .help("Set `projectFileVersion` to 4 in the `.yarnproject`.")
}

fn yarn_3_statements(script: &Script<'_>) -> impl Iterator<Item = Finding> {
    let statements = script.statements.iter().filter_map(|statement| match statement.kind {
        StatementKind::Group(Arrow::LineGroup) => Some(("Line groups", statement.span)),
        StatementKind::Branch(condition) if condition.once => {
            Some(("`once` blocks", statement.span))
        }
        _ => None,
    });
    let lines = script
        .lines
        .iter()
        .filter(|it| it.condition.once)
        .map(|it| ("`once` conditions", it.condition.span));
    let enums = script.enums.iter().map(|it| ("Enums", it.name));
    statements
        .chain(lines)
        .chain(enums)
        .map(|(feature, span)| needs_yarn_3(feature, script.at(span)))
}
