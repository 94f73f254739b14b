//! The files in a folder of clips. They are listed once, since asking the disk for each extension
//! of each missing clip would take minutes in a large game.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use yarnspool_runtime::{AssetKind, AssetPath};

use crate::FileError;
use crate::delivery::is_sound;
use crate::project::display_name;

pub(super) enum Clip {
    Sound,
    WrongKind,
    Missing,
}

pub(super) struct Shelf {
    root: PathBuf,
    /// What is shown before a path from the root.
    shown_root: String,
    /// The paths from the root, by what they are without their extension.
    files: BTreeMap<String, BTreeSet<String>>,
}

impl Shelf {
    /// Everything in a locale's folder.
    pub fn under(project: &Path, folder: &str) -> Result<Self, FileError> {
        let mut shelf =
            Self::new(&project.join(folder), format!("{}/", folder.trim_end_matches('/')));
        shelf.list("", usize::MAX).map(|()| shelf)
    }

    /// Only the folders of `paths`, since an asset root holds music and effects too.
    pub fn beside<'a>(
        root: &Path,
        paths: impl Iterator<Item = &'a AssetPath>,
    ) -> Result<Self, FileError> {
        root.read_dir().map_err(FileError::reading(root))?;
        let mut shelf = Self::new(root, String::new());
        let folders = paths.map(|path| path.as_str().rsplit_once('/').map_or("", |(it, _)| it));
        BTreeSet::from_iter(folders)
            .into_iter()
            .try_for_each(|it| shelf.list(it, 1))
            .map(|()| shelf)
    }

    fn new(root: &Path, shown_root: String) -> Self {
        let root = root.canonicalize().unwrap_or_else(|_| root.into());
        Self { root, shown_root, files: BTreeMap::new() }
    }

    fn list(&mut self, folder: &str, depth: usize) -> Result<(), FileError> {
        let folder = self.root.join(folder);
        let walk =
            WalkDir::new(&folder).min_depth(1).max_depth(depth).follow_links(true).into_iter();
        // Among the hidden files is the `._` twin that macOS leaves for each clip.
        for entry in walk.filter_entry(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
            match entry.map_err(walkdir::Error::into_io_error) {
                Ok(entry) if entry.file_type().is_file() => {
                    let path =
                        display_name(entry.path().strip_prefix(&self.root).unwrap_or(entry.path()));
                    self.files.entry(stem(&path).into()).or_default().insert(path);
                }
                Err(Some(error))
                    if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
                {
                    return Err(FileError::reading(&folder)(error));
                }
                Ok(_) | Err(_) => {}
            }
        }
        Ok(())
    }

    /// The files of any kind that `path` names.
    fn namesakes(&self, path: &AssetPath) -> impl Iterator<Item = &String> + Clone {
        let exact = self.files.get(stem(path.as_str())).and_then(|it| it.get(path.as_str()));
        exact.into_iter().chain(self.files.get(path.as_str()).into_iter().flatten())
    }

    pub fn real_paths(&self, path: &AssetPath) -> impl Iterator<Item = PathBuf> {
        self.namesakes(path).map(|file| self.root.join(file))
    }

    /// What a game would find at `path`, and that file's path to show.
    pub fn find(&self, path: &AssetPath) -> Result<(Clip, String), FileError> {
        let (namesakes, shown) =
            (self.namesakes(path), |file| format!("{}{file}", self.shown_root));
        let Some(first) = namesakes.clone().next() else {
            return Ok((Clip::Missing, shown(path.as_str())));
        };
        let played =
            path.files(AssetKind::SOUND).find_map(|file| namesakes.clone().find(|it| **it == file));
        let Some(played) = played else { return Ok((Clip::WrongKind, shown(first))) };
        let real = self.root.join(played);
        let is_sound = is_sound(&real).map_err(FileError::reading(&real))?;
        Ok((if is_sound { Clip::Sound } else { Clip::WrongKind }, shown(played)))
    }

    /// Each file with a sound's extension: its path to show, and its real one.
    pub fn sounds(&self) -> impl Iterator<Item = (String, PathBuf)> {
        let sounds = self.files.values().flatten().filter(|file| AssetKind::SOUND.matches(file));
        sounds.map(|file| (format!("{}{file}", self.shown_root), self.root.join(file)))
    }
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.')
        .filter(|(_, extension)| !extension.contains('/'))
        .map_or(path, |(it, _)| it)
}
