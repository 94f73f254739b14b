//! Gets a game each line in the player's language, and its assets.

mod assets;
mod delivered;
mod languages;
mod line_provider;
mod locale;
mod localized;
mod localizer;
pub(crate) mod stale;
mod string_table;

pub use self::assets::*;
pub use self::delivered::LocalizedDelivery;
pub use self::languages::Fallback;
pub use self::line_provider::{BuiltInLineProvider, LineError, LineProvider, LineRequest};
pub use self::locale::{InvalidLocale, Locale};
pub(crate) use self::localized::LineBuffer;
pub use self::localized::{LocalizedLine, OwnedLine};
pub use self::localizer::Localizer;
pub use self::string_table::*;
