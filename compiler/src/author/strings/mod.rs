//! What `spool strings` does.

mod export;
#[cfg(feature = "xlsx")]
mod export_workbook;
mod import;
mod merge;
mod pseudo;
mod status;
mod update;

pub use self::export::{export_pseudo_table, export_table};
#[cfg(feature = "xlsx")]
pub use self::export_workbook::export_workbook;
pub use self::import::{Imported, import_translations};
pub use self::merge::{Change, ChangeKind};
pub use self::status::{SheetStatus, sheet_status};
pub use self::update::{SheetUpdate, update_sheets};
