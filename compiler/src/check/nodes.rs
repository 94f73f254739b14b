//! Names the nodes, and gathers them into node groups.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use super::generated::{content_name, unused_name};
use super::lines::{LINE_TAG, Lines};
use crate::report::{Code, Finding};
use crate::source::Span;
use crate::syntax::{Node, Script};

pub(crate) struct NodeInfo {
    pub script: usize,
    /// Among its script's nodes.
    pub position: usize,
    /// The title, or for a member of a group `Title.subtitle`.
    pub name: SmolStr,
    /// For a member, its group's index among all nodes.
    pub group: Option<u32>,
    pub counts_visits: bool,
}

impl NodeInfo {
    pub fn of<'s, 'a>(&self, scripts: &'s [Script<'a>]) -> (&'s Script<'a>, &'s Node) {
        (&scripts[self.script], &scripts[self.script].nodes[self.position])
    }
}

pub(crate) struct Group {
    pub name: SmolStr,
    pub members: Vec<u32>,
    pub counts_visits: bool,
}

/// A node's index is its place in `written`. The groups come after those.
#[derive(Default)]
pub(crate) struct Nodes {
    pub written: Vec<NodeInfo>,
    pub groups: Vec<Group>,
    /// Per script, how many nodes come before it.
    first: Vec<usize>,
    by_name: FxHashMap<SmolStr, u32>,
}

