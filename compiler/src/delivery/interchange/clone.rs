//! Copies a whole project under a new identity.

use std::fs;
use std::path::{Component, Path, PathBuf};

use yarnspool_runtime::{Identity, Locale};

use super::edit::Editable;
use super::init::{default_table, new_identity};
use super::paths::{folder_of, is_same, is_taken, name_from};
use super::save::NewFiles;
use super::write::Quoted;
use super::{DeliveryError, Document, Workspace};
use crate::Project;
use crate::delivery::AssetRegistry;
use crate::delivery::row::key_prefix;
use crate::delivery::settings::OURS;
use crate::project::{FileError, display_name, has_extension};

const LOCALES: &str = "localisation";

impl Workspace {
    /// Makes an independent copy of `source`, whose project file is `destination`: its scripts, its
    /// definitions, its sheets with their keys moved, and its delivery table. Assets are not
    /// copied, so the copy refers to the source's. Returns the new identity.
    ///
    /// # Errors
    /// If a file is in the way, the table has faults, or one project would take in the other's
    /// scripts. Nothing is left behind.
    pub fn clone_project(
        &mut self,
        source: &Project,
        destination: &Path,
        assets: Option<&dyn AssetRegistry>,
    ) -> Result<Identity, DeliveryError> {
        if !has_extension(destination, "yarnproject") {
            return Err(DeliveryError::NotAProjectName(destination.into()));
        }
        let file = source.sound_file()?;
        if is_taken(destination) {
            return Err(DeliveryError::Exists(destination.into()));
        }
        if is_same(source.folder(), folder_of(destination)) {
            return Err(DeliveryError::SameDestination(Path::new(".").join(source.folder())));
        }
        let identity = new_identity(destination);
        let mut settings = Editable::read_project(file)?;
        settings.set_identity(&identity);
        let copier = Copier {
            source,
            destination,
            identity: &identity,
            settings,
            made: NewFiles::default(),
        };
        if source.delivery.table.is_none() {
            copier.make_owner(None)?.keep();
            return Ok(identity);
        }

        let table = default_table(destination);
        let created =
            self.import_clone(&Document::of(source)?, source, &identity, &table, assets)?;
        let cloned = copier.make_owner(Some(&table)).and_then(|made| {
            self.save_created_table(&created)?;
            made.keep();
            Ok(())
        });
        // By now the owner's files are gone again, so nothing refers to the table.
        cloned.inspect_err(|_| _ = self.clean_up_created_table(&created))?;
        Ok(identity)
    }
}

struct Copier<'a> {
    source: &'a Project,
    destination: &'a Path,
    identity: &'a Identity,
    /// The copy's project file.
    settings: Editable,
    made: NewFiles,
}

impl Copier<'_> {
    fn make_owner(mut self, table: Option<&Path>) -> Result<NewFiles, DeliveryError> {
        let source = self.source;
        let scripts = source.scripts.iter().map(|&it| source.sources[it].name.clone());
        if self.copy_listed("sourceFiles", scripts.collect())? {
            self.settings.set(&["excludeFiles"], "[]");
        }
        self.copy_listed("definitions", source.definition_files()?)?;
        self.copy_locales()?;
        if let Some(root) = &source.config.asset_root {
            self.refer_back(&[OURS, "assetRoot"], root);
        }
        if let Some(table) = table {
            self.settings.set_table(&name_from(folder_of(self.destination), table));
        }
        self.made.write(self.destination, &self.settings.to_bytes())?;

        for project in [source.sound_file()?, self.destination] {
            if Project::load(&[project])?.scripts.len() != source.scripts.len() {
                return Err(DeliveryError::MixedScripts(project.into()));
            }
        }
        Ok(self.made)
    }

    /// Copies the files that the patterns under `key` match. If any is outside the source's folder,
    /// the patterns would not match its copy, so the files are listed instead and this says so.
    fn copy_listed(&mut self, key: &str, names: Vec<String>) -> Result<bool, DeliveryError> {
        for name in &names {
            let path = self.source.folder().join(name);
            self.write(name, &fs::read(&path).map_err(FileError::reading(&path))?)?;
        }
        let has_moved = names.iter().any(|name| inside(name) != *name);
        if has_moved {
            let listed: Vec<_> =
                names.iter().map(|name| Quoted(&inside(name)).to_string()).collect();
            self.settings.set(&[key], format_args!("[{}]", listed.join(", ")));
        }
        Ok(has_moved)
    }

    fn copy_locales(&mut self) -> Result<(), DeliveryError> {
        let source = self.source;
        for key in self.settings.keys_in(&[LOCALES]) {
            let locale = Locale::parse(&key).ok();
            let Some(config) =
                source.config.locales.iter().find(|it| Some(&it.locale) == locale.as_ref())
            else {
                continue;
            };
            if let Some((name, _)) = &config.strings {
                self.copy_sheet(name)?;
                if inside(name) != *name {
                    self.settings.set(&[LOCALES, &key, "strings"], Quoted(&inside(name)));
                }
            }
            if let Some(assets) = &config.assets {
                self.refer_back(&[LOCALES, &key, "assets"], assets);
            }
        }
        Ok(())
    }

    fn copy_sheet(&mut self, name: &str) -> Result<(), DeliveryError> {
        let mut sheet = match Editable::read(&self.source.folder().join(name)) {
            Err(error) if error.is_not_found() => return Ok(()),
            read => read?,
        };
        // A GUID is in a sheet for one reason only, so this moves the keys and keeps every other byte.
        if let Some(old) = self.source.identity() {
            sheet.text = sheet
                .text
                .replace(&key_prefix(old.text_guid), &key_prefix(self.identity.text_guid));
        }
        self.write(name, &sheet.to_bytes())
    }

    /// Makes the setting under `keys` lead to the same folder as `name` does from the source.
    fn refer_back(&mut self, keys: &[&str], name: &str) {
        let (from, folder) = (folder_of(self.destination), self.source.folder().join(name));
        if !is_same(&from.join(name), &folder) {
            self.settings.set(keys, Quoted(&name_from(from, &folder)));
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), DeliveryError> {
        self.made.write(&folder_of(self.destination).join(inside(name)), bytes)
    }
}

/// Where the copy of the file `name` goes: a file from outside the project's folder comes inside.
fn inside(name: &str) -> String {
    let names = Path::new(name).components().filter(|it| matches!(it, Component::Normal(_)));
    display_name(&names.collect::<PathBuf>())
}
