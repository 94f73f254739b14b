use std::path::PathBuf;

use crate::{Diagnostics, FileError, ProjectError};

/// Why delivery data was not exported, imported, made or cloned. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DeliveryError {
    /// The document, the table or the project has faults, and these are all of them.
    #[error(transparent)]
    Faults(#[from] Diagnostics),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// A project could not be loaded.
    #[error(transparent)]
    Project(#[from] ProjectError),
    /// Loose scripts cannot own a table.
    #[error("delivery data belongs to a project, so a `.yarnproject` is needed")]
    NoProjectFile,
    /// The owner has no identity.
    #[error("{} has no identity; to take another tool's document, copy its `ownerDialogueId` and `ownerTextIdentityGuid` to `dialogueId` and `textIdentityGuid` under the `spool` key, or else run `spool delivery init`", .0.display())]
    NoIdentity(PathBuf),
    /// The owner has no table.
    #[error("{} has no delivery table; make one with `spool delivery init`, or import with `--mode create`", .0.display())]
    NoTable(PathBuf),
    /// The owner has this table already.
    #[error("the project has the delivery table {} already; change that with `spool delivery import --mode update`", .0.display())]
    HasTable(PathBuf),
    /// The table that was named is not the owner's.
    #[error("{} is not this project's delivery table", .0.display())]
    NotOwnTable(PathBuf),
    /// The file is something else.
    #[error("{} is not a delivery table", .0.display())]
    NotATable(PathBuf),
    /// No project refers to the table.
    #[error("no project under {} refers to {}; {}", root.display(), table.display(), no_owner_help(candidates))]
    NoOwner {
        /// The table.
        table: PathBuf,
        /// Where its owner was looked for.
        root: PathBuf,
        /// The projects there that have the table's identity or, if none has, all of them.
        candidates: Vec<PathBuf>,
    },
    /// More than one project refers to the table.
    #[error("several projects refer to {}: {}; give each its own table, as `spool clone` does", table.display(), listed(candidates))]
    SeveralOwners {
        /// The table.
        table: PathBuf,
        /// Those projects.
        candidates: Vec<PathBuf>,
    },
    /// A project refers to the table, so it is not the caller's to take, overwrite or clean up.
    #[error("{} is the delivery table of {}, so it is left alone", table.display(), listed(owners))]
    Owned {
        /// The table.
        table: PathBuf,
        /// The projects that refer to it.
        owners: Vec<PathBuf>,
    },
    /// A new file would take the place of this one.
    #[error("{} exists already, and is not overwritten", .0.display())]
    Exists(PathBuf),
    /// A clone was to have a GUID of its source's.
    #[error("a clone needs GUIDs of its own")]
    SameIdentity,
    /// A clone was to be where its source is.
    #[error("{} is the source's own, and a clone needs another place", .0.display())]
    SameDestination(PathBuf),
    /// A clone's project file was to have another extension.
    #[error("{} should end in `.yarnproject`", .0.display())]
    NotAProjectName(PathBuf),
    /// After a clone, this project's `sourceFiles` would match scripts that are not its own.
    #[error("{} would take in scripts that are not its own; clone into an empty folder outside the source's", .0.display())]
    MixedScripts(PathBuf),
    /// A created table is on disk, so it is not cleaned up.
    #[error("{} has been saved, so it is not cleaned up", .0.display())]
    Saved(PathBuf),
    /// A created table has been cleaned up, or is another workspace's.
    #[error("this workspace holds no created table for {}", .0.display())]
    NotCreated(PathBuf),
}

fn listed(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ")
}

fn no_owner_help(candidates: &[PathBuf]) -> String {
    match candidates {
        [] => "there is no project there, so give another `--root`".into(),
        _ => format!("name it as `lineDelivery` in its owner, which may be {}", listed(candidates)),
    }
}
