//! A project's identity and its delivery table.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use yarnspool_runtime::Identity;

use super::json::Reader;
use super::link::Linked;
use super::registry::{AssetRegistry, FolderRegistry, check_voices};
use super::settings::Settings;
use super::table::DeliveryTable;
use crate::check::Program;
use crate::project::{FileError, Loaded, Project};
use crate::report::{Code, Finding};
use crate::source::{FileId, Location, Sources};

#[derive(Default)]
pub(crate) struct Owner {
    pub(super) identity: Option<Identity>,
    pub(super) table: Option<TableFile>,
}

/// The table that a project names.
#[cfg_attr(not(feature = "delivery"), allow(dead_code, reason = "only imports need it all"))]
pub(super) struct TableFile {
    /// From the project's folder, with `/`.
    pub name: String,
    pub path: PathBuf,
    pub state: State,
    /// As much of it as could be read.
    pub contents: Option<(FileId, DeliveryTable)>,
    /// Kept apart from the project's, because an import replaces them.
    pub findings: Vec<Finding>,
}

/// How the table in memory stands to its file.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "delivery"), allow(dead_code, reason = "only imports change a table"))]
pub(super) enum State {
    Missing,
    Saved,
    Changed,
    /// There is no file yet, and the project's file may not name it.
    New,
}

impl Owner {
    /// `project` is the `.yarnproject`, which is in `folder`.
    pub fn load(
        project: FileId,
        folder: &Path,
        sources: &mut Sources,
        findings: &mut Vec<Finding>,
    ) -> Result<Self, FileError> {
        let Settings { identity, table } =
            Settings::read(project, &sources[project].text, findings).unwrap_or_default();
        let load = |(name, place)| TableFile::load(name, place, folder, identity.as_ref(), sources);
        Ok(Self { table: table.map(load).transpose()?, identity })
    }

    /// The variables that are declared for written and caption texts, without their `$`.
    pub fn shown_variables(&self) -> FxHashSet<&str> {
        let rows = self.contents().into_iter().flat_map(|(_, table)| table.rows());
        let arguments =
            rows.flat_map(|row| row.written.arguments.iter().chain(&row.caption.arguments));
        arguments.map(|(name, _)| name.as_str()).collect()
    }

    pub fn table_path(&self) -> Option<&Path> {
        self.table.as_ref().map(|it| it.path.as_path())
    }

    pub(super) fn contents(&self) -> Option<&(FileId, DeliveryTable)> {
        self.table.as_ref()?.contents.as_ref()
    }
}

impl TableFile {
    fn load(
        name: String,
        place: Location,
        folder: &Path,
        owner: Option<&Identity>,
        sources: &mut Sources,
    ) -> Result<Self, FileError> {
        let (path, mut findings) = (folder.join(&name), Vec::new());
        let (state, contents) = match Loaded::read(name.clone(), &path) {
            Ok(loaded) => {
                let file = loaded.add_usable(sources).map_err(|it| findings.push(it)).ok();
                let read = |it| {
                    Some((it, DeliveryTable::read(it, &sources[it].text, owner, &mut findings)?))
                };
                (State::Saved, file.and_then(read))
            }
            Err(error) if error.is_not_found() => {
                let message = "There is no such delivery table";
                let finding =
                    Finding::new(Code::InvalidProject, message, place, "this file does not exist");
                findings.push(finding.help(
                    "Correct the path, or make the table with `spool delivery init` or `import`.",
                ));
                (State::Missing, None)
            }
            Err(error) => return Err(error),
        };
        Ok(Self { name, path, state, contents, findings })
    }
}

impl Project {
    /// What tells this project from others, if it has been given an identity.
    pub fn identity(&self) -> Option<&Identity> {
        self.delivery.identity.as_ref()
    }

    /// The project's delivery table, with any changes that are not saved yet.
    pub fn delivery_table(&self) -> Option<&DeliveryTable> {
        self.delivery.contents().map(|(_, table)| table)
    }

    /// The registry over the project's asset root, if it has one and that folder is there.
    pub fn asset_registry(&self) -> Option<FolderRegistry> {
        self.asset_root().filter(|root| root.is_dir()).map(FolderRegistry::new)
    }

    /// Ties the table's rows to the lines and variables of `program`.
    pub(crate) fn link_delivery(
        &self,
        program: &Program<'_>,
        findings: &mut Vec<Finding>,
    ) -> Linked<'_> {
        findings.extend(self.delivery.table.iter().flat_map(|it| it.findings.iter().cloned()));
        let linked = self.delivery.contents().map(|(file, table)| {
            Linked::new(
                &table.rows,
                &Reader::new(*file, &self.sources[*file].text),
                program,
                findings,
            )
        });
        linked.unwrap_or_default().of(self.identity())
    }

    pub(crate) fn check_voice_assets(&self, findings: &mut Vec<Finding>) {
        let Some((file, table)) = self.delivery.contents() else { return };
        let (json, registry) =
            (Reader::new(*file, &self.sources[*file].text), self.asset_registry());
        let registry = registry.as_ref().map(|it| it as &dyn AssetRegistry);
        findings.extend(check_voices(&table.rows, &json, registry, Code::UncheckedVoiceAssets));
    }
}
