//! Checks a document whole, and then applies it to a project in memory.

use std::path::Path;

use super::build::Built;
use super::paths::is_same;
use super::{DeliveryError, Document, Workspace};
use crate::delivery::json::Reader;
use crate::delivery::registry::check_voices;
use crate::delivery::{AssetRegistry, DeliveryTable, Linked, Row};
use crate::report::{Code, Diagnostics};
use crate::{Project, parallel};

/// How a document reaches a project that has its identity. The third mode,
/// `CreateNewIndependentClone`, has no owner yet and is [`Workspace::import_clone`].
#[derive(Clone, Copy, Debug)]
pub enum ImportMode<'a> {
    /// Makes the rows of the owner's table those of the document.
    UpdateExisting {
        /// The table that the caller means, which must be the owner's own.
        table: Option<&'a Path>,
    },
    /// Makes a table for an owner that has none.
    CreateNewPreservingIdentity {
        /// Where its file is to be.
        destination: &'a Path,
    },
}

/// What was done to a table. Rows are given by `textId`, in order.
#[derive(Debug)]
#[non_exhaustive]
pub struct Changes {
    /// The rows that are new.
    pub added: Vec<String>,
    /// The rows that say something else now.
    pub changed: Vec<String>,
    /// The rows that are gone.
    pub removed: Vec<String>,
    /// What is worth knowing, but did not stop it.
    pub warnings: Diagnostics,
}

impl Changes {
    pub(super) fn between(
        old: Option<&DeliveryTable>,
        new: &DeliveryTable,
        warnings: Diagnostics,
    ) -> Self {
        let (mut added, mut changed, mut removed) = (Vec::new(), Vec::new(), Vec::new());
        let mut old = old.into_iter().flat_map(DeliveryTable::rows).peekable();
        let id = |row: &Row| row.text_id.to_string();
        for row in new.rows() {
            removed
                .extend(std::iter::from_fn(|| old.next_if(|it| it.text_id < row.text_id)).map(id));
            match old.next_if(|it| it.text_id == row.text_id) {
                Some(before) => changed.extend((before != row).then(|| id(row))),
                None => added.push(id(row)),
            }
        }
        removed.extend(old.map(id));
        Self { added, changed, removed, warnings }
    }

    /// Whether every row is as it was.
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.changed.is_empty() && self.removed.is_empty()
    }
}

impl Workspace {
    /// Applies `document` to `owner` in memory, completely or not at all. Nothing is written until
    /// [`Project::save_delivery`].
    ///
    /// # Errors
    /// If `mode` does not fit the owner, the table is another project's, or the document has
    /// faults. With no `assets` to look in, a row in a voice mode is a fault.
    pub fn import(
        &self,
        document: &Document,
        owner: &mut Project,
        mode: ImportMode<'_>,
        assets: Option<&dyn AssetRegistry>,
    ) -> Result<Changes, DeliveryError> {
        let file = owner.sound_file()?;
        let (path, earlier) = match mode {
            ImportMode::UpdateExisting { table: meant } => {
                let (own, earlier) = owner.sound_table()?;
                if let Some(other) = meant.filter(|it| !is_same(it, &own.path)) {
                    return Err(DeliveryError::NotOwnTable(other.into()));
                }
                self.require_no_other_owner(&own.path, Some(file))?;
                (own.path.clone(), Some(earlier))
            }
            ImportMode::CreateNewPreservingIdentity { destination } => {
                if let Some(own) = owner.existing_table() {
                    return Err(DeliveryError::HasTable(own.path.clone()));
                }
                self.require_free(destination, Some(file))?;
                (destination.into(), None)
            }
        };
        let warnings = document.validate(owner, assets)?;
        let built = Built::new(owner.required_identity()?.clone(), document.rows(), earlier);
        let changes = Changes::between(earlier, &built.table, warnings);
        owner.put_table(path, built);
        Ok(changes)
    }
}

impl Document {
    /// Checks the whole document against `owner`, as an import does, and gives its warnings.
    ///
    /// # Errors
    /// Every fault, if there is any.
    pub fn validate(
        &self,
        owner: &Project,
        assets: Option<&dyn AssetRegistry>,
    ) -> Result<Diagnostics, DeliveryError> {
        let mut findings = self.findings.clone();
        findings.extend(self.owner.mismatches(owner.required_identity()?));
        let json = Reader::new(self.file, &self.sources[self.file].text);
        parallel::run(|| {
            // The scripts' own mistakes are not the document's.
            Linked::new(&self.rows, &json, &owner.check_scripts(&mut Vec::new()), &mut findings);
            findings.extend(check_voices(&self.rows, &json, assets, Code::UnusableVoiceAsset));
        });
        let diagnostics =
            Diagnostics::new(self.sources.clone(), findings, &owner.config.severities);
        if diagnostics.has_errors() { Err(diagnostics.into()) } else { Ok(diagnostics) }
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = Row> {
        self.rows.iter().map(|it| it.row.clone())
    }
}
