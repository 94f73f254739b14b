//! Providers, the runner and many languages, each against the plainer thing beneath it.
//!
//! Except for the languages, these targets only guard against getting slower.

use std::hint::black_box;
use std::time::Duration;

use yarnspool_runtime::present::{
    CaptionPresenter, LinePresenter, OptionsPresenter, Presenter, Runner, Stage,
};
use yarnspool_runtime::{
    Asset, AssetCache, AssetKind, AssetProvider, AssetQuery, Attribute, Command, Contents,
    Dialogue, LanguageFolderProvider, LanguageFolders, Locale, LocalizedLine, StringTable, Table,
    TagAssetProvider,
};

use super::play::{play, read};
use super::table::{against_floor, first_line};
use crate::Bench;
use crate::bench::{Target, Work};
use crate::game::Game;

const LINES: usize = 10_000;

/// Besides English.
const LOCALES: [&str; 11] = ["da", "de", "el", "et", "fi", "hu", "nb", "nl", "sv", "tr", "ur"];

pub fn run(bench: &mut Bench) {
    let game = Game::new(LINES);
    let table = game.table();
    assets(bench, &table);
    runner(bench, &table);
    providers(bench, &table);
    languages(bench, &game);
}

fn assets(bench: &mut Bench, table: &Table) {
    let cache = AssetCache::new(|file: &str, _| Ok(Asset::from_bytes(file, vec![0; 16])));
    let providers: [(_, &mut dyn AssetProvider); 2] = [
        ("A loaded clip by its tag, by ID", &mut TagAssetProvider::new(cache.clone())),
        (
            "A loaded clip in a language's folder, by ID",
            &mut LanguageFolderProvider::new(cache.clone(), LanguageFolders::ByLocale),
        ),
    ];
    let english = Locale::parse("en").unwrap();
    let query = AssetQuery::new(AssetKind::SOUND, &english);
    let voiced = table.lines().filter(|line| line.metadata("audio").is_some());
    for (label, provider) in providers {
        provider.prepare(&mut voiced.clone(), query);
        while cache.is_busy() {
            std::thread::yield_now();
        }
        let mut clip = |id: &str| provider.asset(table.line(id).unwrap(), query).ready().unwrap();
        let paths = voiced.clone().map(|it| (it.id().to_owned(), clip(it.id()).path().to_owned()));
        let paths = paths.collect();
        against_floor(bench, label, 20.0, &paths, |id, out| out.push_str(clip(id).path()));
    }
}

/// Reads each line as the plain loop does.
struct Reader;

impl Presenter for Reader {
    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        read(line);
    }
}

fn runner(bench: &mut Bench, table: &Table) {
    let [mut bare, mut typing] = [(); 2].map(|()| {
        let mut runner = Runner::new(Dialogue::new(table.clone()));
        runner.add_presenter(Reader);
        runner.add_presenter(OptionsPresenter);
        runner.add_command("pan", |command: Command<'_>| _ = black_box(command.argument(0)));
        runner
    });
    typing.add_presenter(LinePresenter::default());
    typing.add_presenter(CaptionPresenter::default());

    for (label, most, runner) in [
        ("Play through a runner, per event", 3.0, &mut bare),
        ("The same with the typewriter and captions, per event", 8.0, &mut typing),
    ] {
        let mut dialogue = Dialogue::new(table.clone());
        let events = play(&mut dialogue);
        let ours = Work::new("ours", events, || play_runner(runner));
        let beneath = Work::new("our dialogue", events, || _ = play(&mut dialogue));
        bench.compare(label, Target::AtMost(most), ours, beneath);
    }
}

/// Takes the route that [`play`] takes.
fn play_runner(runner: &mut Runner) {
    runner.start("Start").unwrap();
    while runner.is_running() {
        runner.update(Duration::from_millis(16)).unwrap();
        runner.next_line();
        if let Some(options) = runner.options() {
            options.iter().for_each(|option| read(option.line));
            runner.choose(0).unwrap();
        }
    }
    assert!(runner.take_problems().next().is_none());
}

fn providers(bench: &mut Bench, table: &Table) {
    let [mut provided, mut processed] = [(); 2].map(|()| Dialogue::new(table.clone()));
    let mut strings = StringTable::new(Locale::parse("en").unwrap());
    strings.extend(table.lines().map(|line| (line.id(), line.raw_text())));
    provided.localizer_mut().set_provider(strings);
    let bold = |_: Attribute<'_>, text: &mut Contents<'_>| text.wrap_invisible("<b>", "</b>");
    processed.localizer_mut().add_processor("b", bold).unwrap();

    for (label, most, ours) in [
        ("Play from a string table, per event", 5.0, provided),
        ("Play with a processor for `[b]`, per event", 3.0, processed),
    ] {
        compare_play(bench, label, most, ours, ("our built-in text", Dialogue::new(table.clone())));
    }
}

fn languages(bench: &mut Bench, english: &Game) {
    let translated = Game::translated(LINES, &LOCALES);
    let (twelve, one) = (translated.compile(), english.compile());
    let [ours, other] = [("ours", &twelve), ("our one language", &one)]
        .map(|(name, path)| Work::new(name, 1, || first_line(path)));
    bench.compare("Open and show the first line, 12 languages", Target::AtMost(1.25), ours, other);

    let [mut ours, other] = [twelve, one].map(|path| Dialogue::new(Table::open(path).unwrap()));
    assert_eq!(ours.table().locales().len(), 12);
    ours.set_locale(Locale::parse("sv").unwrap()).unwrap();
    let label = "Play a translation among 12 languages, per event";
    compare_play(bench, label, 1.25, ours, ("our one language", other));
}

fn compare_play(
    bench: &mut Bench,
    label: &str,
    most: f64,
    mut ours: Dialogue,
    (name, mut other): (&str, Dialogue),
) {
    let events = play(&mut ours);
    assert_eq!(events, play(&mut other));
    let ours = Work::new("ours", events, || _ = play(&mut ours));
    let other = Work::new(name, events, || _ = play(&mut other));
    bench.compare(label, Target::AtMost(most), ours, other);
}
