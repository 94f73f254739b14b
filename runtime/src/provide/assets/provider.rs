//! The seam between a line and its assets.

use super::{AssetKind, AssetStatus};
use crate::{Fallback, Line, Locale};

/// What is wanted of a line, and in which language.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct AssetQuery<'a> {
    /// An asset of any other kind is no answer.
    pub kind: AssetKind,
    /// The voice locale, which need not be that of the text.
    pub locale: &'a Locale,
    /// What to try when that locale has no such asset.
    pub fallback: &'a Fallback,
}

impl<'a> AssetQuery<'a> {
    /// Asks for `kind` in `locale`, with the default fallback.
    pub fn new(kind: AssetKind, locale: &'a Locale) -> Self {
        Self { kind, locale, fallback: &Fallback::BaseLanguage }
    }
}

/// Finds the assets of lines. Both methods are called on the game's thread, so neither may wait;
/// an [`AssetCache`](crate::AssetCache) does the loading for a provider that only picks paths.
pub trait AssetProvider: Send + Sync {
    /// The line's asset, whether or not it was prepared.
    fn asset(&mut self, line: Line<'_>, query: AssetQuery<'_>) -> AssetStatus;

    /// Starts to load the assets of `lines`, which are the next that may be asked for, in order.
    fn prepare(&mut self, lines: &mut dyn Iterator<Item = Line<'_>>, query: AssetQuery<'_>);
}
