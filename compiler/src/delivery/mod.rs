//! Line delivery: whether each line is read, captioned or spoken, its caption's wording, and that
//! caption's timing in each language.
//!
//! A [`Project`](crate::Project) loads its [`DeliveryTable`] and compiles it with the scripts. With
//! the `delivery` feature, a `Workspace` also makes, imports and clones tables.

mod header;
#[cfg(feature = "delivery")]
mod interchange;
mod json;
mod link;
mod owner;
mod read_rows;
mod registry;
mod row;
mod settings;
mod sound;
mod table;

#[cfg(feature = "delivery")]
pub use self::interchange::*;
pub(crate) use self::link::{Linked, LinkedText};
pub(crate) use self::owner::Owner;
pub use self::registry::{Asset, AssetRegistry, FolderRegistry};
pub use self::row::{Override, Row, TextRole};
pub(crate) use self::sound::is_sound;
pub use self::table::DeliveryTable;
