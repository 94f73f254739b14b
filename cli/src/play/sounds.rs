//! Finds the file that each line would play.

use std::path::{Path, PathBuf};

use yarnspool_runtime::{
    AUDIO_TAG, AssetError, AssetKind, AssetPath, LanguageFolders, Line, Localizer,
};

use crate::output;
use crate::source::Places;

const SOUND: AssetKind = AssetKind::SOUND;

pub struct Sounds {
    root: Option<PathBuf>,
    /// Where lines that name no sound may have one: a base, and a language's folder from there.
    folders: Vec<(PathBuf, String)>,
}

impl Sounds {
    pub fn new(Places { asset_root: root, project }: Places, localizer: &Localizer) -> Self {
        let layouts = [
            (LanguageFolders::FromProject, project.or_else(|| root.clone())),
            (LanguageFolders::ByLocale, root.clone()),
        ];
        let mut folders = Vec::new();
        for (layout, base) in layouts {
            let Some(base) = base else { continue };
            let order =
                layout.search_order(localizer.table(), localizer.locale(), localizer.fallback());
            let present = order.into_iter().filter(|folder| base.join(folder).is_dir());
            folders.extend(present.map(|folder| (base.clone(), folder)));
        }
        Self { root, folders }
    }

    /// Warns if the line names a sound that is not there.
    pub fn find(&self, line: Line<'_>) -> Option<String> {
        match (line.asset_name(AUDIO_TAG, SOUND), line.delivery()) {
            (Some(tag), None) => self.named(tag, line),
            // As in a game, a language's own recording comes before the row's.
            (Some(voice), Some(_)) => self.in_folders(line).or_else(|| self.named(voice, line)),
            (None, None) => self.in_folders(line),
            (None, Some(_)) => None,
        }
    }

    fn named(&self, name: &str, line: Line<'_>) -> Option<String> {
        let (file, number) = (line.file(), line.line_number());
        let warn = |error: &_| output::warning(&format!("{file}:{number}: {error}"));
        under_root(name, self.root.as_ref()?).inspect_err(warn).ok()
    }

    fn in_folders(&self, line: Line<'_>) -> Option<String> {
        self.folders.iter().find_map(|(base, folder)| {
            let file = AssetPath::from_line(folder, line).ok()?.find(base, SOUND)?;
            Some(self.relative_to_root(&base.join(&file)).unwrap_or(file))
        })
    }

    fn relative_to_root(&self, file: &Path) -> Option<String> {
        let root = self.root.as_ref()?.canonicalize().ok()?;
        let file = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
        let names = file.strip_prefix(root).ok()?.iter().map(|name| name.to_string_lossy());
        Some(names.collect::<Vec<_>>().join("/"))
    }
}

fn under_root(name: &str, root: &Path) -> Result<String, AssetError> {
    let path = AssetPath::from_tag(name)?;
    path.find(root, SOUND)
        .ok_or_else(|| AssetError::Missing { path: path.as_str().into(), kind: SOUND })
}
