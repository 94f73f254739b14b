//! Compiles a story from a Cargo build script.
//!
//! In `build.rs`:
//!
//! ```no_run
//! yarnspool_compiler::build::compile("dialogue");
//! ```
//!
//! The game then gets the table from `yarnspool_runtime::include_table!("dialogue")`, and names for
//! its nodes, variables and enums from `yarnspool_runtime::include_names!("dialogue")`. To check
//! the scripts against the game's functions and commands, use a [`Build`].

mod directives;
mod identifiers;
mod names;
mod signature;

use std::path::{Path, PathBuf};
use std::{env, process};

pub use self::directives::Directives;
pub use self::signature::{Parameters, Type};
use crate::check::Definitions;
use crate::project::replace_output;
use crate::{Diagnostics, FileError, Project, ProjectError, Severity, printable};

/// Compiles a `.yarnproject`, a folder of scripts or one script into `OUT_DIR`, as [`Build::run`].
pub fn compile(input: impl Into<PathBuf>) {
    Build::new(input).run();
}

/// A story to compile, and what the game offers to it.
///
/// ```no_run
/// use yarnspool_compiler::build::{Build, Parameters, Type};
///
/// Build::new("dialogue/Game.yarnproject")
///     .function("has_item", [Type::String], Type::Bool)
///     .command("walk", Parameters::from([Type::String]).optional([Type::Number]))
///     .deny_warnings(true)
///     .run();
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is compiled until `run` is called"]
pub struct Build {
    input: PathBuf,
    name: Option<String>,
    definitions: Definitions,
    denies_warnings: bool,
}

/// Why a [`Build`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The story could not be loaded.
    #[error(transparent)]
    Project(#[from] ProjectError),
    /// The story has errors.
    #[error(transparent)]
    Mistakes(#[from] Diagnostics),
    /// The story has warnings, and those are denied.
    #[error("{0}\nThe build script denies warnings.")]
    DeniedWarnings(Diagnostics),
    /// A signature has a [`Type::Enum`] that no script declares.
    #[error("the signature of `{user}` names the enum `{name}`, which no script declares")]
    UnknownEnum {
        /// The function or command.
        user: String,
        /// The enum.
        name: String,
    },
    /// The input, such as `.`, gives no name for the table.
    #[error("{} gives no name for the table; choose one with `Build::name`", .0.display())]
    Nameless(PathBuf),
    /// An output could not be written.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Build {
    /// `input` is a `.yarnproject`, a folder of scripts or one script, from the package's folder.
    pub fn new(input: impl Into<PathBuf>) -> Self {
        let definitions = Definitions::default();
        Self { input: input.into(), name: None, definitions, denies_warnings: false }
    }

    /// Changes the name that the macros take, from that of the input without its extension.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Declares one of the game's functions. Once one is declared, calling any that is not, and is
    /// not standard, is a warning.
    pub fn function(mut self, name: &str, parameters: impl Into<Parameters>, result: Type) -> Self {
        self.definitions.functions.insert(name.into(), parameters.into().returning(result));
        self
    }

    /// Declares one of the game's commands. Once one is declared, using any that is not is a
    /// warning.
    pub fn command(mut self, name: &str, parameters: impl Into<Parameters>) -> Self {
        self.definitions.commands.insert(name.into(), parameters.into().returning(Type::Any));
        self
    }

    /// Whether a warning fails the build.
    pub fn deny_warnings(self, denies_warnings: bool) -> Self {
        Self { denies_warnings, ..self }
    }

    /// Compiles into `OUT_DIR`, and tells Cargo the warnings and what to watch. On an error it
    /// prints the report and ends the process, which fails the build.
    ///
    /// # Panics
    /// If it is not called from a build script.
    pub fn run(self) {
        let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for a build script");
        match self.write_to(out.as_ref()) {
            Ok(directives) => print!("{directives}"),
            Err(error) => {
                error.to_string().lines().for_each(|line| eprintln!("{}", printable(line)));
                process::exit(1);
            }
        }
    }

    /// Writes `NAME.spool` and `NAME.spool.rs` in `folder`, and returns what Cargo must be told.
    ///
    /// # Errors
    /// If the story has mistakes, in which case nothing is written, or a file fails.
    pub fn write_to(self, folder: &Path) -> Result<Directives, BuildError> {
        let mut project = Project::load(&[&self.input])?;
        let name = self.table_name()?;
        let known = project.definitions.get_or_insert_default();
        known.functions.extend(self.definitions.functions.clone());
        known.commands.extend(self.definitions.commands.clone());

        let (compiled, names) = project.compile_and(|program| {
            signature::check_enums(&self.definitions, program).map(|()| names::rust(program))
        })?;
        let (names, diagnostics) = (names?, compiled.diagnostics());
        if self.denies_warnings && diagnostics.count(Severity::Warning) > 0 {
            return Err(BuildError::DeniedWarnings(diagnostics.clone()));
        }
        compiled.write(folder.join(format!("{name}.spool")))?;
        let names_path = folder.join(format!("{name}.spool.rs"));
        replace_output(&names_path, |out| out.write_all(names.as_bytes()))?;
        Ok(Directives::new(&self.input, &project, diagnostics, folder))
    }

    fn table_name(&self) -> Result<&str, BuildError> {
        let own = if self.input.is_dir() { self.input.file_name() } else { self.input.file_stem() };
        let name = self.name.as_deref().or_else(|| own?.to_str());
        name.ok_or_else(|| BuildError::Nameless(self.input.clone()))
    }
}
