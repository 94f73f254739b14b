//! Writes files whole. Each is written beside its place and then renamed, so that it is never seen
//! half written, even by a game that has it mapped. Folders are made if need be.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::FileError;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Durability {
    /// The contents reach the disk before the name does, so a power cut leaves the old or the new.
    Synced,
    Unsynced,
}

/// For a file that holds someone's work.
pub(crate) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, Durability::Synced, write).map_err(FileError::writing(path))
}

/// For a file that can be made again, which is not worth waiting for the disk.
pub(crate) fn replace_output(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    replace(path, Durability::Unsynced, write).map_err(FileError::writing(path))
}

/// Fails if anything has that name.
#[cfg(any(feature = "delivery", feature = "ysc"))]
pub(crate) fn create_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let create = || {
        let mut new = temporary_beside(path)?;
        new.as_file_mut().write_all(bytes)?;
        new.as_file().sync_all()?;
        new.persist_noclobber(path)?;
        sync_folder_of(path);
        Ok(())
    };
    create().map_err(FileError::writing(path))
}

fn replace(
    path: &Path,
    durability: Durability,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out).and_then(|()| out.flush())
    };
    let old = match fs::metadata(path) {
        // A rename would put a plain file in the place of a pipe or device.
        Ok(old) if !old.is_file() => return fill(&File::create(path)?),
        Ok(old) => Some(old),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = link_target(path);
    let new = temporary_beside(&path)?;
    if let Some(old) = old {
        copy_access(&old, new.as_file())?;
    }
    fill(new.as_file())?;
    if durability == Durability::Synced {
        new.as_file().sync_all()?;
    }
    // On Windows, `persist` fails if the old file is open, where `rename` has a second way to try.
    let mut temporary = new.into_temp_path();
    fs::rename(&temporary, &path)?;
    temporary.disable_cleanup(true);
    if durability == Durability::Synced {
        sync_folder_of(&path);
    }
    Ok(())
}

/// Where `path` leads, even if nothing is there yet. It must not be a loop of links.
fn link_target(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = path.read_link() {
        path = folder_of(&path).join(target);
    }
    path
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder_of(path))?;
    // Made by us, because tempfile's own files are private to their owner.
    tempfile::Builder::new().prefix(".spool-").make_in(folder_of(path), |it| File::create_new(it))
}

fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away, and only a member may give it to a group.
        _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}

/// Not every system can sync a folder, and the file is whole either way.
fn sync_folder_of(path: &Path) {
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
