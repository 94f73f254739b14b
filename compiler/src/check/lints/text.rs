//! Lines of text that look like something else, or whose tags disagree.

use yarnspool_runtime::AUDIO_TAG;

use crate::report::{Code, Finding};
use crate::syntax::{Line, Script, StatementKind, is_statement};

pub(super) fn check(script: &Script<'_>, findings: &mut Vec<Finding>) {
    findings.extend(script.lines.iter().filter_map(|line| second_asset_tag(script, line)));
    let mut title = None;
    for statement in &script.statements {
        let Some(line) = statement.kind.line().map(|line| script.lines[line as usize]) else {
            continue;
        };
        let (text, at) = (script.slice(line.text), script.at(line.text));
        if let Some(start) = title.filter(|_| text == "---") {
            let finding = Finding::new(
                Code::NodeInsideNode,
                "A node seems to start inside another",
                start,
                "this will be shown as a line",
            );
            findings.push(finding.help("End the node above with `===`."));
            title = None;
        } else if text.starts_with("title:") {
            title = Some(at);
        } else if text.ends_with('>') {
            findings.extend(chevrons(text).map(|(code, message)| {
                Finding::new(code, message, at, "this will be shown as a line")
                    .help("A command starts with `<<` and ends with `>>`.")
            }));
        } else if matches!(statement.kind, StatementKind::Line(_))
            && is_statement(script.file, text)
        {
            let finding = Finding::new(
                Code::UnenclosedCommand,
                "This looks like a command without its `<< >>`",
                at,
                "this will be shown as a line",
            );
            findings.push(finding.help(format!("Write `<<{text}>>`.")));
        }
    }
}

fn second_asset_tag(script: &Script<'_>, line: &Line) -> Option<Finding> {
    let is_asset = |text: &str| text.strip_prefix(AUDIO_TAG).is_some_and(|it| it.starts_with(':'));
    let mut assets = line.tags.of(&script.tags).iter().filter(|&&tag| is_asset(script.slice(tag)));
    let (&first, &second) = (assets.next()?, assets.next()?);
    let finding = Finding::new(
        Code::SeveralAssetTags,
        "This line has more than one `#audio:` tag",
        script.at(second),
        "this one is ignored",
    )
    .also(script.at(first), "this one is played");
    Some(finding.help("A line names one asset. Remove the other tags, or split the line."))
}

fn chevrons(text: &str) -> Option<(Code, &'static str)> {
    let inner = text.trim_end_matches('>');
    match text.len() - inner.len() {
        2 if !inner.is_empty() && !inner.ends_with('\\') && !text.starts_with('\\') => {
            Some((Code::StrayCommandEnd, "This ends like a command, but does not start like one"))
        }
        // More brackets inside make it rich text, as in `<b>hi</b>`.
        1 if inner.strip_prefix('<').is_some_and(|it| !it.contains(['<', '>'])) => {
            Some((Code::SingleChevrons, "This looks like a command with single `< >`"))
        }
        _ => None,
    }
}
