//! Snapshots as JSON files, for tools. A game puts the snapshot in its own save instead.

use std::io;
use std::path::Path;

use yarnspool_runtime::Snapshot;

use crate::project::{FileError, Loaded, replace_file};
use crate::source::Sources;

/// Writes a snapshot, whole or not at all.
///
/// # Errors
/// If the file cannot be written.
pub fn write_save(snapshot: &Snapshot, path: &Path) -> Result<(), FileError> {
    replace_file(path, |out| {
        serde_json::to_writer_pretty(&mut *out, snapshot)?;
        out.write_all(b"\n")
    })
}

/// Reads what [`write_save`] wrote.
///
/// # Errors
/// If the file cannot be read, is damaged, or is from a later version.
pub fn read_save(path: &Path) -> Result<Snapshot, FileError> {
    let mut sources = Sources::default();
    let read = match Loaded::read(String::new(), path)?.add_to(&mut sources) {
        (file, None) => serde_json::from_str(&sources[file].text)
            .map_err(|error| format!("it is not a save that can be loaded: {error}")),
        (_, Some(_)) => Err("it is too large or not in UTF-8, so it is not a save".to_owned()),
    };
    read.map_err(io::Error::other).map_err(FileError::reading(path))
}
