//! Options for a game that draws them itself.

use super::Presenter;

/// Holds options on offer until the game calls [`Runner::choose`](super::Runner::choose). The game
/// reads them from [`Runner::options`](super::Runner::options).
#[derive(Clone, Copy, Debug, Default)]
pub struct OptionsPresenter;

impl Presenter for OptionsPresenter {
    fn handles_options(&self) -> bool {
        true
    }
}
