//! Tests a story by playing it.

mod explore;
mod plan;
mod save_file;

pub use self::explore::{Exploration, Explorer, Route, Trouble, TroubleKind};
pub use self::plan::{PlanRecorder, TestPlan};
pub use self::save_file::{read_save, write_save};
