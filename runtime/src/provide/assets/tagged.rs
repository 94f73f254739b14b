//! Assets that lines name in a tag.

use super::{AssetCache, AssetError, AssetKind, AssetPath, AssetProvider, AssetQuery, AssetStatus};
use crate::Line;

/// The tag that names a line's asset, unless the game picks another.
pub const AUDIO_TAG: &str = "audio";

impl<'a> Line<'a> {
    /// The value of the line's `#tag:`, or of its source's for a shadow line that has none.
    #[inline]
    pub fn asset_tag(self, tag: &str) -> Option<&'a str> {
        let value = self.metadata(tag).or_else(|| self.shadow_source()?.metadata(tag));
        value.filter(|value| !value.is_empty())
    }

    /// What names the line's asset of `kind`. For a sound, a row of delivery data decides, and may
    /// say that there is none. Otherwise it is the [tag](Self::asset_tag).
    #[inline]
    pub fn asset_name(self, tag: &str, kind: AssetKind) -> Option<&'a str> {
        match self.delivery().filter(|_| kind == AssetKind::SOUND) {
            Some(row) => row.voice_asset(),
            None => self.asset_tag(tag),
        }
    }
}

/// The default asset provider: `#audio:/Game/Voice/Hello` is `Voice/Hello` under the asset root.
///
/// ```
/// use yarnspool_runtime::{AssetCache, AssetKind, FileLoader, TagAssetProvider};
///
/// let provider = TagAssetProvider::new(AssetCache::new(FileLoader::new("Content")))
///     .with_tag("voice")
///     .with_tag_for(AssetKind::PICTURE, "picture");
/// ```
pub struct TagAssetProvider {
    cache: AssetCache,
    tags: Tags,
    path: AssetPath,
}

struct Tags {
    usual: String,
    by_kind: Vec<(AssetKind, String)>,
}

impl Tags {
    fn of(&self, kind: AssetKind) -> &str {
        let own = self.by_kind.iter().rfind(|(it, _)| *it == kind);
        own.map_or(&self.usual, |(_, tag)| tag)
    }
}

impl TagAssetProvider {
    /// Reads `#audio:` tags, and loads through `cache`.
    pub fn new(cache: AssetCache) -> Self {
        let tags = Tags { usual: AUDIO_TAG.to_owned(), by_kind: Vec::new() };
        Self { cache, tags, path: AssetPath::default() }
    }

    /// Reads this tag in place of `audio`.
    #[must_use]
    pub fn with_tag(mut self, tag: &str) -> Self {
        tag.clone_into(&mut self.tags.usual);
        self
    }

    /// Reads this tag for assets of one kind.
    #[must_use]
    pub fn with_tag_for(mut self, kind: AssetKind, tag: &str) -> Self {
        self.tags.by_kind.push((kind, tag.to_owned()));
        self
    }
}

/// Loads through the default [`FileLoader`](crate::FileLoader).
impl Default for TagAssetProvider {
    fn default() -> Self {
        Self::new(AssetCache::default())
    }
}

impl AssetProvider for TagAssetProvider {
    fn asset(&mut self, line: Line<'_>, query: AssetQuery<'_>) -> AssetStatus {
        let (tag, kind) = (self.tags.of(query.kind), query.kind);
        let Some(name) = line.asset_name(tag, kind) else { return AssetStatus::None };
        if let Err(error) = self.path.set_to_tag(name) {
            return AssetStatus::Failed(error);
        }
        match self.cache.get(&self.path, kind) {
            // `#audio:` promises a sound. That no picture has the same name is no fault.
            AssetStatus::Failed(AssetError::Missing { .. })
                if tag == AUDIO_TAG && kind != AssetKind::SOUND =>
            {
                AssetStatus::None
            }
            status => status,
        }
    }

    fn prepare(&mut self, lines: &mut dyn Iterator<Item = Line<'_>>, query: AssetQuery<'_>) {
        let mut plan = self.cache.plan(query.kind);
        let tag = self.tags.of(query.kind);
        for name in lines.filter_map(|line| line.asset_name(tag, query.kind)) {
            if self.path.set_to_tag(name).is_ok() {
                plan.push(&self.path);
            }
        }
    }
}
