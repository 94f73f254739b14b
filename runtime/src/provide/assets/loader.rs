//! The seam between a file's name and its contents.

use std::path::PathBuf;
use std::{fs, io};

use super::{Asset, AssetKind};
use crate::limits;

/// Loads files for an [`AssetCache`](crate::AssetCache), on the cache's own thread, where it may
/// take its time. A closure will do:
///
/// ```
/// use std::io;
/// use yarnspool_runtime::{Asset, AssetCache, AssetKind};
///
/// let cache = AssetCache::new(|file: &str, _: AssetKind| match file {
///     "Voice/Hello.ogg" => Ok(Asset::from_bytes(file, b"OggS".to_vec())),
///     _ => Err(io::ErrorKind::NotFound.into()),
/// });
/// ```
pub trait AssetLoader: Send + Sync {
    /// Loads `file`, which is relative to the asset root and has an extension of `kind`.
    ///
    /// # Errors
    /// [`NotFound`](io::ErrorKind::NotFound) has the next extension tried. Any other is reported.
    fn load(&self, file: &str, kind: AssetKind) -> io::Result<Asset>;
}

impl<F: Fn(&str, AssetKind) -> io::Result<Asset> + Send + Sync> AssetLoader for F {
    fn load(&self, file: &str, kind: AssetKind) -> io::Result<Asset> {
        self(file, kind)
    }
}

/// The default loader, which reads whole files from a folder.
#[derive(Clone, Debug)]
pub struct FileLoader {
    root: PathBuf,
}

impl FileLoader {
    /// Reads from `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }
}

/// Reads from `assets` in the current folder.
impl Default for FileLoader {
    fn default() -> Self {
        Self::new("assets")
    }
}

impl AssetLoader for FileLoader {
    fn load(&self, file: &str, _: AssetKind) -> io::Result<Asset> {
        let path = self.root.join(file);
        let metadata = fs::metadata(&path)?;
        if !metadata.is_file() {
            return Err(io::ErrorKind::NotFound.into());
        }
        if metadata.len() > limits::FILE_BYTES {
            let message = format!("it is past the limit of {} bytes", limits::FILE_BYTES);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        Ok(Asset::from_bytes(file, fs::read(path)?))
    }
}
