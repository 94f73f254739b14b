//! The clone mode, whose table exists before its owner does.

use std::path::{Path, PathBuf};

use yarnspool_runtime::Identity;

use super::build::Built;
use super::paths::{is_same, resolved};
use super::save::NewFiles;
use super::{Changes, DeliveryError, Document, Workspace};
use crate::Project;
use crate::delivery::{AssetRegistry, DeliveryTable};

/// What a clone gives: the claim to a table that a [`Workspace`] holds in memory.
#[derive(Debug)]
pub struct CreatedTable {
    path: PathBuf,
    /// Tells it from a later table at the same path.
    owner: Identity,
    /// The table's rows, all of which are added, and any warnings.
    pub changes: Changes,
}

pub(super) struct Held {
    built: Built,
    is_saved: bool,
}

impl Workspace {
    /// Imports in the mode `CreateNewIndependentClone`: makes a table, in memory, with the rows of
    /// `document` and the identity `planned`. The document is `source`'s, whose scripts it is
    /// checked against.
    ///
    /// Make the new owner next. Then [save](Self::save_created_table) the table or, if that
    /// failed, [clean it up](Self::clean_up_created_table).
    ///
    /// # Errors
    /// If a GUID or the destination is the source's, the destination is taken, or the document has
    /// faults.
    pub fn import_clone(
        &mut self,
        document: &Document,
        source: &Project,
        planned: &Identity,
        destination: &Path,
        assets: Option<&dyn AssetRegistry>,
    ) -> Result<CreatedTable, DeliveryError> {
        let old = source.required_identity()?;
        if planned.guid == old.guid || planned.text_guid == old.text_guid {
            return Err(DeliveryError::SameIdentity);
        }
        if source.delivery.table_path().is_some_and(|it| is_same(it, destination)) {
            return Err(DeliveryError::SameDestination(destination.into()));
        }
        self.require_free(destination, None)?;
        let warnings = document.validate(source, assets)?;
        let built = Built::new(planned.clone(), document.rows(), None);
        let changes = Changes::between(None, &built.table, warnings);
        self.created.insert(resolved(destination), Held { built, is_saved: false });
        Ok(CreatedTable { path: destination.into(), owner: planned.clone(), changes })
    }

    /// The table that a clone made, unless it has been cleaned up.
    pub fn created_table(&self, created: &CreatedTable) -> Option<&DeliveryTable> {
        let table = &self.created.get(&resolved(&created.path))?.built.table;
        Some(table).filter(|it| *it.owner() == created.owner)
    }

    /// Writes the table that a clone made.
    ///
    /// # Errors
    /// If it has been cleaned up, its place has been taken since, or it cannot be written.
    pub fn save_created_table(&mut self, created: &CreatedTable) -> Result<(), DeliveryError> {
        let (held, mut made) = (self.held(created)?, NewFiles::default());
        if !held.is_saved {
            made.write(&created.path, held.built.text.as_bytes())?;
            made.keep();
            held.is_saved = true;
        }
        Ok(())
    }

    /// Forgets the table that a clone made, which frees its destination.
    ///
    /// # Errors
    /// If it has been saved, or a project refers to it.
    pub fn clean_up_created_table(&mut self, created: &CreatedTable) -> Result<(), DeliveryError> {
        if self.held(created)?.is_saved {
            return Err(DeliveryError::Saved(created.path.clone()));
        }
        self.require_no_other_owner(&created.path, None)?;
        self.created.remove(&resolved(&created.path));
        Ok(())
    }

    fn held(&mut self, created: &CreatedTable) -> Result<&mut Held, DeliveryError> {
        let held = self.created.get_mut(&resolved(&created.path));
        held.filter(|it| *it.built.table.owner() == created.owner)
            .ok_or_else(|| DeliveryError::NotCreated(created.path.clone()))
    }
}
