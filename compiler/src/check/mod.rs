//! Names, types, line IDs and lints, over all of a project's scripts. Does no I/O.
//!
//! Every check runs whatever the others find, so that one run reports every mistake.

mod definitions;
mod generated;
mod lines;
mod lints;
mod nodes;
mod shadows;
mod types;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

pub(crate) use self::definitions::{Definitions, ParameterType, Signature};
pub(crate) use self::generated::{Generated, Purpose};
pub(crate) use self::lines::{IdKind, LineRef, Lines};
pub(crate) use self::nodes::Nodes;
pub(crate) use self::types::{Call, Constant, Meaning, Storage, Types};
use crate::delivery::Linked;
use crate::report::Finding;
use crate::source::{FileId, Sources};
use crate::syntax::{self, Script};

/// What the checks need to know about the project.
#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    pub language_version: u32,
    pub definitions: Option<&'a Definitions>,
    /// Those that delivery data uses, without their `$`.
    pub shown_variables: &'a FxHashSet<&'a str>,
}

/// The scripts, and all that the checks have worked out. It can be emitted if there are no errors.
pub(crate) struct Program<'a> {
    pub sources: &'a Sources,
    pub scripts: Vec<Script<'a>>,
    pub lines: Lines,
    pub nodes: Nodes,
    pub types: Types,
    pub generated: Generated,
    /// Empty until the project links its table.
    pub delivery: Linked<'a>,
}

impl<'a> Program<'a> {
    pub fn check(
        sources: &'a Sources,
        files: &[FileId],
        settings: Settings<'_>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let each_alone = files.par_iter().map(|&file| {
            let mut findings = Vec::new();
            let script = syntax::parse(file, &sources[file].text, &mut findings);
            lints::check_script(&script, settings.language_version, &mut findings);
            let lines = lines::read_tags(&script, &mut findings);
            (script, (lines, findings))
        });
        let (scripts, (lines, found)): (Vec<_>, (Vec<_>, Vec<_>)) = each_alone.unzip();
        findings.extend(found.into_iter().flatten());

        let mut type_findings = Vec::new();
        let ((lines, nodes), mut types) = rayon::join(
            || {
                let mut lines = Lines::identify(&scripts, lines, findings);
                shadows::link(&scripts, &mut lines, findings);
                let nodes = Nodes::name(&scripts, &lines, findings);
                lints::check_references(&scripts, &nodes, settings.definitions, findings);
                (lines, nodes)
            },
            || Types::infer(&scripts, settings, &mut type_findings),
        );
        findings.append(&mut type_findings);
        let generated = Generated::declare(&scripts, &lines, &nodes, &mut types, findings);
        Self { sources, scripts, lines, nodes, types, generated, delivery: Linked::default() }
    }
}
