//! Gets a game each line's sound, picture or other file.

mod asset;
mod cache;
mod folders;
mod loader;
mod path;
mod provider;
mod tagged;

pub use self::asset::{Asset, AssetError, AssetKind, AssetStatus};
pub use self::cache::AssetCache;
pub use self::folders::{LanguageFolderProvider, LanguageFolders};
pub use self::loader::{AssetLoader, FileLoader};
pub use self::path::AssetPath;
pub use self::provider::{AssetProvider, AssetQuery};
pub use self::tagged::{AUDIO_TAG, TagAssetProvider};
