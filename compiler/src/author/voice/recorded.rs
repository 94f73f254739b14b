//! The file that says what each clip was recorded from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use yarnspool_runtime::{AssetPath, Locale};

use crate::FileError;
use crate::author::AuthorError;
use crate::author::catalog::Lock;
use crate::project::{Loaded, Project, display_name, replace_file};
use crate::report::Diagnostics;
use crate::source::Sources;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recorded {
    pub path: PathBuf,
    /// By locale and clip, the lock of each line that plays it. A line's ID
    /// would not do as the key, since an implicit one changes with the text.
    locks: BTreeMap<String, BTreeMap<String, BTreeSet<String>>>,
}

impl Recorded {
    pub fn read(project: &Project) -> Result<Self, AuthorError> {
        let (file, _) = project.file.as_ref().ok_or(AuthorError::NoProject)?;
        let (path, mut sources) = (file.with_extension("voice.json"), Sources::default());
        let file = match Loaded::read(display_name(&path), &path) {
            Err(error) if error.is_not_found() => return Ok(Self { path, locks: BTreeMap::new() }),
            loaded => loaded?.add_usable(&mut sources),
        };
        let locks = match file {
            Ok(file) => serde_json::from_str(&sources[file].text),
            Err(fault) => {
                return Err(Diagnostics::new(sources.into(), vec![fault], &<_>::default()).into());
            }
        };
        let locks = locks.map_err(|error| FileError::reading(&path)(error.into()))?;
        Ok(Self { path, locks })
    }

    pub fn write(&self) -> Result<(), FileError> {
        replace_file(&self.path, |out| {
            serde_json::to_writer_pretty(&mut *out, &self.locks)?;
            out.write_all(b"\n")
        })
    }

    /// `None` if nothing is known about the clip.
    pub fn has(&self, locale: &Locale, clip: &AssetPath, lock: Lock) -> Option<bool> {
        Some(self.locks.get(locale.as_str())?.get(clip.as_str())?.contains(lock.as_str()))
    }

    /// The first line of a clip replaces what was known about it.
    pub fn record(&mut self, locale: &Locale, clip: &AssetPath, lock: Lock, is_first: bool) {
        let locks =
            self.locks.entry(locale.to_string()).or_default().entry(clip.to_string()).or_default();
        if is_first {
            locks.clear();
        }
        locks.insert(lock.as_str().into());
    }
}
