//! Line delivery tables and their interchange.

mod sound;

pub(crate) use self::sound::is_sound;
