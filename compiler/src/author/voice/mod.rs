//! Compares the voice clips on disk with the lines.

mod recorded;
mod shelf;

use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use yarnspool_runtime::{AUDIO_TAG, AssetPath, Locale};

use self::recorded::Recorded;
use self::shelf::{Clip, Shelf};
use super::AuthorError;
use super::catalog::{Catalog, Lock};
use super::entries::LINE_PREFIX;
use crate::FileError;
use crate::check::{LineRef, Program};
use crate::project::Project;
use crate::syntax::{Arrow, Run, StatementKind};

/// What can be wrong with a line's voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoiceProblem {
    /// A line has no clip.
    Missing,
    /// A clip has no line.
    Orphaned,
    /// The line's file is not a sound.
    WrongKind,
    /// The line's text has changed since its clip was accepted.
    Outdated,
}

/// One thing that a [`VoiceAudit`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VoiceFinding {
    /// What is wrong.
    pub problem: VoiceProblem,
    /// A clip that a tag names is played in every language, and counts as the base language's.
    pub locale: Locale,
    /// The line. `None` for an orphaned clip.
    pub id: Option<String>,
    /// From the asset root for a tag, and otherwise from the project's folder. That of a missing
    /// clip has no extension.
    pub path: String,
}

/// The state of a project's voice clips.
#[derive(Debug)]
pub struct VoiceAudit {
    findings: Vec<VoiceFinding>,
    unaccepted: usize,
    accepted: Recorded,
    current: Recorded,
}

/// Where a line's clip is.
#[derive(Clone, Copy)]
enum Voice<'a> {
    /// Under the asset root.
    Named(&'a str),
    /// In each locale's folder.
    ById,
    /// It needs none.
    Silent,
}

/// A line, and the clip that it may have on one shelf.
struct Wanted {
    line: LineRef,
    /// Holds the name as it was written, if that leads out of the folder.
    path: Result<AssetPath, String>,
    is_needed: bool,
}

impl VoiceAudit {
    /// Audits `locales`, or all if that is empty. A line is checked by its `voiceAsset` or
    /// `#audio:` tag, and otherwise in each locale's `assets` folder. Options need no clip.
    ///
    /// # Errors
    /// If a script or sheet has an error, a folder cannot be read, or there are tags and no
    /// [asset root](Project::asset_root).
    pub fn new(project: &Project, locales: &[Locale]) -> Result<Self, AuthorError> {
        let known = project.config.locales.iter().map(|it| &it.locale);
        if let Some(unknown) = locales.iter().find(|it| known.clone().all(|known| known != *it)) {
            return Err(AuthorError::unknown_locale(unknown, known));
        }
        project.with_catalog(|catalog| {
            let accepted = Recorded::read(project)?;
            let current = accepted.clone();
            let mut audit = Self { findings: Vec::new(), unaccepted: 0, accepted, current };
            let (named, by_id) = wanted(catalog.program);

            let mut shelves = Vec::new();
            if !named.is_empty() {
                let root = project.asset_root().ok_or(AuthorError::NoAssetRoot)?;
                let paths = named.iter().filter_map(|it| it.path.as_ref().ok());
                shelves.push((project.config.base_locale(), Shelf::beside(&root, paths)?, &named));
            }
            for config in &project.config.locales {
                let Some(folder) = &config.assets else { continue };
                shelves.push((&config.locale, Shelf::under(project.folder(), folder)?, &by_id));
            }
            // Folders can be inside one another, so no clip is an orphan until all have been seen.
            let mut used = FxHashSet::default();
            for (_, shelf, wanted) in &shelves {
                let paths = wanted.iter().filter_map(|it| it.path.as_ref().ok());
                used.extend(paths.flat_map(|path| shelf.real_paths(path)));
            }
            shelves.retain(|(locale, ..)| locales.is_empty() || locales.contains(locale));
            for (locale, shelf, wanted) in &shelves {
                audit.check(catalog, locale, shelf, wanted)?;
                let orphans = shelf.sounds().filter(|(_, real)| used.insert(real.clone()));
                audit.findings.extend(orphans.map(|(path, _)| VoiceFinding {
                    problem: VoiceProblem::Orphaned,
                    locale: (*locale).clone(),
                    id: None,
                    path,
                }));
            }
            Ok(audit)
        })
    }

