//! Links each shadow line to its source.

use super::lines::{IdKind, LINE_TAG, LineRef, Lines, SHADOW_TAG};
use crate::report::{Code, Finding, Suggester};
use crate::source::Span;
use crate::syntax::Script;

pub(super) fn link(scripts: &[Script<'_>], lines: &mut Lines, findings: &mut Vec<Finding>) {
    let shadows = lines.iter().filter_map(|(line, info)| match info.kind {
        IdKind::Shadow(tag) => Some((line, tag)),
        _ => None,
    });
    let mut suggester = Suggester::default();
    for (shadow, tag) in shadows.collect::<Vec<_>>() {
        match find_source(scripts, lines, shadow, tag, &mut suggester) {
            Ok(source) => {
                findings.extend(compare(scripts, shadow, source));
                lines.get_mut(shadow).shadow_source = Some(source);
            }
            Err(finding) => findings.push(finding),
        }
    }
}

fn find_source(
    scripts: &[Script<'_>],
    lines: &Lines,
    shadow: LineRef,
    tag: Span,
    suggester: &mut Suggester,
) -> Result<LineRef, Finding> {
    let (script, _) = shadow.of(scripts);
    let wanted = &script.slice(tag)[SHADOW_TAG.len()..];
    let source = lines.find(&format!("{LINE_TAG}{wanted}"));
    source.filter(|&it| !matches!(lines.get(it).kind, IdKind::Shadow(_))).ok_or_else(|| {
        let written = lines.iter().filter(|(_, info)| matches!(info.kind, IdKind::Written(_)));
        let known = written.map(|(_, info)| &info.id[LINE_TAG.len()..]);
        let spelling = wanted.strip_prefix(LINE_TAG).or_else(|| suggester.closest(wanted, known));
        let message = format!("No line has the ID `{LINE_TAG}{wanted}`");
        Finding::new(Code::UnknownShadowSource, message, script.at(tag), "this has no source")
            .help(format!("Put `#{LINE_TAG}{wanted}` on the line that this one repeats."))
            .suggest(spelling.map(|it| format!("#{SHADOW_TAG}{it}")).as_deref())
    })
}

fn compare(scripts: &[Script<'_>], shadow: LineRef, source: LineRef) -> Option<Finding> {
    let ((script, line), (source_script, source_line)) = (shadow.of(scripts), source.of(scripts));
    if let Some(value) = source_line.values.of(&source_script.values).first() {
        let finding = Finding::new(
            Code::ShadowWithValues,
            "A line with values cannot be shadowed",
            script.at(line.text),
            "this is the shadow",
        )
        .also(source_script.at(value.span), "its source has this value");
        return Some(
            finding.help("Remove the `#shadow:` tag, so that this line has its own text."),
        );
    }
    if script.table_text(line) == source_script.table_text(source_line) {
        return None;
    }
    let [here, there] =
        differing_words([script.slice(line.text), source_script.slice(source_line.text)]);
    let message = "Shadow lines must have the same text as their source";
    let finding = Finding::new(
        Code::ShadowTextDiffers,
        message,
        script.at(Span::of_slice(here, script.text)),
        "the shadow differs here",
    )
    .also(source_script.at(Span::of_slice(there, source_script.text)), "its source has this");
    Some(finding.help("Make the two the same, or remove the `#shadow:` tag."))
}

/// The words of each text that are left when those that they start and end with alike are gone.
fn differing_words(texts: [&str; 2]) -> [&str; 2] {
    fn shared<'a>(
        left: impl Iterator<Item = &'a str>,
        right: impl Iterator<Item = &'a str>,
    ) -> usize {
        left.zip(right).take_while(|(left, right)| left == right).count()
    }
    let [left, right] = texts.map(|text| text.split_inclusive(' ').collect::<Vec<_>>());
    // Each keeps at least one word, to point at.
    let spare = left.len().min(right.len()).saturating_sub(1);
    let before = shared(left.iter().copied(), right.iter().copied()).min(spare);
    let after = shared(left.iter().copied().rev(), right.iter().copied().rev()).min(spare - before);
    let length = |words: &[&str]| words.iter().map(|word| word.len()).sum::<usize>();
    let (start, end) = (length(&left[..before]), length(&left[left.len() - after..]));
    texts.map(|text| &text[start..text.len() - end])
}
