//! Gives every line its ID.

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};
use yarnspool_runtime::internal::hash_key;

use super::nodes::subtitle;
use crate::report::{Code, Finding};
use crate::source::Span;
use crate::syntax::{Line, Node, Script};

pub(super) const LINE_TAG: &str = "line:";
pub(super) const SHADOW_TAG: &str = "shadow:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LineRef {
    pub script: u32,
    pub line: u32,
}

impl LineRef {
    pub fn new(script: usize, line: u32) -> Self {
        Self { script: script as u32, line }
    }

    pub fn of<'s, 'a>(self, scripts: &'s [Script<'a>]) -> (&'s Script<'a>, &'s Line) {
        let script = &scripts[self.script as usize];
        (script, &script.lines[self.line as usize])
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum IdKind {
    /// This tag gives the ID.
    Written(Span),
    /// The ID comes from the node's title and the line's text.
    Implicit {
        /// Whether an earlier line has both the same, so that this one's ID depends on the order.
        is_repeat: bool,
    },
    /// This tag names the line's source. Its own ID is implicit.
    Shadow(Span),
}

pub(crate) struct LineInfo {
    pub id: SmolStr,
    /// The table's hash of the ID. Until an implicit ID is given, the hash of what it comes from.
    pub hash: u64,
    pub kind: IdKind,
    pub shadow_source: Option<LineRef>,
}

pub(crate) struct Lines {
    pub by_script: Vec<Vec<LineInfo>>,
    /// Per script, how many lines come before it.
    first: Vec<u32>,
    by_id: HashTable<(u64, LineRef)>,
}

/// The part of the work that needs only one script.
pub(super) fn read_tags(script: &Script<'_>, findings: &mut Vec<Finding>) -> Vec<LineInfo> {
    let mut infos = Vec::with_capacity(script.lines.len());
    for node in &script.nodes {
        let seed = xxh3_64(node.title.map_or("", |title| script.slice(title)).as_bytes());
        infos.extend(node.lines.of(&script.lines).iter().map(|line| {
            let kind = id_kind(script, line, findings);
            let (id, hash) = match kind {
                IdKind::Written(tag) => (script.slice(tag).into(), hash_key(script.slice(tag))),
                _ => (
                    SmolStr::default(),
                    xxh3_64_with_seed(script.table_text(line).as_bytes(), seed),
                ),
            };
            LineInfo { id, hash, kind, shadow_source: None }
        }));
    }
    infos
}

fn id_kind(script: &Script<'_>, line: &Line, findings: &mut Vec<Finding>) -> IdKind {
    let mut kinds = line.tags.of(&script.tags).iter().filter_map(|&tag| match script.slice(tag) {
        text if text.starts_with(LINE_TAG) => Some((tag, IdKind::Written(tag))),
        text if text.starts_with(SHADOW_TAG) => Some((tag, IdKind::Shadow(tag))),
        _ => None,
    });
    let Some((first, kind)) = kinds.next() else { return IdKind::Implicit { is_repeat: false } };
    let Some((second, other)) = kinds.next() else { return kind };

    let (code, message, help) = match (kind, other) {
        (IdKind::Written(_), IdKind::Written(_)) => (
            Code::SeveralLineIds,
            "This line has more than one ID",
            "Keep the one that its translations and recordings use.",
        ),
        (IdKind::Shadow(_), IdKind::Shadow(_)) => (
            Code::SeveralLineIds,
            "This line shadows more than one line",
            "Keep one `#shadow:` tag.",
        ),
        _ => (
            Code::LineAndShadowTag,
            "A line cannot have both `#line:` and `#shadow:`",
            "Remove one. A shadow line shares its source's text, so it needs no ID.",
        ),
    };
    findings.push(
        Finding::new(code, message, script.at(second), "this is the second tag")
            .also(script.at(first), "this is the first")
            .help(help),
    );
    if matches!(other, IdKind::Written(_)) && matches!(kind, IdKind::Shadow(_)) {
        other
    } else {
        kind
    }
}

impl Lines {
    pub(super) fn identify(
        scripts: &[Script<'_>],
        by_script: Vec<Vec<LineInfo>>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut count = 0;
        let first = by_script.iter().map(|lines| (count, count += lines.len() as u32).0).collect();
        let mut lines = Self { by_script, first, by_id: HashTable::with_capacity(count as usize) };
        if lines.claim_written_ids(scripts, findings) < count {
            lines.give_implicit_ids(scripts);
        }
        lines
    }

    pub fn get(&self, line: LineRef) -> &LineInfo {
        &self.by_script[line.script as usize][line.line as usize]
    }

    pub(super) fn get_mut(&mut self, line: LineRef) -> &mut LineInfo {
        &mut self.by_script[line.script as usize][line.line as usize]
    }

    /// The line's index in the table.
    pub fn index(&self, line: LineRef) -> u32 {
        self.first[line.script as usize] + line.line
    }

    pub fn find(&self, id: &str) -> Option<LineRef> {
        self.by_id.find(hash_key(id), |&(_, line)| self.get(line).id == id).map(|&(_, line)| line)
    }

    /// Every line, in the table's order.
    pub fn iter(&self) -> impl Iterator<Item = (LineRef, &LineInfo)> {
        let scripts = self.by_script.iter().enumerate();
        scripts.flat_map(|(script, lines)| {
            (0..).zip(lines).map(move |(line, info)| (LineRef::new(script, line), info))
        })
    }

    /// Records the ID that `line` has, or returns the line that has it already.
    fn claim(&mut self, line: LineRef) -> Result<(), LineRef> {
        let info = |line: LineRef| &self.by_script[line.script as usize][line.line as usize];
        let LineInfo { id, hash, .. } = info(line);
        let is_same =
            |(other_hash, other): &(u64, LineRef)| other_hash == hash && info(*other).id == *id;
        match self.by_id.entry(*hash, is_same, |(hash, _)| *hash) {
            Entry::Occupied(owner) => return Err(owner.get().1),
            Entry::Vacant(slot) => slot.insert((*hash, line)),
        };
        Ok(())
    }

    /// Returns how many there are.
    fn claim_written_ids(&mut self, scripts: &[Script<'_>], findings: &mut Vec<Finding>) -> u32 {
        let mut count = 0;
        for (index, script) in scripts.iter().enumerate() {
            for line in (0..script.lines.len() as u32).map(|line| LineRef::new(index, line)) {
                let IdKind::Written(tag) = self.get(line).kind else { continue };
                count += 1;
                let Err(owner) = self.claim(line) else { continue };
                let IdKind::Written(first) = self.get(owner).kind else { continue };
                let message = format!("Two lines have the ID `{}`", script.slice(tag));
                let help = "Remove one of the tags and run `spool tag`. If the lines should share their text and voice, change one `#line:` to `#shadow:`.";
                let finding = Finding::new(
                    Code::DuplicateLineId,
                    message,
                    script.at(tag),
                    "it is used again here",
                );
                findings.push(
                    finding.also(owner.of(scripts).0.at(first), "it is first used here").help(help),
                );
            }
        }
        count
    }

    fn give_implicit_ids(&mut self, scripts: &[Script<'_>]) {
        let mut repeats = FxHashMap::<(u64, bool), u64>::default();
        for (script, node) in in_stable_order(scripts) {
            for line in (node.lines.start..node.lines.end).map(|line| LineRef::new(script, line)) {
                let LineInfo { hash: content, kind, .. } = *self.get(line);
                let is_shadow = match kind {
                    IdKind::Written(_) => continue,
                    kind => matches!(kind, IdKind::Shadow(_)),
                };
                let mut repeat = 0;
                loop {
                    let info = self.get_mut(line);
                    info.id = implicit_id(content, repeat, is_shadow);
                    info.hash = hash_key(&info.id);
                    if let IdKind::Implicit { is_repeat } = &mut info.kind {
                        *is_repeat = repeat > 0;
                    }
                    if self.claim(line).is_ok() {
                        break;
                    }
                    // Remembered, so that a thousand like lines do not each count up from one.
                    let last = repeats.entry((content, is_shadow)).or_default();
                    *last += 1;
                    repeat = *last;
                }
            }
        }
    }
}

/// The members of a node group share a title, and so a counter for repeats. Taking them in the
/// order of their headers keeps their lines' IDs when they are moved or their files are renamed.
fn in_stable_order<'s>(scripts: &'s [Script<'_>]) -> Vec<(usize, &'s Node)> {
    let all = scripts
        .iter()
        .enumerate()
        .flat_map(|(index, script)| script.nodes.iter().map(move |node| (index, node)));
    let (mut members, plain): (Vec<_>, Vec<_>) = all.partition(|(_, node)| !node.when.is_empty());
    members.sort_by_cached_key(|&(index, node)| {
        let script = &scripts[index];
        let conditions: Vec<_> =
            node.when.iter().map(|it| script.slice(it.span).trim_end_matches('/').trim()).collect();
        (conditions, subtitle(script, node).map(|it| script.slice(it)))
    });
    [plain, members].concat()
}

/// Saves and sheets hold these IDs, so the recipe must never change. With 48 bits, a game of a
/// million lines is still unlikely to have two that collide.
fn implicit_id(content: u64, repeat: u64, is_shadow: bool) -> SmolStr {
    let hash = xxh3_64_with_seed(&content.to_le_bytes(), repeat);
    let digits =
        (0..12).rev().filter_map(|place| char::from_digit((hash >> (4 * place)) as u32 & 15, 16));
    let mut id = smol_str::SmolStrBuilder::new();
    id.push_str(if is_shadow { "line:sh_" } else { LINE_TAG });
    digits.for_each(|digit| id.push(digit));
    id.finish()
}
