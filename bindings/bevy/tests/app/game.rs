//! An app that writes down what its observers see.

use std::time::{Duration, Instant};
use std::{fs, mem, thread};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use tempfile::TempDir;
use yarnspool_bevy::runtime::Table;
use yarnspool_bevy::*;

pub const FRAME: Duration = Duration::from_millis(10);
pub const NOTHING: [&str; 0] = [];

/// `body` is that of `Start`, whose first line is line 3.
pub fn table(body: &str) -> Table {
    yarnspool_compiler::compile_text(&format!("title: Start\n---\n{body}\n===\n")).unwrap()
}

#[derive(Resource, Default)]
pub struct Seen(pub Vec<String>);

pub struct Game {
    pub app: App,
    pub entity: Entity,
    assets: TempDir,
}

impl Game {
    pub fn new(body: &str) -> Self {
        Self::with_files(&[("Game.spool", table(body).as_bytes())])
    }

    pub fn with_files(files: &[(&str, &[u8])]) -> Self {
        let assets = TempDir::new().unwrap();
        for (name, bytes) in files {
            let path = assets.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let asset_plugin = AssetPlugin {
            file_path: assets.path().to_str().unwrap().to_owned(),
            watch_for_changes_override: Some(true),
            ..AssetPlugin::default()
        };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, asset_plugin, DialoguePlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
            .init_resource::<Seen>();
        let entity = app.world_mut().spawn_empty().id();
        let mut game = Self { app, entity, assets };
        game.note(|_: &DialogueStarted| "started".into());
        game.note(|_: &DialogueEnded| "ended".into());
        game.note(|it: &LineStarted| it.line().text().into());
        game.note(|it: &LineChanged| format!("now {}", it.line().text()));
        game.note(|_: &LineEnded| "/line".into());
        game.note(|it: &OptionsOffered| {
            let options = it.options().iter();
            let options = options.map(|it| match it.is_available {
                true => format!("[{}]", it.line.text()),
                false => format!("({})", it.line.text()),
            });
            options.collect()
        });
        game.note(|_: &OptionsEnded| "/options".into());
        game.note(|it: &DialogueProblem| {
            format!("line {}: {}", it.problem.position().1, it.problem.kind)
        });
        game.note(|it: &DialogueFailed| format!("failed: {}", it.error));
        game.note(|it: &DialogueReloaded| match &it.outcome.as_ref().unwrap().lost {
            Some(place) => format!("reloaded: {place}"),
            None => "reloaded".into(),
        });
        game
    }

    fn note<E: EntityEvent>(&mut self, describe: fn(&E) -> String) {
        let observer = move |event: On<E>, mut seen: ResMut<Seen>| seen.0.push(describe(&event));
        self.app.world_mut().entity_mut(self.entity).observe(observer);
    }

    pub fn server(&self) -> AssetServer {
        self.app.world().resource::<AssetServer>().clone()
    }

    pub fn player(&self) -> DialoguePlayer {
        DialoguePlayer::new(self.server().load("Game.spool"))
    }

    pub fn insert(&mut self, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(self.entity).insert(bundle);
    }

    /// Gives the events of the first frame that has any.
    #[track_caller]
    pub fn start(&mut self) -> Vec<String> {
        self.insert(self.player().starting_at("Start"));
        self.next_events()
    }

    /// Has `set_up` run before the dialogue's first update.
    pub fn on_runner(&mut self, set_up: fn(&mut DialogueRunner, &AssetServer)) {
        self.app.add_observer(
            move |add: On<Add, DialogueRunner>,
                  mut runners: Query<&mut DialogueRunner>,
                  server: Res<AssetServer>| {
                set_up(&mut runners.get_mut(add.entity).unwrap(), &server);
            },
        );
    }

    pub fn runner(&mut self) -> Mut<'_, DialogueRunner> {
        self.app.world_mut().get_mut(self.entity).unwrap()
    }

    pub fn frame(&mut self) -> Vec<String> {
        self.frames(1)
    }

    pub fn frames(&mut self, count: usize) -> Vec<String> {
        (0..count).for_each(|_| self.app.update());
        self.seen()
    }

    pub fn next_line(&mut self) -> Vec<String> {
        self.runner().next_line();
        self.frame()
    }

    pub fn seen(&mut self) -> Vec<String> {
        mem::take(&mut self.app.world_mut().resource_mut::<Seen>().0)
    }

    #[track_caller]
    pub fn next_events(&mut self) -> Vec<String> {
        self.until(|world| !world.resource::<Seen>().0.is_empty());
        self.seen()
    }

    /// For what other threads do. The limit only turns a hang into a failure.
    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut World) -> bool) {
        let start = Instant::now();
        while !is_done(self.app.world_mut()) {
            assert!(start.elapsed() < Duration::from_secs(60), "only saw {:?}", self.seen());
            thread::sleep(Duration::from_millis(1));
            self.app.update();
        }
    }

    /// Replaces the table as the compiler does, by renaming another over it.
    pub fn replace(&self, bytes: &[u8]) {
        let file = tempfile::NamedTempFile::new_in(self.assets.path()).unwrap();
        fs::write(&file, bytes).unwrap();
        file.persist(self.assets.path().join("Game.spool")).unwrap();
    }
}
