//! Makes, exports, imports and clones delivery tables.

mod build;
mod clone;
mod created;
mod document;
mod edit;
mod error;
mod import;
mod init;
mod paths;
mod save;
mod workspace;
mod write;

pub use self::created::CreatedTable;
pub use self::document::Document;
pub use self::error::DeliveryError;
pub use self::import::{Changes, ImportMode};
pub use self::workspace::Workspace;
