//! Saving a dialogue at any event, and restoring it into the same table or a patched one.

mod anchor;
mod capture;
mod restore;
mod snapshot;
mod unity;

pub use self::restore::{IfLost, LostPlace, RestoreError, Restored, Retyped};
pub use self::snapshot::Snapshot;
pub use self::unity::{InvalidUnityVariables, UnityImport, UnityVariables};
