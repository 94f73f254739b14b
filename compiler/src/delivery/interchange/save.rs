//! A project's table on its way out: exported, changed in memory, and saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use yarnspool_runtime::Identity;

use super::DeliveryError;
use super::build::Built;
use super::edit::Editable;
use super::paths::{is_taken, name_from};
use crate::Project;
use crate::delivery::DeliveryTable;
use crate::delivery::owner::{State, TableFile};
use crate::delivery::settings::Settings;
use crate::delivery::table::is_table;
use crate::project::{FileError, create_file, replace_file, replace_output};
use crate::report::Finding;
use crate::source::SourceFile;

impl Project {
    /// The delivery table as a LineDelivery V1 document. The same table always gives the same bytes.
    ///
    /// # Errors
    /// If the project has no table, or one that is damaged or another project's.
    pub fn export_delivery(&self) -> Result<String, DeliveryError> {
        let (file, table) = self.sound_table()?;
        Ok(table.export(&file.name))
    }

    /// Writes [`export_delivery`](Self::export_delivery) to `path`.
    ///
    /// # Errors
    /// Also if `path` cannot be written, is one of the project's files, or is any delivery table.
    pub fn export_delivery_to(&self, path: &Path) -> Result<(), DeliveryError> {
        let document = self.export_delivery()?;
        let is_precious =
            || self.has_file(path) || Editable::read(path).is_ok_and(|it| is_table(&it.text));
        if path.is_file() && is_precious() {
            return Err(DeliveryError::Exists(path.into()));
        }
        Ok(replace_output(path, |out| out.write_all(document.as_bytes()))?)
    }

    /// Writes what an import or [`init`](super::Workspace::init) changed: the table and, if that is
    /// new, the `spool` key of the project's file. Returns the files that were written.
    ///
    /// # Errors
    /// If one cannot be written, which leaves both as they were.
    pub fn save_delivery(&mut self) -> Result<Vec<PathBuf>, DeliveryError> {
        let (Some(table), Some((file, _))) = (&self.delivery.table, self.delivery.contents())
        else {
            return Ok(Vec::new());
        };
        let text = self.sources[*file].text.as_bytes();
        let mut written = vec![table.path.clone()];
        match table.state {
            State::Missing | State::Saved => return Ok(Vec::new()),
            State::Changed => write(&table.path, text)?,
            State::New if is_taken(&table.path) => {
                return Err(DeliveryError::Exists(table.path.clone()));
            }
            State::New => {
                let (project, mut made) = (self.sound_file()?, NewFiles::default());
                let settings = self.settings_naming(&table.name)?;
                made.write(&table.path, text)?;
                write(project, &settings.to_bytes())?;
                made.keep();
                written.push(project.into());
            }
        }
        self.delivery.table.iter_mut().for_each(|it| it.state = State::Saved);
        Ok(written)
    }

    /// The project's file as it is on disk now, with our identity and the table `name`.
    fn settings_naming(&self, name: &str) -> Result<Editable, DeliveryError> {
        let mut file = Editable::read_project(self.sound_file()?)?;
        let saved = Settings::read(Default::default(), &file.text, &mut Vec::new());
        // One that is there already stays spelt as it is.
        if saved.and_then(|it| it.identity).as_ref() != self.identity() {
            file.set_identity(self.required_identity()?);
        }
        file.set_table(name);
        Ok(file)
    }

    /// Makes `built` the project's table in memory. `path` is that of its table, if it has one.
    pub(super) fn put_table(&mut self, path: PathBuf, Built { table, text }: Built) {
        let (name, state) = match self.existing_table() {
            Some(_) if self.delivery_table() == Some(&table) => return,
            Some(own) if own.state != State::New => (own.name.clone(), State::Changed),
            _ => (name_from(self.folder(), &path), State::New),
        };
        let file = Arc::make_mut(&mut self.sources).add(SourceFile::new(name.clone(), text));
        if !self.paths.contains(&path) {
            self.paths.push(path.clone());
        }
        self.delivery.identity = Some(table.owner().clone());
        let contents = Some((file, table));
        self.delivery.table = Some(TableFile { name, path, state, contents, findings: Vec::new() });
    }

    /// The `.yarnproject`, if nothing is wrong with it.
    pub(super) fn sound_file(&self) -> Result<&Path, DeliveryError> {
        self.require_no_errors(&self.findings)?;
        self.file.as_ref().map(|(path, _)| path.as_path()).ok_or(DeliveryError::NoProjectFile)
    }

    pub(super) fn required_identity(&self) -> Result<&Identity, DeliveryError> {
        let file = self.sound_file()?;
        self.identity().ok_or_else(|| DeliveryError::NoIdentity(file.into()))
    }

    /// A table that is named but is not there counts as none.
    pub(super) fn existing_table(&self) -> Option<&TableFile> {
        self.delivery.table.as_ref().filter(|it| it.state != State::Missing)
    }

    /// The table, if it is this project's and all of it could be read.
    pub(super) fn sound_table(&self) -> Result<(&TableFile, &DeliveryTable), DeliveryError> {
        let project = self.sound_file()?;
        let none = || DeliveryError::NoTable(project.into());
        let file = self.delivery.table.as_ref().ok_or_else(none)?;
        self.require_no_errors(&file.findings)?;
        Ok((file, self.delivery_table().ok_or_else(none)?))
    }

    pub(super) fn require_no_errors(&self, findings: &[Finding]) -> Result<(), DeliveryError> {
        let errors: Vec<_> = findings.iter().filter(|it| it.is_error()).cloned().collect();
        if errors.is_empty() { Ok(()) } else { Err(self.diagnostics(errors).into()) }
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    replace_file(path, |out| out.write_all(bytes))
}

/// Files and folders that are removed again, unless all of the work succeeds.
#[derive(Default)]
pub(super) struct NewFiles(Vec<PathBuf>);

impl NewFiles {
    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<(), DeliveryError> {
        if is_taken(path) {
            return Err(DeliveryError::Exists(path.into()));
        }
        let new: Vec<_> = path.ancestors().take_while(|it| !is_taken(it)).collect();
        self.0.extend(new.into_iter().rev().map(Into::into));
        Ok(create_file(path, bytes)?)
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for NewFiles {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            // The error that led here is the one to report.
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
