//! Finds and reads a project's files.

mod config;
mod encoding;
mod files;
mod globs;
pub(crate) mod json;
mod sheets;
mod write;
mod ysls;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

pub(crate) use self::config::Config;
pub(crate) use self::encoding::Encoding;
pub use self::files::FileError;
pub(crate) use self::files::{Loaded, display_name, has_extension};
pub(crate) use self::sheets::{SheetFile, SheetFormat};
#[cfg(any(feature = "delivery", feature = "ysc"))]
pub(crate) use self::write::create_file;
pub(crate) use self::write::{replace_file, replace_output};
use crate::check::Definitions;
use crate::delivery::Owner;
use crate::parallel;
use crate::report::{Code, Finding};
use crate::source::{FileId, Sources};

/// Why a project could not be loaded. Mistakes inside its files are diagnostics instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProjectError {
    /// A file or folder could not be read.
    #[error(transparent)]
    File(#[from] FileError),
    /// A `.yarnproject` was given along with something else.
    #[error("{} is a project, so it must be the only input", .0.display())]
    NotAlone(PathBuf),
    /// The inputs hold no script.
    #[error("there are no `.yarn` files in {0}")]
    NoScripts(String),
}

/// Scripts and their settings, read into memory.
///
/// ```no_run
/// use yarnspool_compiler::Project;
///
/// let compiled = Project::load(&["dialogue/Game.yarnproject"])?.compile()?;
/// eprint!("{}", compiled.diagnostics());
/// compiled.write("game.spool")?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Project {
    pub(crate) sources: Arc<Sources>,
    pub(crate) scripts: Vec<FileId>,
    /// The translation sheets that the project names, in the order of its locales.
    pub(crate) sheets: Vec<SheetFile>,
    pub(crate) delivery: Owner,
    pub(crate) config: Config,
    pub(crate) definitions: Option<Definitions>,
    /// What was found wrong while loading.
    pub(crate) findings: Vec<Finding>,
    /// The `.yarnproject`, if there is one.
    pub(crate) file: Option<(PathBuf, FileId)>,
    /// Every file that was read, or would have been if it were there.
    pub(crate) paths: Vec<PathBuf>,
    other_asset_root: Option<PathBuf>,
}

impl Project {
    /// Loads one `.yarnproject`, or any number of scripts and folders of scripts.
    ///
    /// # Errors
    /// If something cannot be read, or there are no scripts.
    pub fn load(inputs: &[impl AsRef<Path>]) -> Result<Self, ProjectError> {
        let inputs: Vec<&Path> = inputs.iter().map(AsRef::as_ref).collect();
        let mut loader = Loader::default();
        match (inputs.iter().find(|path| files::has_extension(path, "yarnproject")), inputs.len()) {
            (Some(project), 1) => loader.project(project)?,
            (Some(project), _) => return Err(ProjectError::NotAlone(project.into())),
            (None, _) => loader.loose_scripts(&inputs)?,
        }
        if loader.scripts.is_empty() && !loader.findings.iter().any(Finding::is_error) {
            let names: Vec<_> = inputs.iter().map(|path| path.display().to_string()).collect();
            return Err(ProjectError::NoScripts(names.join(", ")));
        }
        Ok(loader.finish())
    }

    /// A project of scripts that are already in memory, each with a name for diagnostics to use.
    /// Its base language is English.
    pub fn from_scripts(
        scripts: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>,
    ) -> Self {
        let mut loader = Loader::default();
        for (name, text) in scripts {
            loader.add_script(Loaded::decode(name.into(), text.into().as_bytes()));
        }
        loader.finish()
    }

