//! Lines' assets, through Bevy's asset server.

use std::io::{self, SeekFrom};

use bevy_asset::io::{AssetReaderError, Reader};
use bevy_asset::{AssetPath, AssetServer, AssetServerMode};
use futures_lite::future::block_on;
use futures_lite::{AsyncSeekExt, io::sink};
use yarnspool_runtime::{Asset, AssetKind, AssetLoader};

/// Has an [`AssetCache`](yarnspool_runtime::AssetCache) load through the [`AssetServer`]. Each
/// [`Asset`] holds a strong [`UntypedHandle`](bevy_asset::UntypedHandle) to a loaded asset, and
/// counts as the size of its file.
///
/// A [`DialogueRunner`](crate::DialogueRunner) starts with one. Make another to change the folder,
/// the memory budget or the provider:
///
/// ```
/// # use bevy_asset::AssetServer;
/// use yarnspool_bevy::runtime::{AssetCache, LanguageFolderProvider, LanguageFolders};
/// use yarnspool_bevy::{DialogueRunner, ServerLoader};
///
/// // assets/voice/de/hello.ogg, assets/voice/en/hello.ogg, ...
/// fn dub(runner: &mut DialogueRunner, server: &AssetServer) {
///     let cache = AssetCache::new(ServerLoader::new(server).in_folder("voice"));
///     runner.set_asset_provider(LanguageFolderProvider::new(cache, LanguageFolders::ByLocale));
/// }
/// ```
#[derive(Clone, Debug)]
pub struct ServerLoader {
    server: AssetServer,
    folder: AssetPath<'static>,
}

impl ServerLoader {
    /// Loads from the root of the default asset source.
    pub fn new(server: &AssetServer) -> Self {
        Self { server: server.clone(), folder: AssetPath::default() }
    }

    /// Loads from `folder`, which may name a source, as in `dlc://voice`.
    #[must_use]
    pub fn in_folder(self, folder: impl Into<AssetPath<'static>>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    async fn fetch(&self, file: &str) -> io::Result<Asset> {
        // Not parsed, since a `#` in a file's name would be taken for a label.
        let path = AssetPath::from_path_buf(self.folder.path().join(file))
            .with_source(self.folder.source().clone_owned());
        if path.is_unapproved() {
            return Err(io::Error::other("it is outside the asset folder"));
        }
        // First, since the server looks for a loader before it looks for the file, and so would
        // blame each extension that is tried on a missing loader.
        let size = self.size_of(&path).await?;
        let load = self.server.load_builder().load_untyped_async(path);
        let handle = load.await.map_err(io::Error::other)?;
        self.server.wait_for_asset_untyped(&handle).await.map_err(io::Error::other)?;
        Ok(Asset::new(file, handle, usize::try_from(size).unwrap_or(usize::MAX)))
    }

    async fn size_of(&self, path: &AssetPath<'_>) -> io::Result<u64> {
        let source = self.server.get_source(path.source()).map_err(io::Error::other)?;
        let files = match self.server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().map_err(io::Error::other)?,
        };
        let mut reader = files.read(path.path()).await.map_err(|error| match error {
            AssetReaderError::NotFound(_) => io::ErrorKind::NotFound.into(),
            error => io::Error::other(error),
        })?;
        match reader.seekable() {
            Ok(reader) => reader.seek(SeekFrom::End(0)).await,
            Err(_) => futures_lite::io::copy(reader, sink()).await,
        }
    }
}

impl AssetLoader for ServerLoader {
    // This is on the cache's own thread, so no frame waits for it.
    fn load(&self, file: &str, _: AssetKind) -> io::Result<Asset> {
        block_on(self.fetch(file))
    }
}
