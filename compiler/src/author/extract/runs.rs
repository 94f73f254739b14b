//! Cuts a script into runs: lines that are always heard one after another.

use crate::syntax::{Run, Script, StatementKind};

/// Lines are given by their position in the script.
pub(super) struct Cue {
    pub line: u32,
    /// The line that is heard before it. Where branches meet, the last that leads here.
    pub previous: Option<u32>,
    /// The same for the lines of one run.
    pub run: u32,
}

pub(super) fn cues(script: &Script<'_>) -> Vec<Cue> {
    let mut walker = Walker { script, cues: Vec::with_capacity(script.lines.len()), run: 0 };
    for node in &script.nodes {
        walker.run += 1;
        walker.block(node.body, None);
    }
    walker.cues
}

/// How a block ends.
enum Ending {
    /// Play goes on below it, with this line the last heard.
    After(Option<u32>),
    Leaves,
}

struct Walker<'a> {
    script: &'a Script<'a>,
    cues: Vec<Cue>,
    run: u32,
}

impl Walker<'_> {
    fn block(&mut self, block: Run, mut previous: Option<u32>) -> Ending {
        let mut leaves = false;
        for (statement, inner) in self.script.children(block) {
            match statement.kind {
                StatementKind::Line(line) => previous = self.cue(line, previous),
                StatementKind::Group(_) | StatementKind::Branches
                    if self.script.first_line(inner).is_some() =>
                {
                    previous = self.branches(inner, previous);
                }
                StatementKind::Detour(_) => self.run += 1,
                StatementKind::Jump(_) | StatementKind::Return | StatementKind::Stop => {
                    self.run += 1;
                    leaves = true;
                }
                _ => {}
            }
        }
        if leaves { Ending::Leaves } else { Ending::After(previous) }
    }

    /// An option starts a run that goes on with its body.
    fn branches(&mut self, branches: Run, before: Option<u32>) -> Option<u32> {
        let mut last = before;
        for (branch, body) in self.script.children(branches) {
            self.run += 1;
            let start = branch.kind.line().map_or(before, |line| self.cue(line, before));
            if let Ending::After(line) = self.block(body, start) {
                last = line;
            }
        }
        self.run += 1;
        last
    }

    fn cue(&mut self, line: u32, previous: Option<u32>) -> Option<u32> {
        self.cues.push(Cue { line, previous, run: self.run });
        Some(line)
    }
}
