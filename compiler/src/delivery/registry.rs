//! Finds out whether a voice asset exists and is a sound, without loading it.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use yarnspool_runtime::{AssetKind, AssetPath};

use super::json::Reader;
use super::read_rows::Placed;
use super::row::field;
use super::sound::is_sound;
use crate::report::{Code, Finding};

/// What is at an asset's path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asset {
    /// A sound.
    Sound,
    /// Something of another kind.
    NotASound,
    /// Nothing.
    Missing,
}

/// Knows a game's assets. An engine with a registry of its own can answer from that.
///
/// ```
/// use yarnspool_compiler::delivery::{Asset, AssetRegistry};
///
/// struct SoundBank(Vec<String>);
///
/// impl AssetRegistry for SoundBank {
///     fn look_up(&self, path: &str) -> Asset {
///         if self.0.iter().any(|it| it == path) { Asset::Sound } else { Asset::Missing }
///     }
/// }
/// ```
pub trait AssetRegistry: Sync {
    /// What is at `path`, which is written as in an `#audio:` tag.
    fn look_up(&self, path: &str) -> Asset;
}

/// The assets under a folder. A sound has a sound's extension and a sound's first bytes.
#[derive(Debug)]
pub struct FolderRegistry {
    root: PathBuf,
    /// The names, without extension, in each folder where a sound was not found.
    listings: Mutex<FxHashMap<PathBuf, FxHashSet<OsString>>>,
}

impl FolderRegistry {
    /// `/Game/Voice/Coins` is then `Voice/Coins` under `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), listings: Mutex::default() }
    }

    /// The file that a game would play for `path`, whatever it holds.
    pub(super) fn clip(&self, path: &str) -> Option<PathBuf> {
        Some(self.root.join(AssetPath::from_tag(path).ok()?.find(&self.root, AssetKind::SOUND)?))
    }

    /// Whether `path` leads to a file with any extension.
    fn has_file(&self, path: &str) -> bool {
        let Ok(stem) = AssetPath::from_tag(path).map(|it| self.root.join(it.as_str())) else {
            return false;
        };
        let (Some(folder), Some(name)) = (stem.parent(), stem.file_name()) else { return false };
        let mut listings = self.listings.lock().expect("listing a folder does not panic");
        let names = listings.entry(folder.into()).or_insert_with(|| {
            let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
            files
                .filter(|it| it.is_file())
                .filter_map(|it| it.file_stem().map(Into::into))
                .collect()
        });
        names.contains(name) || stem.is_file()
    }
}

impl AssetRegistry for FolderRegistry {
    fn look_up(&self, path: &str) -> Asset {
        match self.clip(path) {
            Some(clip) if is_sound(&clip).unwrap_or(false) => Asset::Sound,
            Some(_) => Asset::NotASound,
            None if self.has_file(path) => Asset::NotASound,
            None => Asset::Missing,
        }
    }
}

/// A fault for each row that would play something other than a sound. With no registry there is one
/// finding for them all, with the code `if_unchecked`.
pub(super) fn check_voices(
    rows: &[Placed],
    file: &Reader<'_>,
    registry: Option<&dyn AssetRegistry>,
    if_unchecked: Code,
) -> Vec<Finding> {
    let finding = |placed: &Placed, code, problem: &str, help: &'static str| {
        let (json, field) = placed.field(file, field::VOICE_ASSET);
        json.finding(code, field, problem).help(help)
    };
    let Some(registry) = registry else {
        let problem = "cannot be checked, nor can any other, as there is no asset root to look in";
        let help = "Name a folder that exists, with `--assets` or as `assetRoot` under the project's `spool` key.";
        let first = rows.iter().find(|it| it.row.played_asset().is_some());
        return first.map(|it| finding(it, if_unchecked, problem, help)).into_iter().collect();
    };
    let faults = rows.par_iter().filter_map(|placed| {
        let path = placed.row.played_asset()?;
        let (problem, help) = match registry.look_up(path) {
            Asset::Sound => return None,
            Asset::NotASound => ("is not a sound", "A clip needs a sound's extension and a sound's contents."),
            Asset::Missing => (
                "does not exist",
                "`/Game/Voice/Hello` is `Voice/Hello` under the asset root, plus its extension. Until there is a clip, use `CaptionOnly`.",
            ),
        };
        Some(finding(placed, Code::UnusableVoiceAsset, &format!("is `{path}`, which {problem}"), help))
    });
    faults.collect()
}
