//! Chooses IDs that nothing else has.

use rustc_hash::FxHashSet;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::owners::{Owner, is_unreadable};
use super::{TagStyle, descriptive};
use crate::author::AuthorError;
use crate::author::entries::{LINE_PREFIX, spellings};
use crate::check::{IdKind, LineRef, Program};
use crate::source::FileId;

/// The IDs that are taken, other than by the lines of the project at hand.
#[derive(Default)]
pub(super) struct Reserved(FxHashSet<SmolStr>);

impl Reserved {
    /// Adds what `owner` holds, if it has anything to do with `own`, which it may be. It has been
    /// `given` some IDs already, and `own` may not have seen all of those in its `broken` scripts.
    pub fn add(
        &mut self,
        owner: &Owner,
        own: &Owner,
        broken: &FxHashSet<FileId>,
        given: &FxHashSet<SmolStr>,
    ) -> Result<(), AuthorError> {
        let (project, is_own) = (&owner.project, std::ptr::eq(owner, own));
        if !is_own && !owner.shares_a_script_with(own) {
            return Ok(());
        }
        self.0.extend(given.iter().cloned());
        for file in &project.sheets {
            let sheet = project.read_sheet(file).map_err(|it| project.diagnostics(vec![it]))?;
            self.0.extend(sheet.rows.iter().flat_map(|row| spellings(&row.key)).map(SmolStr::from));
        }
        let unparsed = project.scripts.iter().copied().filter(|it| !is_own || broken.contains(it));
        let unreadable = project.findings.iter().filter(|it| is_unreadable(it));
        for file in unparsed.chain(unreadable.map(|it| it.location().file)) {
            let after_hashes = project.sources[file].text.split('#').skip(1);
            let tags = after_hashes.filter_map(|it| it.split_ascii_whitespace().next());
            self.0.extend(tags.filter(|tag| tag.starts_with(LINE_PREFIX)).map(SmolStr::from));
        }
        Ok(())
    }
}

pub(super) fn untagged(program: &Program<'_>, script: usize) -> impl Iterator<Item = u32> {
    let lines = (0..).zip(&program.lines.by_script[script]);
    lines.filter(|(_, info)| matches!(info.kind, IdKind::Implicit { .. })).map(|(line, _)| line)
}

pub(super) struct Ids<'a> {
    pub program: &'a Program<'a>,
    reserved: Reserved,
    /// Lines that a `#shadow:` tag names. It may do so by the implicit ID.
    shadowed: FxHashSet<LineRef>,
    pub given: FxHashSet<SmolStr>,
}

impl<'a> Ids<'a> {
    pub fn new(program: &'a Program<'a>, reserved: Reserved) -> Self {
        let shadowed = program.lines.iter().filter_map(|(_, info)| info.shadow_source).collect();
        Self { program, reserved, shadowed, given: FxHashSet::default() }
    }

    /// An ID for each untagged line of a script, in order.
    pub fn choose(&mut self, script: usize, style: TagStyle) -> Vec<(u32, SmolStr)> {
        match style {
            TagStyle::Descriptive => descriptive::choose(self, script),
            TagStyle::Hash => {
                let lines = untagged(self.program, script);
                lines.map(|line| (line, self.hashed(LineRef::new(script, line)))).collect()
            }
        }
    }

    /// The implicit ID if it is free, and otherwise one like it.
    fn hashed(&mut self, line: LineRef) -> SmolStr {
        let implicit = &self.program.lines.get(line).id;
        if !self.reserved.0.contains(implicit) && self.given.insert(implicit.clone()) {
            return implicit.clone();
        }
        let others = (1..).map(|seed| xxh3_64_with_seed(implicit.as_bytes(), seed) >> 16);
        let mut others = others.map(|hash| format_smolstr!("{LINE_PREFIX}{hash:012x}"));
        self.pinned(line)
            .or_else(|| others.find(|id| self.claim(id)))
            .expect("there is no end of IDs")
    }

    /// The ID that a line has to keep, since a shadow refers to it.
    pub fn pinned(&self, line: LineRef) -> Option<SmolStr> {
        self.shadowed.contains(&line).then(|| self.program.lines.get(line).id.clone())
    }

    /// Takes `id` if it is free.
    pub fn claim(&mut self, id: &SmolStr) -> bool {
        !self.reserved.0.contains(id)
            && self.program.lines.find(id).is_none()
            && self.given.insert(id.clone())
    }
}
