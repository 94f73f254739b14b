//! A table as an asset.

use std::ops::Deref;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, LoadContext};
use bevy_ecs::error::Result;
use bevy_reflect::TypePath;
use yarnspool_runtime::Table;

/// A `.spool` file. To play an embedded or mapped table, add it to `Assets<Spool>`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Spool(pub Table);

impl Deref for Spool {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.0
    }
}

#[derive(TypePath)]
pub(crate) struct SpoolLoader;

impl AssetLoader for SpoolLoader {
    type Asset = Spool;
    type Settings = ();
    type Error = bevy_ecs::error::BevyError;

    // Read and not mapped, since an asset source need not be a file.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<Spool> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(Spool(Table::from_bytes(bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["spool"]
    }
}
