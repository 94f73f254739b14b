//! A voiced game for the terminal. See the README beside this crate.

mod assets;
mod picture;
mod radio;
mod scene;
mod speakers;
mod terminal;
mod unattended;

use std::env;
use std::process::ExitCode;

use yarnspool_runtime::present::{
    CaptionPresenter, LinePresenter, OptionsPresenter, Runner, VoiceOverPresenter,
};
use yarnspool_runtime::{AssetCache, Dialogue, FileLoader, Locale, include_table};

use self::assets::GameAssets;
use self::picture::PicturePresenter;
use self::radio::Radio;
use self::speakers::Speakers;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: voiced [--unattended] [TEXT_LOCALE [VOICE_LOCALE]]";

fn main() -> ExitCode {
    let Err(error) = play() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn play() -> Result<()> {
    let mut arguments = env::args().skip(1).peekable();
    let is_unattended = arguments.next_if_eq("--unattended").is_some();
    let mut locales = arguments.map(|code| Locale::parse(&code).map_err(|_| USAGE));
    let (text, voice) = (locales.next().transpose()?, locales.next().transpose()?);
    if locales.next().is_some() {
        return Err(USAGE.into());
    }

    let cache = AssetCache::new(FileLoader::new(concat!(env!("CARGO_MANIFEST_DIR"), "/assets")));
    let mut runner = Runner::new(Dialogue::new(include_table!("Fog")?));
    runner.set_line_provider(Radio)?;
    runner.set_asset_provider(GameAssets::new(cache.clone()));
    runner.add_presenter(PicturePresenter::default());
    runner.add_presenter(LinePresenter::default().with_speed(30.0));
    runner.add_presenter(CaptionPresenter::default());
    runner.add_presenter(VoiceOverPresenter::new(Speakers::open()?));
    runner.add_presenter(OptionsPresenter);
    runner.set_report_untranslated(true);
    runner.set_voice_locale(voice);
    if let Some(text) = text {
        runner.set_locale(text)?;
    }

    runner.start("Start")?;
    if is_unattended {
        unattended::play(&mut runner, &cache)?;
    } else {
        terminal::play(&mut runner)?;
    }
    runner.take_problems().for_each(|problem| eprintln!("warning: {problem}"));
    Ok(())
}
