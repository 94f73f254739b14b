//! What is on the screen, read from the presenters.

use yarnspool_runtime::present::{CaptionPresenter, LinePresenter, Runner, VoiceOverPresenter};

use crate::picture::PicturePresenter;
use crate::speakers::Speakers;

/// The picture, the clip's name, the line, the caption and the options. Any may be empty.
pub fn parts(runner: &Runner) -> [String; 5] {
    [picture, clip, line, caption, options].map(|part| part(runner).unwrap_or_default())
}

pub fn is_typing(runner: &Runner) -> bool {
    runner.presenter().is_some_and(LinePresenter::is_typing)
}

fn picture(runner: &Runner) -> Option<String> {
    Some(runner.presenter::<PicturePresenter>()?.picture()?.trim_end().to_owned())
}

fn clip(runner: &Runner) -> Option<String> {
    let voice = runner.presenter::<VoiceOverPresenter<Speakers>>()?;
    Some(format!("♪ {}", voice.output.clip()?.path()))
}

fn line(runner: &Runner) -> Option<String> {
    let presenter = runner.presenter::<LinePresenter>()?;
    let speaker = presenter.line()?.character().map(|name| format!("{name}: "));
    Some(speaker.unwrap_or_default() + presenter.typed())
}

fn caption(runner: &Runner) -> Option<String> {
    Some(format!("[ {} ]", runner.presenter::<CaptionPresenter>()?.caption()?.text()))
}

fn options(runner: &Runner) -> Option<String> {
    let rows = runner.options()?.iter().map(|it| format!("{}. {}", it.index + 1, it.line.text()));
    Some(rows.collect::<Vec<_>>().join("\n"))
}
