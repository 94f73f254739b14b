//! Tests a story by playing it.

mod plan;

pub use self::plan::TestPlan;
