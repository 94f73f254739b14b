//! Finds the projects that some scripts belong to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::author::AuthorError;
use crate::project::{Project, ProjectError, has_extension};
use crate::report::{Code, Diagnostics, Finding};

pub(super) struct Owner {
    pub project: Project,
    /// The real path of each of its scripts.
    pub paths: Vec<PathBuf>,
}

impl Owner {
    fn new(project: Project) -> Self {
        Self { paths: script_paths(&project).map(|path| real(&path)).collect(), project }
    }

    pub fn shares_a_script_with(&self, other: &Self) -> bool {
        let paths: FxHashSet<_> = self.paths.iter().collect();
        other.paths.iter().any(|path| paths.contains(path))
    }
}

pub(super) struct Selection {
    /// The nearest first. Scripts that no project holds make up the last.
    pub owners: Vec<Owner>,
    /// The scripts to tag by their real paths, each with its path as given and in an output folder.
    pub pending: FxHashMap<PathBuf, [PathBuf; 2]>,
    pub mistakes: Vec<Diagnostics>,
    pub unread_projects: Vec<PathBuf>,
}

impl Selection {
    pub fn find(inputs: &[impl AsRef<Path>]) -> Result<Self, AuthorError> {
        let given = Owner::new(Project::load(inputs)?);
        let project = &given.project;
        let unreadable: Vec<_> =
            project.findings.iter().filter(|it| is_unreadable(it)).cloned().collect();
        let mistakes =
            Vec::from_iter((!unreadable.is_empty()).then(|| project.diagnostics(unreadable)));

        let names = script_paths(project).zip(relative_paths(inputs, &given)).map(Into::into);
        let pending: FxHashMap<_, _> = given.paths.iter().cloned().zip(names).collect();
        let (mut owners, mut unread_projects) = (Vec::new(), Vec::new());
        for path in projects_above(if project.file.is_none() { &given.paths } else { &[] }) {
            match Project::load(&[&path]).map(Owner::new) {
                Ok(owner) if owner.shares_a_script_with(&given) => owners.push(owner),
                Ok(owner) if !owner.paths.is_empty() => {}
                Err(ProjectError::NoScripts(_)) => {}
                Ok(_) | Err(_) => unread_projects.push(path),
            }
        }
        let owned: FxHashSet<_> = owners.iter().flat_map(|owner| &owner.paths).collect();
        if owned.is_empty() || given.paths.iter().any(|path| !owned.contains(path)) {
            owners.push(given);
        }
        // With wrong settings, some of the scripts and sheets may have been missed.
        for Owner { project, .. } in &owners {
            let settings = project.findings.iter().filter(|it| it.code() == Code::InvalidProject);
            project.refuse_errors(settings.cloned().collect())?;
        }
        Ok(Self { owners, pending, mistakes, unread_projects })
    }
}

pub(super) fn is_unreadable(finding: &Finding) -> bool {
    matches!(finding.code(), Code::UnreadableFile | Code::PastLimit)
}

fn script_paths(project: &Project) -> impl Iterator<Item = PathBuf> {
    project.scripts.iter().map(|&file| project.folder().join(&project.sources[file].name))
}

fn real(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into())
}

/// The deepest first.
fn projects_above(scripts: &[PathBuf]) -> Vec<PathBuf> {
    let current = scripts.first().map(|_| real(Path::new("")));
    let above = scripts.iter().flat_map(|script| script.ancestors().skip(1));
    let folders: BTreeSet<_> = above.chain(current.as_deref()).collect();
    let in_folder = |folder: &Path| {
        let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| has_extension(path, "yarnproject")).collect::<BTreeSet<_>>()
    };
    folders.into_iter().rev().flat_map(in_folder).collect()
}

/// Files that were named one by one go side by side, as with `ysc`, unless their names clash. All
/// others keep their places under the folder that holds every input.
fn relative_paths(inputs: &[impl AsRef<Path>], given: &Owner) -> Vec<PathBuf> {
    let names: Vec<_> =
        script_paths(&given.project).filter_map(|it| Some(it.file_name()?.into())).collect();
    let are_files = given.project.file.is_none() && inputs.iter().all(|it| it.as_ref().is_file());
    if are_files && FxHashSet::<&PathBuf>::from_iter(&names).len() == names.len() {
        return names;
    }
    let inputs: Vec<_> = inputs.iter().map(|it| real(it.as_ref())).collect();
    let holds_all =
        |folder: &&Path| inputs.iter().chain(&given.paths).all(|it| it.starts_with(folder));
    let root = inputs[0].ancestors().find(holds_all).unwrap_or(Path::new(""));
    let relative = |path: &PathBuf| {
        let parts = path.strip_prefix(root).unwrap_or(path).components();
        parts.filter(|it| matches!(it, std::path::Component::Normal(_))).collect()
    };
    given.paths.iter().map(relative).collect()
}
