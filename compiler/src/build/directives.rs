//! What a build script tells Cargo: the warnings, and when to run again.
//!
//! Cargo can watch a file, or a folder with all that is inside it. Only a folder shows that a file
//! was added, so those are watched wherever one could be. The exception is a folder that holds the
//! package or its build output, which changes with every build.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::{env, fmt};

use crate::{Diagnostics, Project, Severity, printable};

/// The lines that a build script must print, as its [`Display`](fmt::Display) form.
#[derive(Clone, Debug)]
#[must_use = "Cargo knows nothing until these are printed"]
pub struct Directives {
    watched: BTreeSet<PathBuf>,
    warnings: Vec<String>,
}

impl Directives {
    pub(super) fn new(input: &Path, project: &Project, found: &Diagnostics, out: &Path) -> Self {
        let warnings = found.iter().filter(|it| it.severity() == Severity::Warning);
        let mut warnings: Vec<_> = warnings
            .map(|it| it.help().map_or_else(|| it.to_string(), |help| format!("{it}. {help}")))
            .collect();

        let package = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let busy: Vec<_> =
            package.iter().chain([&out.into()]).filter_map(|it| it.canonicalize().ok()).collect();
        let is_busy = |folder: &Path| {
            folder.canonicalize().is_ok_and(|folder| busy.iter().any(|it| it.starts_with(&folder)))
        };

        let files: Vec<_> = project.files().iter().map(|it| absolute(it)).collect();
        let mut watched = BTreeSet::new();
        for folder in open_folders(input, project) {
            if !is_busy(&folder) {
                watched.insert(folder);
                continue;
            }
            let parents: BTreeSet<_> = files.iter().filter_map(|it| it.parent()).collect();
            let quiet = parents.into_iter().filter(|it| it.starts_with(&folder));
            let quiet = quiet.filter_map(|it| it.ancestors().take_while(|it| !is_busy(it)).last());
            watched.extend(quiet.map(PathBuf::from));
            warnings.push(format!(
                "A file added directly to {}, or to a folder there that has no scripts yet, will not \
                 start a rebuild. Keep the story in a folder of its own, and name that in the build \
                 script or in `sourceFiles`.",
                folder.display()
            ));
        }
        // Cargo takes a missing file for one that has always just changed.
        watched.extend(files.iter().map(|file| {
            let present = file.ancestors().find(|it| it.exists());
            present.filter(|it| it == file || !is_busy(it)).unwrap_or(file).to_owned()
        }));

        let watched: BTreeSet<_> = watched.iter().map(|it| nameable(it).to_owned()).collect();
        let is_covered = |path: &Path| {
            // What comes after a `..` is not inside what comes before it.
            let mut inside = path.ancestors().take_while(|it| it.file_name().is_some());
            inside.any(|it| it.parent().is_some_and(|parent| watched.contains(parent)))
        };
        Self { watched: watched.iter().filter(|it| !is_covered(it)).cloned().collect(), warnings }
    }
}

impl fmt::Display for Directives {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Relative paths keep a build fresh when the package is moved with its target folder.
        let package = env::current_dir().unwrap_or_default();
        for path in &self.watched {
            let relative = path.strip_prefix(&package).map(|it| Path::new(".").join(it));
            writeln!(
                out,
                "cargo::rerun-if-changed={}",
                relative.as_ref().unwrap_or(path).display()
            )?;
        }
        self.warnings.iter().try_for_each(|it| writeln!(out, "cargo::warning={}", printable(it)))
    }
}

/// The folders where a new file could become part of the project.
fn open_folders(input: &Path, project: &Project) -> BTreeSet<PathBuf> {
    if project.file.is_none() {
        return input.is_dir().then(|| absolute(input)).into_iter().collect();
    }
    let config = &project.config;
    let patterns = config.source_files.iter().chain(config.definitions.iter().map(|it| &it.0));
    patterns.filter_map(|it| it.open_folder(project.folder())).map(|it| absolute(&it)).collect()
}

fn absolute(path: &Path) -> PathBuf {
    path::absolute(path).as_deref().unwrap_or(path).components().collect()
}

/// `path`, or the nearest folder around it that a line of Cargo's can hold. Those are UTF-8, have
/// no escapes, and are trimmed.
fn nameable(path: &Path) -> &Path {
    let fits = |text: &str| !text.contains(['\n', '\r']) && text.trim_end() == text;
    path.ancestors().find(|it| it.to_str().is_some_and(fits)).unwrap_or(Path::new("."))
}
