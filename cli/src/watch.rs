//! Notices when a project's files change.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use yarnspool_compiler::Project;

use crate::failure::{Failure, Outcome};
use crate::source::has_extension;

/// An editor's save is often several events, which must all be over before the files are read.
const QUIET: Duration = Duration::from_millis(50);

/// Watches folders and not files, since editors save by renaming and new scripts count too.
pub struct Changes {
    inputs: Vec<PathBuf>,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// Those that are watched with everything inside them.
    trees: Vec<PathBuf>,
    files: BTreeSet<PathBuf>,
}

impl Changes {
    pub fn watch(inputs: &[PathBuf]) -> Outcome<Self> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender).map_err(Failure::input)?;
        let mut trees = Vec::new();
        for input in inputs.iter().filter(|it| it.is_dir() || has_extension(it, "yarnproject")) {
            let tree = if input.is_dir() { input.canonicalize()? } else { folder_of(&real(input)) };
            watcher.watch(&tree, RecursiveMode::Recursive).map_err(Failure::input)?;
            trees.push(tree);
        }
        let files = BTreeSet::new();
        let mut changes = Self { inputs: inputs.into(), watcher, events, trees, files };
        changes.follow_project();
        Ok(changes)
    }

    /// Blocks until something that the table depends on has changed.
    pub fn wait(&mut self) {
        while self.events.recv().is_ok_and(|event| !self.matters(&event)) {}
        loop {
            let mut events = std::iter::from_fn(|| self.events.recv_timeout(QUIET).ok());
            if !events.any(|event| self.matters(&event)) {
                break;
            }
        }
        self.follow_project();
    }

    /// The project may name sheets and scripts anywhere, and which ones changes as it is edited.
    fn follow_project(&mut self) {
        let project = Project::load(&self.inputs);
        let named = self.inputs.iter().chain(project.as_ref().map_or(&[][..], Project::files));
        // A link can be pointed elsewhere, and its target can be edited.
        let paths = named.flat_map(|path| [Some(real(path)), path.canonicalize().ok()]);
        self.files.extend(paths.flatten());
        let folders: BTreeSet<_> = self.files.iter().map(|file| folder_of(file)).collect();
        for folder in folders.iter().filter(|it| !self.trees.iter().any(|t| it.starts_with(t))) {
            // It need not exist. If the build needs it, the build says so.
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
    }

    fn matters(&self, event: &notify::Result<Event>) -> bool {
        // After an error or an overflow, events may have been missed.
        let Ok(event) = event else { return true };
        let matters = |path: &PathBuf| {
            let holds_a_file = self.files.range(path.clone()..).next();
            holds_a_file.is_some_and(|file| file.starts_with(path))
                || has_extension(path, "yarn")
                || path.is_dir()
        };
        event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
    }
}

/// The path that events give for a file, which need not exist.
fn real(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    match (folder_of(&path).canonicalize(), path.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => path,
    }
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).into()
}
