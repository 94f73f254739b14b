//! Gives lines their IDs, and changes nothing else.

mod descriptive;
mod ids;
mod owners;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use self::ids::{Ids, Reserved};
use self::owners::{Owner, Selection};
use super::AuthorError;
use crate::project::{Encoding, Project, replace_file, replace_output};
use crate::report::{Diagnostics, Finding};
use crate::syntax::{self, Script};
use crate::{FileError, parallel};

/// What new IDs look like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TagStyle {
    /// The line's implicit ID, such as `line:5f0c2a91be47`, which keeps players' saves.
    #[default]
    Hash,
    /// The node, a number and the speaker, such as `line:Pier_0200_Rosa`.
    Descriptive,
}

/// Scripts with their missing IDs added, in memory.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Tagging {
    /// Every script that could be read, whether or not it lacked an ID.
    pub scripts: Vec<TaggedScript>,
    /// The errors in the scripts that could not.
    pub mistakes: Vec<Diagnostics>,
    /// Projects that the scripts may belong to, but that could not be read.
    pub unread_projects: Vec<PathBuf>,
}

/// One script of a [`Tagging`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TaggedScript {
    /// Where it was read from.
    pub path: PathBuf,
    /// The number of each line of the file that was given an ID.
    pub tagged_lines: Vec<u32>,
    /// How many of those could not keep their implicit ID in the hash style, since it was taken.
    pub displaced: usize,
    /// Where it goes in an output folder.
    relative_path: PathBuf,
    text: String,
}

impl Tagging {
    /// Works out the IDs for one `.yarnproject`, or any number of scripts and folders. They are
    /// unique across every project that holds those scripts and is in a folder above them or in the
    /// current one, and no sheet of those projects has them.
    ///
    /// # Errors
    /// If the inputs, or those projects' settings or sheets, cannot be read.
    pub fn plan(inputs: &[impl AsRef<Path>], style: TagStyle) -> Result<Self, AuthorError> {
        let Selection { owners, mut pending, mistakes, unread_projects } = Selection::find(inputs)?;
        let mut tagging = Self { scripts: Vec::new(), mistakes, unread_projects };
        parallel::run(|| {
            let mut given = vec![FxHashSet::default(); owners.len()];
            for (position, Owner { project, paths }) in owners.iter().enumerate() {
                let mut findings = Vec::new();
                let program = project.check_scripts(&mut findings);
                let suspects: FxHashSet<_> =
                    errors(findings).map(|it| it.location().file).collect();
                let mut syntax_errors = Vec::new();
                let selected = program.scripts.iter().zip(paths).enumerate();
                let selected = selected.filter_map(|(index, (script, path))| {
                    let (names, known) = (pending.remove(path)?, syntax_errors.len());
                    if suspects.contains(&script.file) {
                        let mut found = Vec::new();
                        syntax::parse(script.file, script.text, &mut found);
                        syntax_errors.extend(errors(found));
                    }
                    (syntax_errors.len() == known).then_some((index, names))
                });
                let selected: Vec<_> = selected.collect();
                if !syntax_errors.is_empty() {
                    tagging.mistakes.push(project.diagnostics(syntax_errors));
                }

                let mut reserved = Reserved::default();
                if selected
                    .iter()
                    .any(|(index, _)| ids::untagged(&program, *index).next().is_some())
                {
                    for (other, given) in owners.iter().zip(&given) {
                        reserved.add(other, &owners[position], &suspects, given)?;
                    }
                }
                let mut ids = Ids::new(&program, reserved);
                let chosen: Vec<_> =
                    selected.iter().map(|(index, _)| ids.choose(*index, style)).collect();
                let scripts = selected.into_par_iter().zip(chosen).map(|((index, names), new)| {
                    let (script, infos) =
                        (&program.scripts[index], &program.lines.by_script[index]);
                    let is_displaced =
                        |(line, id): &&(u32, SmolStr)| infos[*line as usize].id != *id;
                    let displaced =
                        new.iter().filter(|_| style == TagStyle::Hash).filter(is_displaced);
                    TaggedScript::new(project, script, names, &new, displaced.count())
                });
                tagging.scripts.par_extend(scripts);
                given[position] = ids.given;
            }
            Ok(tagging)
        })
    }
}

fn errors(findings: Vec<Finding>) -> impl Iterator<Item = Finding> {
    findings.into_iter().filter(Finding::is_error)
}

impl TaggedScript {
    fn new(
        project: &Project,
        script: &Script<'_>,
        [path, relative_path]: [PathBuf; 2],
        ids: &[(u32, SmolStr)],
        displaced: usize,
    ) -> Self {
        let mut text = String::with_capacity(script.text.len() + ids.len() * 20);
        let (mut copied, mut tagged_lines) = (0, Vec::with_capacity(ids.len()));
        for (line, id) in ids {
            let end = script.lines[*line as usize].end;
            let at = end as usize + wide_blanks(&script.text[end as usize..]);
            // A tag runs on until a blank, so it would swallow a comment that touches it.
            let gap = if script.text[at..].starts_with("//") { " " } else { "" };
            text.extend([&script.text[copied..at], " #", id, gap]);
            tagged_lines.push(project.sources[script.file].line_number(end));
            copied = at;
        }
        text.push_str(&script.text[copied..]);
        Self { path, tagged_lines, displaced, relative_path, text }
    }

    /// Its text with the IDs, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Replaces the script, in the encoding that it had, if it lacked an ID.
    ///
    /// # Errors
    /// If it cannot be written, which leaves it as it was.
    pub fn save(&self) -> Result<(), FileError> {
        if self.tagged_lines.is_empty() {
            return Ok(());
        }
        let encoding = self.encoding()?;
        replace_file(&self.path, |out| encoding.write(&[&self.text], out))
    }

    /// Writes a copy under `folder`, and returns its path.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf, FileError> {
        let path = folder.join(&self.relative_path);
        if path.canonicalize().ok() == self.path.canonicalize().ok() {
            return self.save().map(|()| path);
        }
        let encoding = self.encoding()?;
        replace_output(&path, |out| encoding.write(&[&self.text], out)).map(|()| path)
    }

    fn encoding(&self) -> Result<Encoding, FileError> {
        let mut start = Vec::new();
        let read = File::open(&self.path).and_then(|file| file.take(3).read_to_end(&mut start));
        read.map_err(FileError::reading(&self.path))?;
        Ok(Encoding::of(&start))
    }
}

/// How far to go past the end of a line's text. It is trimmed of spaces such as U+3000, which
/// would not end a tag.
fn wide_blanks(after: &str) -> usize {
    let rest = after.trim_start_matches(|it: char| it.is_whitespace() && it != '\r' && it != '\n');
    after[..after.len() - rest.len()].trim_end_matches([' ', '\t']).len()
}
