//! Where the clips go.

#[cfg_attr(feature = "rodio", path = "speakers/aloud.rs")]
#[cfg_attr(not(feature = "rodio"), path = "speakers/silent.rs")]
mod output;

pub use self::output::Speakers;