impl Nodes {
    pub(super) fn name(scripts: &[Script<'_>], lines: &Lines, findings: &mut Vec<Finding>) -> Self {
        let mut nodes = Self::default();
        for (index, script) in scripts.iter().enumerate() {
            nodes.first.push(nodes.written.len());
            nodes.written.extend(script.nodes.iter().enumerate().map(|(position, node)| {
                findings.extend(subtitle(script, node).and_then(|it| invalid_subtitle(script, it)));
                let name = node.title.map_or("", |title| script.slice(title)).into();
                let tracking = node.headers.iter().rfind(|it| script.slice(it.key) == "tracking");
                // Counting every visit lets a patch ask about ones that are already in saves.
                let counts_visits = tracking.is_none_or(|it| script.slice(it.value) != "never");
                NodeInfo { script: index, position, name, group: None, counts_visits }
            }));
        }
        nodes.gather_groups(scripts);
        nodes.name_plain_nodes(scripts, findings);
        nodes.name_members(scripts, lines, findings);
        nodes
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.by_name.get(name).copied()
    }

    /// The name of each node in index order, and whether its visits are counted.
    pub fn all(&self) -> impl Iterator<Item = (&str, bool)> {
        let written = self.written.iter().map(|it| (it.name.as_str(), it.counts_visits));
        written.chain(self.groups.iter().map(|it| (it.name.as_str(), it.counts_visits)))
    }

    pub fn counts_visits(&self, index: u32) -> bool {
        match self.written.get(index as usize) {
            Some(node) => node.counts_visits,
            None => self.groups[index as usize - self.written.len()].counts_visits,
        }
    }

    /// The index of a script's first node.
    pub fn first_in(&self, script: usize) -> u32 {
        self.first[script] as u32
    }

    fn gather_groups(&mut self, scripts: &[Script<'_>]) {
        let count = self.written.len();
        for (index, info) in self.written.iter_mut().enumerate() {
            if info.of(scripts).1.when.is_empty() || info.name.is_empty() {
                continue;
            }
            let group = *self.by_name.entry(info.name.clone()).or_insert_with(|| {
                self.groups.push(Group {
                    name: info.name.clone(),
                    members: Vec::new(),
                    counts_visits: false,
                });
                (count + self.groups.len() - 1) as u32
            });
            info.group = Some(group);
            let group = &mut self.groups[group as usize - count];
            group.members.push(index as u32);
            group.counts_visits |= info.counts_visits;
        }
    }

    fn name_plain_nodes(&mut self, scripts: &[Script<'_>], findings: &mut Vec<Finding>) {
        let title = |info: &NodeInfo| {
            let (script, node) = info.of(scripts);
            script.at(node.title.unwrap_or(node.start))
        };
        let plain = self
            .written
            .iter()
            .enumerate()
            .filter(|(_, it)| it.group.is_none() && !it.name.is_empty());
        for (index, info) in plain {
            let owner = *self.by_name.entry(info.name.clone()).or_insert(index as u32) as usize;
            if let Some(group) = owner.checked_sub(self.written.len()) {
                let member = &self.written[self.groups[group].members[0] as usize];
                let message = format!(
                    "Other nodes titled `{}` have a `when` header, but this one has none",
                    info.name
                );
                let finding = Finding::new(
                    Code::GroupMemberWithoutWhen,
                    message,
                    title(info),
                    "this has no `when`",
                )
                .also(title(member), "this has one, which makes the title a node group");
                findings.push(finding.help("Add `when: always`, or give this node another title."));
            } else if owner != index {
                let message = format!("Two nodes are titled `{}`", info.name);
                let finding = Finding::new(
                    Code::DuplicateTitle,
                    message,
                    title(info),
                    "the title is used again here",
                )
                .also(title(&self.written[owner]), "it is first used here");
                findings.push(finding.help(
                    "Rename one. To have the game pick between them, give each a `when` header.",
                ));
            }
        }
    }

    /// Subtitles go first, so that no generated name can take one.
    fn name_members(&mut self, scripts: &[Script<'_>], lines: &Lines, findings: &mut Vec<Finding>) {
        let members = self.groups.iter().flat_map(|group| &group.members).copied();
        let subtitle_of = |info: &NodeInfo| {
            let (script, node) = info.of(scripts);
            subtitle(script, node).map(|span| (script.slice(span), script.at(span)))
        };
        let mut unnamed = Vec::new();
        for index in members {
            let info = &self.written[index as usize];
            let Some((text, here)) = subtitle_of(info) else {
                unnamed.push(index);
                continue;
            };
            let name = format_smolstr!("{}.{text}", info.name);
            match self.by_name.entry(name.clone()) {
                Entry::Vacant(slot) => _ = slot.insert(index),
                Entry::Occupied(owner) => {
                    let message =
                        format!("Two members of `{}` have the subtitle `{text}`", info.name);
                    let first = subtitle_of(&self.written[*owner.get() as usize])
                        .map_or(here, |(_, at)| at);
                    let finding = Finding::new(
                        Code::DuplicateSubtitle,
                        message,
                        here,
                        "it is used again here",
                    );
                    findings.push(
                        finding.also(first, "it is first used here").help("Change one of them."),
                    );
                }
            }
            self.written[index as usize].name = name;
        }
        let mut repeats = FxHashMap::default();
        for index in unnamed {
            let info = &mut self.written[index as usize];
            let (script, node) = info.of(scripts);
            let content = content_name(script, info.script, &node.when, node.body, lines);
            let name = format_smolstr!(
                "{}.{}",
                info.name,
                content.strip_prefix(LINE_TAG).unwrap_or(&content)
            );
            info.name = unused_name(name, &mut repeats, |name| self.by_name.contains_key(name));
            self.by_name.insert(info.name.clone(), index);
        }
    }
}

pub(super) fn subtitle(script: &Script<'_>, node: &Node) -> Option<Span> {
    let header =
        node.headers.iter().find(|it| script.slice(it.key).eq_ignore_ascii_case("subtitle"))?;
    Some(header.value).filter(|value| value.start < value.end)
}

fn invalid_subtitle(script: &Script<'_>, subtitle: Span) -> Option<Finding> {
    let text = script.slice(subtitle);
    let is_invalid = text.starts_with(|it: char| it.is_ascii_digit())
        || text.contains(|it: char| it.is_whitespace() || ".[]<>{}|:#$".contains(it));
    is_invalid.then(|| {
        Finding::new(Code::InvalidNodeName, format!("`{text}` cannot be a subtitle"), script.at(subtitle), "this is not a valid name")
            .help("A subtitle is one word that does not start with a digit, without any of `. [ ] < > { } | : # $`.")
    })
}
