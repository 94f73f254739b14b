//! The variables that the compiler makes: `once` flags, visit counts and view counts.
//!
//! Saves hold their names, so those come from content and never from a path or a position.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::Xxh3;

use super::lines::{IdKind, LineRef, Lines};
use super::nodes::{Nodes, subtitle};
use super::types::{Constant, Types};
use crate::report::{Code, Finding};
use crate::source::Location;
use crate::syntax::{Arrow, Condition, Run, Script, StatementKind};

/// What a generated variable is for. Nodes are given by index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Visits(u32),
    NodeOnce(u32),
    NodeViews(u32),
    LineOnce(LineRef),
    LineViews(LineRef),
    /// A `once` block, by its script and the first statement inside it.
    BlockOnce(usize, u32),
}

#[derive(Default)]
pub(crate) struct Generated(FxHashMap<Purpose, u32>);

impl Generated {
    pub(super) fn declare(
        scripts: &[Script<'_>],
        lines: &Lines,
        nodes: &Nodes,
        types: &mut Types,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut declarer = Declarer {
            generated: Self::default(),
            lines,
            types,
            findings,
            blocks: Default::default(),
            repeats: Default::default(),
        };
        for (index, (name, counts_visits)) in (0..).zip(nodes.all()) {
            if counts_visits {
                declarer.add(Purpose::Visits(index), name);
            }
        }
        for (index, info) in (0..).zip(&nodes.written) {
            let (script, node) = info.of(scripts);
            // Nothing will be emitted, and what is missing from it could make the lint wrong.
            if node.is_broken {
                continue;
            }
            if info.group.is_some() {
                declarer.add(Purpose::NodeViews(index), &info.name);
            }
            if let Some(once) = node.when.iter().find(|condition| condition.once) {
                declarer.add(Purpose::NodeOnce(index), &info.name);
                if subtitle(script, node).is_none()
                    && !declarer.has_stable_name(script, info.script, node.body)
                {
                    declarer.unstable(script.at(once.span), "Give the node a `subtitle:` header.");
                }
            }
            declarer.body(script, info.script, node.body, &info.name);
        }
        declarer.generated
    }

    /// The variable's index. Only visit counts can be missing.
    pub fn get(&self, purpose: Purpose) -> Option<u32> {
        self.0.get(&purpose).copied()
    }
}

impl std::ops::Index<Purpose> for Generated {
    type Output = u32;

    fn index(&self, purpose: Purpose) -> &u32 {
        &self.0[&purpose]
    }
}

struct Declarer<'a> {
    generated: Generated,
    lines: &'a Lines,
    types: &'a mut Types,
    findings: &'a mut Vec<Finding>,
    blocks: FxHashSet<SmolStr>,
    repeats: FxHashMap<SmolStr, u32>,
}

impl Declarer<'_> {
    /// The prefixes are Yarn Spinner's, so that its saved variables carry over.
    fn add(&mut self, purpose: Purpose, name: &str) {
        let (prefix, initial) = match purpose {
            Purpose::Visits(_) => ("Visiting.", Constant::Number(0.0)),
            Purpose::NodeViews(_) | Purpose::LineViews(_) => {
                ("Content.ViewCount.", Constant::Number(0.0))
            }
            Purpose::NodeOnce(_) | Purpose::LineOnce(_) => ("Once.", Constant::Bool(false)),
            Purpose::BlockOnce(..) => ("Once.block:", Constant::Bool(false)),
        };
        let variable =
            self.types.add_generated(["$Yarn.Internal.", prefix, name].concat().into(), initial);
        self.generated.0.insert(purpose, variable);
    }

    fn body(&mut self, script: &Script<'_>, script_index: usize, body: Run, node_name: &str) {
        for (first_inside, statement) in (body.start + 1..).zip(body.of(&script.statements)) {
            let inside = Run { start: first_inside, end: statement.end };
            match statement.kind {
                StatementKind::Line(line) | StatementKind::Item(line)
                    if script.lines[line as usize].condition.once =>
                {
                    let reference = LineRef::new(script_index, line);
                    self.add(Purpose::LineOnce(reference), &self.lines.get(reference).id);
                    if self.is_repeat(reference) {
                        self.unstable(
                            script.at(script.lines[line as usize].condition.span),
                            "Give the line an ID with `spool tag`.",
                        );
                    }
                }
                StatementKind::Group(Arrow::LineGroup) => {
                    for line in script.children(inside).filter_map(|(item, _)| item.kind.line()) {
                        let reference = LineRef::new(script_index, line);
                        self.add(Purpose::LineViews(reference), &self.lines.get(reference).id);
                    }
                }
                StatementKind::Branch(condition) if condition.once => {
                    let mut name =
                        content_name(script, script_index, &[condition], inside, self.lines);
                    if script.first_line(inside).is_none() {
                        name = format_smolstr!("{node_name}.{name}");
                    }
                    let name =
                        unused_name(name, &mut self.repeats, |name| self.blocks.contains(name));
                    self.add(Purpose::BlockOnce(script_index, first_inside), &name);
                    self.blocks.insert(name);
                    if !self.has_stable_name(script, script_index, inside) {
                        self.unstable(script.at(condition.span), "Start the block with a line that has a `#line:` ID, or use a variable of your own.");
                    }
                }
                _ => {}
            }
        }
    }

    fn is_repeat(&self, line: LineRef) -> bool {
        self.lines.get(line).kind == IdKind::Implicit { is_repeat: true }
    }

    fn has_stable_name(&self, script: &Script<'_>, script_index: usize, block: Run) -> bool {
        script
            .first_line(block)
            .is_some_and(|line| !self.is_repeat(LineRef::new(script_index, line)))
    }

    fn unstable(&mut self, once: Location, help: &'static str) {
        let message = "This `once` has nothing lasting to be known by in players' saves";
        self.findings.push(
            Finding::new(
                Code::UnstableOnce,
                message,
                once,
                "an edit nearby could make it run again",
            )
            .help(help),
        );
    }
}

/// The ID of the first line in `block`, or if it has none, a hash of it and its conditions.
pub(super) fn content_name(
    script: &Script<'_>,
    script_index: usize,
    conditions: &[Condition],
    block: Run,
    lines: &Lines,
) -> SmolStr {
    if let Some(line) = script.first_line(block) {
        return lines.get(LineRef::new(script_index, line)).id.clone();
    }
    let mut hash = Xxh3::new();
    let tests = conditions.iter().filter_map(|it| it.test).map(|test| script.root(test).span);
    for span in tests.chain(block.of(&script.statements).iter().map(|statement| statement.span)) {
        hash.update(script.slice(span).as_bytes());
    }
    format_smolstr!("{:012x}", hash.digest() >> 16)
}

/// `name`, or if it is taken, `name.2`, `name.3` and so on.
pub(super) fn unused_name(
    name: SmolStr,
    repeats: &mut FxHashMap<SmolStr, u32>,
    is_taken: impl Fn(&str) -> bool,
) -> SmolStr {
    let mut candidate = name.clone();
    while is_taken(&candidate) {
        let last = repeats.entry(name.clone()).or_insert(1);
        *last += 1;
        candidate = format_smolstr!("{name}.{last}");
    }
    candidate
}
