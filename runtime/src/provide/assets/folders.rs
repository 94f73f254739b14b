//! Assets that are named by line ID, in a folder for each language.

use super::{AssetCache, AssetError, AssetKind, AssetPath, AssetProvider, AssetQuery, AssetStatus};
use crate::{Fallback, Line, Locale, Table};

/// Where each language's assets are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanguageFolders {
    /// In `LOCALE` under the root, such as `pt-BR`.
    ByLocale,
    /// In the `assets` folders that the project's `localisation` names. The root must then be the
    /// project's folder.
    FromProject,
}

impl LanguageFolders {
    /// The folders to look in, in order: the locale's, its parents', and then the fallback's.
    pub fn search_order(self, table: &Table, locale: &Locale, fallback: &Fallback) -> Vec<String> {
        let entries = &table.sections().manifest.locales;
        let mut locales: Vec<_> = table.locales().map(Locale::parse_or_unknown).collect();
        if self == Self::ByLocale {
            // A language can have voices without having text.
            locales.extend(locale.lineage());
            locales.extend(fallback.locale().into_iter().flat_map(Locale::lineage));
        }
        let folder = |index: usize| match self {
            Self::ByLocale => locales.get(index).map(Locale::to_string),
            Self::FromProject => entries.get(index)?.assets.clone(),
        };
        let chain = locale.nearest(&locales).into_iter().chain(fallback.among(&locales));
        let mut folders = Vec::new();
        for folder in chain.filter_map(folder) {
            if !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders
    }
}

/// Finds `FOLDER/ID` by exact name, with the ID less its `line:`, and a shadow line's source's.
///
/// A line whose delivery mode is silent has no sound. For one with a `voiceAsset`, a recording in a
/// language's folder comes first, and that asset stands in for it.
///
/// ```
/// use yarnspool_runtime::{AssetCache, FileLoader, LanguageFolderProvider, LanguageFolders};
///
/// // Voice/de/hello.ogg, Voice/en/hello.ogg, ...
/// let cache = AssetCache::new(FileLoader::new("Voice"));
/// let provider = LanguageFolderProvider::new(cache, LanguageFolders::ByLocale);
/// ```
pub struct LanguageFolderProvider {
    cache: AssetCache,
    search: Search,
}

impl LanguageFolderProvider {
    /// Looks in `layout`'s folders, and loads through `cache`.
    pub fn new(cache: AssetCache, layout: LanguageFolders) -> Self {
        let search = Search { layout, made_for: None, folders: Vec::new(), paths: Vec::new() };
        Self { cache, search }
    }
}

impl AssetProvider for LanguageFolderProvider {
    fn asset(&mut self, line: Line<'_>, query: AssetQuery<'_>) -> AssetStatus {
        let paths = match self.search.paths(line, query) {
            Ok(paths) => paths,
            Err(error) => return AssetStatus::Failed(error),
        };
        let mut first_missing = None;
        for path in paths {
            match self.cache.get(path, query.kind) {
                AssetStatus::Failed(error @ AssetError::Missing { .. }) => {
                    first_missing.get_or_insert(error);
                }
                status => return status,
            }
        }
        first_missing.map_or(AssetStatus::None, AssetStatus::Failed)
    }

    fn prepare(&mut self, lines: &mut dyn Iterator<Item = Line<'_>>, query: AssetQuery<'_>) {
        let mut plan = self.cache.plan(query.kind);
        for line in lines {
            plan.push_first_found(self.search.paths(line, query).unwrap_or_default());
        }
    }
}

/// The folders for the last query, and buffers for the paths in them.
struct Search {
    layout: LanguageFolders,
    made_for: Option<(Table, Locale, Fallback)>,
    folders: Vec<String>,
    /// One for each folder, and then one for a `voiceAsset`.
    paths: Vec<AssetPath>,
}

impl Search {
    fn paths(&mut self, line: Line<'_>, query: AssetQuery<'_>) -> Result<&[AssetPath], AssetError> {
        let row = line.delivery().filter(|_| query.kind == AssetKind::SOUND);
        if row.is_some_and(|row| !row.mode().has_voice()) {
            return Ok(&[]);
        }
        self.choose_folders(line.table(), query);
        for (path, folder) in self.paths.iter_mut().zip(&self.folders) {
            path.set_to_line(folder, line)?;
        }
        let voice_asset = row.and_then(|row| row.voice_asset());
        if let Some((name, last)) = voice_asset.zip(self.paths.last_mut()) {
            last.set_to_tag(name)?;
        }
        let count = self.folders.len() + usize::from(voice_asset.is_some());
        Ok(self.paths.get(..count).unwrap_or_default())
    }

    fn choose_folders(
        &mut self,
        table: &Table,
        AssetQuery { locale, fallback, .. }: AssetQuery<'_>,
    ) {
        let made_for = self.made_for.as_ref();
        if !made_for.is_some_and(|it| it.0.is(table) && it.1 == *locale && it.2 == *fallback) {
            self.folders = self.layout.search_order(table, locale, fallback);
            self.paths.resize_with(self.folders.len() + 1, AssetPath::default);
            self.made_for = Some((table.clone(), locale.clone(), fallback.clone()));
        }
    }
}
