//! Stand-ins for a game's screen, speakers and disk.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use yarnspool_compiler::{Project, compile_text};
use yarnspool_runtime::present::{
    AudioError, AudioOutput, LinePresenter, Pace, Presenter, Progress, Runner, Stage,
};
use yarnspool_runtime::*;

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

pub fn locale(code: &str) -> Locale {
    Locale::parse(code).unwrap()
}

/// `body` is that of `Start`, whose first line is line 3.
pub fn script(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

pub fn table(body: &str) -> Table {
    compile_text(&script(body)).unwrap()
}

/// `settings` are more keys of the project file.
pub fn project(body: &str, settings: &str, files: &[(&str, &str)]) -> Table {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Game.yarnproject");
    let keys = r#""projectFileVersion": 4, "sourceFiles": ["*.yarn"], "baseLanguage": "en""#;
    fs::write(&path, format!("{{{keys}, {settings}}}")).unwrap();
    for (name, text) in files.iter().copied().chain([("Script.yarn", &*script(body))]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    Project::load(&[path]).unwrap().compile().unwrap().to_table()
}

pub fn translated(body: &str, locale: &str, rows: &str) -> Table {
    let settings = format!(r#""localisation": {{"{locale}": {{"strings": "sheet.csv"}}}}"#);
    project(body, &settings, &[("sheet.csv", &format!("id,text\n{rows}\n"))])
}

pub fn started(table: Table) -> Runner {
    let mut runner = Runner::new(Dialogue::new(table));
    runner.start("Start").unwrap();
    runner
}

pub fn tick(runner: &mut Runner, milliseconds: u64) {
    runner.update(ms(milliseconds)).unwrap();
}

pub fn skip(runner: &mut Runner) {
    runner.next_line();
    tick(runner, 0);
}

pub fn text(runner: &Runner) -> &str {
    runner.line().map_or("", |line| line.text())
}

pub fn typed(runner: &Runner) -> &str {
    runner.presenter::<LinePresenter>().unwrap().typed()
}

pub fn problems(runner: &mut Runner) -> Vec<String> {
    runner.take_problems().map(|problem| problem.to_string()).collect()
}

/// For what another thread does. The limit only turns a hang into a failure.
#[track_caller]
pub fn eventually(mut is_true: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_true() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(ms(1));
    }
}

#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    pub fn add(&self, entry: impl Into<String>) {
        self.0.lock().unwrap().push(entry.into());
    }

    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// Logs all that it is told, and holds each line until the next is asked for.
pub struct Spy {
    pub log: Log,
    pub handles_options: bool,
}

impl Spy {
    pub fn join(runner: &mut Runner, handles_options: bool) -> Log {
        let log = Log::default();
        runner.add_presenter(Self { log: log.clone(), handles_options });
        log
    }
}

impl Presenter for Spy {
    fn dialogue_started(&mut self, _: &mut Stage<'_>) {
        self.log.add("started");
    }

    fn dialogue_ended(&mut self, _: &mut Stage<'_>) {
        self.log.add("ended");
    }

    fn prepare(&mut self, node: Node<'_>, _: &mut Stage<'_>) {
        self.log.add(format!("prepare {} {}", node.name(), node.lines().count()));
    }

    fn line_started(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        self.log.add(line.text());
    }

    fn line_changed(&mut self, line: LocalizedLine<'_>, _: &mut Stage<'_>) {
        self.log.add(format!("now {}", line.text()));
    }

    fn update_line(&mut self, _: LocalizedLine<'_>, stage: &mut Stage<'_>) -> Progress {
        Progress::finished_if(stage.pace() == Pace::NextLine)
    }

    fn line_ended(&mut self, _: &mut Stage<'_>) {
        self.log.add("line over");
    }

    fn handles_options(&self) -> bool {
        self.handles_options
    }

    fn show_options(&mut self, options: Options<'_>, _: &mut Stage<'_>) {
        self.log.add(options.iter().map(|it| it.line.text()).collect::<Vec<_>>().join("|"));
    }

    fn options_ended(&mut self, _: &mut Stage<'_>) {
        self.log.add("options over");
    }
}

/// A cache over files of 100 bytes, and a log of each that it loads.
pub fn disk(files: &[&str]) -> (AssetCache, Log) {
    let (files, log) = (files.join("\n"), Log::default());
    let loads = log.clone();
    let cache = AssetCache::new(move |file: &str, _| {
        files.lines().find(|it| *it == file).ok_or(io::ErrorKind::NotFound)?;
        loads.add(file);
        Ok(Asset::from_bytes(file, vec![0; 100]))
    });
    (cache, log)
}

/// Has the sound that a line names ready at once, so that timings are exact.
pub struct InstantSounds;

impl AssetProvider for InstantSounds {
    fn asset(&mut self, line: Line<'_>, query: AssetQuery<'_>) -> AssetStatus {
        let name = line.asset_name(AUDIO_TAG, query.kind);
        name.map_or(AssetStatus::None, |it| AssetStatus::Ready(Asset::from_bytes(it, vec![0; 100])))
    }

    fn prepare(&mut self, _: &mut dyn Iterator<Item = Line<'_>>, _: AssetQuery<'_>) {}
}

/// Plays a clip for a millisecond a byte.
#[derive(Default)]
pub struct Speakers {
    pub log: Log,
    pub left: Duration,
}

impl AudioOutput for Speakers {
    fn play(&mut self, clip: &Asset) -> Result<(), AudioError> {
        if clip.path().contains("Garbled") {
            return Err("unknown codec".into());
        }
        self.log.add(format!("play {}", clip.path()));
        self.left = ms(clip.size() as u64);
        Ok(())
    }

    fn is_playing(&mut self, elapsed: Duration) -> bool {
        self.left = self.left.saturating_sub(elapsed);
        !self.left.is_zero()
    }

    fn set_gain(&mut self, gain: f32) {
        self.log.add(format!("gain {gain:.1}"));
    }

    fn stop(&mut self) {
        self.log.add("stop");
    }
}

pub fn voiced(runner: &mut Runner, settings: present::VoiceSettings) -> Log {
    let speakers = Speakers::default();
    let log = speakers.log.clone();
    runner.add_presenter(present::VoiceOverPresenter::with_settings(speakers, settings));
    log
}

/// What the provider comes to for a line: a path, an error or `none`.
pub fn fetch(provider: &mut dyn AssetProvider, line: Line<'_>, query: AssetQuery<'_>) -> String {
    eventually(|| !provider.asset(line, query).is_loading());
    match provider.asset(line, query) {
        AssetStatus::Ready(asset) => asset.path().to_owned(),
        AssetStatus::Failed(error) => error.to_string(),
        _ => "none".to_owned(),
    }
}

pub fn fetch_all(
    provider: &mut dyn AssetProvider,
    table: &Table,
    query: AssetQuery<'_>,
) -> Vec<String> {
    table.lines().map(|line| fetch(provider, line, query)).collect()
}
