//! A presenter: the picture that a line's `#picture:` tag names.

use yarnspool_runtime::present::{Pace, Presenter, Progress, Stage};
use yarnspool_runtime::{Asset, AssetStatus, LocalizedLine, Node};

use crate::assets::SKETCH;

/// A picture stays up until a line names another.
#[derive(Default)]
pub struct PicturePresenter {
    picture: Option<Asset>,
}

impl PicturePresenter {
    pub fn picture(&self) -> Option<&str> {
        str::from_utf8(self.picture.as_ref()?.bytes()?).ok()
    }
}

impl Presenter for PicturePresenter {
    fn prepare(&mut self, node: Node<'_>, stage: &mut Stage<'_>) {
        stage.prepare_assets(node, SKETCH);
    }

    fn update_line(&mut self, line: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        match stage.asset(line.line(), SKETCH) {
            AssetStatus::Ready(picture) => self.picture = Some(picture),
            AssetStatus::Loading if stage.pace() != Pace::NextLine => return Progress::Busy,
            // The stage has reported any failure.
            _ => {}
        }
        Progress::Finished
    }

    fn dialogue_ended(&mut self, _: &mut Stage<'_>) {
        self.picture = None;
    }
}