    fn check(
        &mut self,
        catalog: &Catalog<'_>,
        locale: &Locale,
        shelf: &Shelf,
        wanted: &[Wanted],
    ) -> Result<(), AuthorError> {
        let (lines, speeches) = (&catalog.program.lines, catalog.speeches(locale)?);
        let clips = wanted.par_iter().map(|it| match &it.path {
            Ok(path) => shelf.find(path),
            Err(name) => Ok((Clip::Missing, name.clone())),
        });
        let mut seen = FxHashSet::default();
        for (wanted, (clip, path)) in wanted.iter().zip(clips.collect::<Result<Vec<_>, _>>()?) {
            let info = lines.get(wanted.line);
            let problem = match (clip, &wanted.path) {
                (Clip::Sound, Ok(name)) => {
                    let said =
                        &speeches[lines.index(info.shadow_source.unwrap_or(wanted.line)) as usize];
                    let speaker = said.character.as_deref().unwrap_or_default();
                    let lock = Lock::of(&format!("{speaker}: {}", said.text));
                    self.current.record(locale, name, lock, seen.insert(name));
                    let is_current = self.accepted.has(locale, name, lock);
                    self.unaccepted += usize::from(is_current.is_none());
                    (is_current == Some(false)).then_some(VoiceProblem::Outdated)
                }
                _ if !wanted.is_needed => None,
                (Clip::WrongKind, _) => Some(VoiceProblem::WrongKind),
                _ => Some(VoiceProblem::Missing),
            };
            let finding = |problem| VoiceFinding {
                problem,
                locale: locale.clone(),
                id: Some(info.id.to_string()),
                path,
            };
            self.findings.extend(problem.map(finding));
        }
        Ok(())
    }

    /// By locale, in script order, with each folder's orphans after its lines.
    pub fn findings(&self) -> &[VoiceFinding] {
        &self.findings
    }

    /// How many clips have never been accepted, so that a change to their text would be missed.
    pub fn unaccepted(&self) -> usize {
        self.unaccepted
    }

    /// Records that each clip says what its line says now, in `NAME.voice.json` beside the project,
    /// and returns that path. What is known about clips that were not seen stays.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn accept(&mut self) -> Result<&Path, FileError> {
        if self.current != self.accepted || !self.current.path.exists() {
            self.current.write()?;
        }
        self.accepted = self.current.clone();
        self.findings.retain(|finding| finding.problem != VoiceProblem::Outdated);
        self.unaccepted = 0;
        Ok(&self.current.path)
    }
}

/// The clips under the asset root, and those in each locale's folder.
fn wanted(program: &Program<'_>) -> (Vec<Wanted>, Vec<Wanted>) {
    let (mut named, mut by_id, options) = (Vec::new(), Vec::new(), options(program));
    let path = |name: &str| AssetPath::from_tag(name).map_err(|_| name.to_owned());
    for (line, info) in program.lines.iter() {
        let voice = voice(program, line);
        if let Voice::Named(name) = voice {
            named.push(Wanted { line, path: path(name), is_needed: true });
        }
        if info.shadow_source.is_none() {
            // An ID is not a tag: the slash keeps `a.a` from being read as Unreal's name for `a`.
            let path = path(&format!("{}/", &info.id[LINE_PREFIX.len()..]));
            let is_needed = matches!(voice, Voice::ById) && !options.contains(&line);
            by_id.push(Wanted { line, path, is_needed });
        }
    }
    // A shadow that plays its source's clip would only repeat what is said of the source.
    let own_name =
        |line| if let Voice::Named(name) = voice(program, line) { Some(name) } else { None };
    named.retain(|it| {
        program.lines.get(it.line).shadow_source.and_then(own_name) != own_name(it.line)
    });
    (named, by_id)
}

fn voice<'a>(program: &'a Program<'_>, reference: LineRef) -> Voice<'a> {
    if let Some(linked) = program.delivery.row_of(program.lines.index(reference)) {
        return linked.row.played_asset().map_or(Voice::Silent, Voice::Named);
    }
    let (script, line) = reference.of(&program.scripts);
    let name = script.tags_of(line).find_map(|tag| tag.strip_prefix(AUDIO_TAG)?.strip_prefix(':'));
    name.filter(|it| !it.is_empty()).map_or(Voice::ById, Voice::Named)
}

fn options(program: &Program<'_>) -> FxHashSet<LineRef> {
    let mut options = FxHashSet::default();
    for (index, script) in program.scripts.iter().enumerate() {
        for (start, statement) in (1..).zip(&script.statements) {
            if let StatementKind::Group(Arrow::Option) = statement.kind {
                let items = script.children(Run { start, end: statement.end });
                options
                    .extend(items.filter_map(|(it, _)| Some(LineRef::new(index, it.kind.line()?))));
            }
        }
    }
    options
}
