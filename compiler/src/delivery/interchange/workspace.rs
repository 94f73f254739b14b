//! The projects that might own a table.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use walkdir::{DirEntry, WalkDir};

use super::DeliveryError;
use super::created::Held;
use super::edit::Editable;
use super::paths::{folder_of, is_same, is_taken, resolved};
use crate::delivery::DeliveryTable;
use crate::delivery::settings::Settings;
use crate::delivery::table::is_table;
use crate::project::{Loaded, has_extension};
use crate::source::Sources;

/// The projects under one folder. Whatever changes a table goes through this, which sees to it that
/// none of those projects loses its table to another.
///
/// ```no_run
/// use yarnspool_compiler::Project;
/// use yarnspool_compiler::delivery::{Document, FolderRegistry, ImportMode, Workspace};
///
/// let mut project = Project::load(&["Harbour.yarnproject"])?;
/// let (document, assets) = (Document::read("Returned.json")?, FolderRegistry::new("Content"));
/// let mode = ImportMode::UpdateExisting { table: None };
/// let changes = Workspace::new(".").import(&document, &mut project, mode, Some(&assets))?;
/// if changes.removed.is_empty() {
///     project.save_delivery()?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Workspace {
    root: PathBuf,
    /// The tables that clones have made, by their resolved paths.
    pub(super) created: FxHashMap<PathBuf, Held>,
}

impl Workspace {
    /// Projects are looked for anywhere under `root`, except in hidden folders.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), created: FxHashMap::default() }
    }

    /// The one project that refers to the delivery table at `table`.
    ///
    /// # Errors
    /// If the file is not a delivery table, or has no owner or several.
    pub fn owner_of(&self, table: &Path) -> Result<PathBuf, DeliveryError> {
        let mut sources = Sources::default();
        let file = Loaded::read(String::new(), table)?.add_usable(&mut sources).ok();
        let file = file.filter(|&it| is_table(&sources[it].text));
        let file = file.ok_or_else(|| DeliveryError::NotATable(table.into()))?;

        let projects = projects_in([under(&self.root)]);
        let mut owners = paths(projects.iter().filter(|it| it.refers_to(table)));
        if owners.len() > 1 {
            return Err(DeliveryError::SeveralOwners { table: table.into(), candidates: owners });
        }
        owners.pop().ok_or_else(|| {
            let read = DeliveryTable::read(file, &sources[file].text, None, &mut Vec::new());
            let identity = read.as_ref().map(DeliveryTable::owner);
            let is_alike =
                |it: &&Found| identity.is_some() && it.settings.identity.as_ref() == identity;
            let alike = paths(projects.iter().filter(is_alike));
            let candidates = if alike.is_empty() { paths(&projects) } else { alike };
            DeliveryError::NoOwner { table: table.into(), root: self.root.clone(), candidates }
        })
    }

    /// Refuses a table that any project but `owner` refers to. The neighbours of the two files are
    /// asked as well, since they need not be under the root.
    pub(super) fn require_no_other_owner(
        &self,
        table: &Path,
        owner: Option<&Path>,
    ) -> Result<(), DeliveryError> {
        let beside = [table].into_iter().chain(owner).map(|it| under(folder_of(it)).max_depth(1));
        let projects = projects_in([under(&self.root)].into_iter().chain(beside));
        let is_other = |it: &&Found| !owner.is_some_and(|owner| is_same(&it.path, owner));
        let owners = paths(projects.iter().filter(|it| it.refers_to(table)).filter(is_other));
        if owners.is_empty() {
            Ok(())
        } else {
            Err(DeliveryError::Owned { table: table.into(), owners })
        }
    }

    /// Refuses a place for a new table that is spoken for in any way.
    pub(super) fn require_free(
        &self,
        table: &Path,
        owner: Option<&Path>,
    ) -> Result<(), DeliveryError> {
        self.require_no_other_owner(table, owner)?;
        if is_taken(table) || self.created.contains_key(&resolved(table)) {
            return Err(DeliveryError::Exists(table.into()));
        }
        Ok(())
    }
}

/// A project, as far as its file could be read.
struct Found {
    path: PathBuf,
    settings: Settings,
    /// The text of one that is not JSON just now, as during a merge.
    unparsed: Option<String>,
}

impl Found {
    fn read(path: PathBuf) -> Option<Self> {
        let text = Editable::read(&path).ok()?.text;
        let settings = Settings::read(Default::default(), &text, &mut Vec::new());
        Some(Self {
            path,
            unparsed: settings.is_none().then_some(text),
            settings: settings.unwrap_or_default(),
        })
    }

    fn refers_to(&self, table: &Path) -> bool {
        let is_it = |name: &str| is_same(&folder_of(&self.path).join(name), table);
        let file_name = table.file_name().unwrap_or_default().to_string_lossy();
        let mut quoted = self.unparsed.iter().flat_map(|text| text.split('"'));
        self.settings.table.as_ref().is_some_and(|(name, _)| is_it(name))
            || quoted.any(|it| it.ends_with(&*file_name) && is_it(&it.replace('\\', "/")))
    }
}

fn under(folder: &Path) -> WalkDir {
    WalkDir::new(Path::new(".").join(folder))
}

/// Each once, in a fixed order.
fn projects_in(walks: impl IntoIterator<Item = WalkDir>) -> Vec<Found> {
    let is_hidden = |it: &DirEntry| {
        it.depth() > 0
            && it.file_type().is_dir()
            && it.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries =
        walks.into_iter().flat_map(|walk| walk.into_iter().filter_entry(|it| !is_hidden(it)));
    let mut by_resolved = BTreeMap::new();
    for entry in entries
        .flatten()
        .filter(|it| has_extension(it.path(), "yarnproject") && it.path().is_file())
    {
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
        by_resolved.entry(resolved(path)).or_insert_with(|| path.to_owned());
    }
    by_resolved.into_values().filter_map(Found::read).collect()
}

fn paths<'a>(projects: impl IntoIterator<Item = &'a Found>) -> Vec<PathBuf> {
    projects.into_iter().map(|it| it.path.clone()).collect()
}
