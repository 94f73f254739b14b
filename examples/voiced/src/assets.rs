//! An asset provider: pictures by tag, and voices by language.

use yarnspool_runtime::{
    AssetCache, AssetError, AssetKind, AssetPath, AssetProvider, AssetQuery, AssetStatus,
    LanguageFolderProvider, LanguageFolders, Line,
};

/// A terminal's pictures are made of text, so this game has a kind of its own for them.
pub const SKETCH: AssetKind = AssetKind::new("sketch", &["txt"]);

pub struct GameAssets {
    cache: AssetCache,
    voices: LanguageFolderProvider,
}

impl GameAssets {
    pub fn new(cache: AssetCache) -> Self {
        let voices = LanguageFolderProvider::new(cache.clone(), LanguageFolders::ByLocale);
        Self { cache, voices }
    }
}

impl AssetProvider for GameAssets {
    fn asset(&mut self, line: Line<'_>, query: AssetQuery<'_>) -> AssetStatus {
        if query.kind != SKETCH {
            return self.voices.asset(line, query);
        }
        match sketch_of(line) {
            Some(Ok(path)) => self.cache.get(&path, SKETCH),
            Some(Err(error)) => AssetStatus::Failed(error),
            None => AssetStatus::None,
        }
    }

    fn prepare(&mut self, lines: &mut dyn Iterator<Item = Line<'_>>, query: AssetQuery<'_>) {
        if query.kind != SKETCH {
            return self.voices.prepare(lines, query);
        }
        self.cache.prepare(lines.filter_map(sketch_of).flatten(), SKETCH);
    }
}

/// `#picture:boat` is `pictures/boat.txt`.
fn sketch_of(line: Line<'_>) -> Option<Result<AssetPath, AssetError>> {
    line.asset_tag("picture").map(|name| AssetPath::from_tag(&format!("pictures/{name}")))
}