    /// Every file that the table depends on, whether or not it exists.
    pub fn files(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Whether `path` leads to one of those files, so that writing there would destroy it.
    pub fn has_file(&self, path: &Path) -> bool {
        let Ok(real) = path.canonicalize() else { return false };
        // Resolving every script's path would slow each rebuild, and only a link can have another name.
        let could_be = |it: &&PathBuf| {
            it.file_name().zip(real.file_name()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
                || it.is_symlink()
        };
        self.paths.iter().filter(could_be).any(|it| it.canonicalize().is_ok_and(|it| it == real))
    }

    /// The folder that the project's paths start from. Empty for loose scripts.
    pub fn folder(&self) -> &Path {
        self.file.as_ref().and_then(|(path, _)| path.parent()).unwrap_or(Path::new(""))
    }

    /// The folder that `#audio:` paths start from, if the project names one.
    pub fn asset_root(&self) -> Option<PathBuf> {
        let own = || self.config.asset_root.as_ref().map(|root| self.folder().join(root));
        self.other_asset_root.clone().or_else(own)
    }

    /// Looks for assets in `root` from now on, whatever the project's file says.
    pub fn set_asset_root(&mut self, root: impl Into<PathBuf>) {
        self.other_asset_root = Some(root.into());
    }

    /// The definitions files, from the project's folder.
    #[cfg(feature = "delivery")]
    pub(crate) fn definition_files(&self) -> Result<Vec<String>, FileError> {
        let patterns: Vec<_> = self.config.definitions.iter().map(|(it, _)| it.clone()).collect();
        Ok(globs::find(self.folder(), &patterns, &[])?.iter().map(|it| display_name(it)).collect())
    }
}

#[derive(Default)]
struct Loader {
    sources: Sources,
    scripts: Vec<FileId>,
    sheets: Vec<SheetFile>,
    delivery: Owner,
    config: Config,
    definitions: Option<Definitions>,
    findings: Vec<Finding>,
    file: Option<(PathBuf, FileId)>,
    paths: Vec<PathBuf>,
}

impl Loader {
    fn project(&mut self, path: &Path) -> Result<(), FileError> {
        self.paths.push(path.into());
        let name = path.file_name().map(Path::new).map(display_name).unwrap_or_default();
        let Some(file) = self.add(Loaded::read(name, path)?) else { return Ok(()) };
        self.file = Some((path.into(), file));
        let Some(config) = Config::read(file, &self.sources[file].text, &mut self.findings) else {
            return Ok(());
        };
        let folder = path.parent().unwrap_or(Path::new(""));

        let scripts = globs::find(folder, &config.source_files, &config.exclude_files)?;
        self.read_scripts(scripts.iter().map(|it| (display_name(it), folder.join(it))).collect())?;
        for (pattern, location) in &config.definitions {
            let found = globs::find(folder, std::slice::from_ref(pattern), &[])?;
            if found.is_empty() {
                let finding = Finding::new(
                    Code::MissingDefinitions,
                    "There is no such definitions file",
                    *location,
                    "nothing matches this",
                );
                self.findings.push(finding.help(
                    "Correct the path, which starts from the project's folder, or remove it.",
                ));
            }
            for path in found {
                self.paths.push(folder.join(&path));
                let Some(file) = self.add(Loaded::read(display_name(&path), &folder.join(&path))?)
                else {
                    continue;
                };
                ysls::read(
                    file,
                    &self.sources[file].text,
                    self.definitions.get_or_insert_default(),
                    &mut self.findings,
                );
            }
        }
        self.config = config;
        self.delivery = Owner::load(file, folder, &mut self.sources, &mut self.findings)?;
        self.paths.extend(self.delivery.table_path().map(Into::into));
        self.read_sheets(folder)
    }

    fn loose_scripts(&mut self, inputs: &[&Path]) -> Result<(), FileError> {
        let mut paths = Vec::new();
        for input in inputs {
            if input.is_dir() {
                paths.extend(
                    globs::find(input, &self.config.source_files, &[])?
                        .iter()
                        .map(|it| input.join(it)),
                );
            } else {
                paths.push(input.to_path_buf());
            }
        }
        // A script that is named twice, or also found in a folder, is still one script.
        let mut seen = rustc_hash::FxHashSet::default();
        paths.retain(|path| {
            inputs.len() == 1 || seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))
        });
        self.read_scripts(paths.into_iter().map(|path| (display_name(&path), path)).collect())
    }

    fn read_scripts(&mut self, named: Vec<(String, PathBuf)>) -> Result<(), FileError> {
        self.paths.extend(named.iter().map(|(_, path)| path.clone()));
        let read = parallel::run(|| {
            named.into_par_iter().map(|(name, path)| Loaded::read(name, &path)).collect::<Vec<_>>()
        });
        for loaded in read {
            self.add_script(loaded?);
        }
        Ok(())
    }

    fn add_script(&mut self, loaded: Loaded) {
        let script = self.add(loaded);
        self.scripts.extend(script);
    }

    /// Gives `None` after reporting a file that cannot be used.
    fn add(&mut self, loaded: Loaded) -> Option<FileId> {
        let (file, fault) = loaded.add_to(&mut self.sources);
        let usable = fault.is_none().then_some(file);
        self.findings.extend(fault);
        usable
    }

    fn finish(self) -> Project {
        let Self { sources, scripts, sheets, delivery, config, definitions, findings, file, paths } =
            self;
        Project {
            sources: Arc::new(sources),
            scripts,
            sheets,
            delivery,
            config,
            definitions,
            findings,
            file,
            paths,
            other_asset_root: None,
        }
    }
}
