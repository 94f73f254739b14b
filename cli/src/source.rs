//! The arguments that say what to work on.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use yarnspool_compiler::Project;
use yarnspool_runtime::{Table, TableError};

use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(Args)]
pub struct Inputs {
    /// One .yarnproject, or any number of .yarn files and folders
    #[arg(required = true, value_name = "INPUTS")]
    pub paths: Vec<PathBuf>,
}

impl Inputs {
    pub fn load(&self) -> Outcome<Project> {
        load_project(&self.paths)
    }
}

#[derive(Args)]
pub struct Assets {
    /// The root for #audio: paths [default: the project's spool.assetRoot]
    #[arg(long = "assets", id = "assets", value_name = "DIR")]
    pub root: Option<PathBuf>,
}

impl Assets {
    pub fn given_to(&self, mut project: Project) -> Project {
        if let Some(root) = &self.root {
            project.set_asset_root(root);
        }
        project
    }
}

#[derive(Args)]
pub struct Source {
    /// A .spool table, one .yarnproject, or any number of .yarn files and folders
    #[arg(required = true, value_name = "SOURCE")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub assets: Assets,
}

/// The folders that a story's assets are found from.
pub struct Places {
    pub asset_root: Option<PathBuf>,
    /// A compiled table does not know its project's.
    pub project: Option<PathBuf>,
}

impl Source {
    /// Opens the table, or compiles one and reports any warnings.
    pub fn table(&self) -> Outcome<Table> {
        Ok(self.table_and_places()?.0)
    }

    pub fn table_and_places(&self) -> Outcome<(Table, Places)> {
        if let [path] = &self.paths[..]
            && is_table(path)
        {
            let places = Places { asset_root: self.assets.root.clone(), project: None };
            return Ok((open_table(path)?, places));
        }
        let project = self.assets.given_to(load_project(&self.paths)?);
        let compiled = project.compile()?;
        output::report(compiled.diagnostics());
        let places =
            Places { asset_root: project.asset_root(), project: Some(project.folder().into()) };
        Ok((compiled.to_table(), places))
    }
}

fn load_project(paths: &[PathBuf]) -> Outcome<Project> {
    match paths.iter().find(|path| is_table(path)) {
        Some(table) => Err(Failure::Usage(format!(
            "{} is a compiled table, and scripts are needed here",
            table.display()
        ))),
        None => Ok(Project::load(paths)?),
    }
}

pub fn open_table(path: &Path) -> Outcome<Table> {
    Table::open(path).map_err(|error| match error {
        TableError::Io { .. } => error.into(),
        _ => Failure::Input(format!("{}: {error}", path.display())),
    })
}

/// For a path that is about to be written.
pub fn refuse_input(path: &Path, project: &Project) -> Outcome {
    if project.has_file(path) {
        return Err(Failure::Usage(format!("{} is one of the inputs", path.display())));
    }
    Ok(())
}

/// Parses the name of a file to write. A slip such as `-o *.yarn` must not cost a script.
pub fn output_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        let is_source = ["yarn", "yarnproject"].iter().any(|it| has_extension(&path, it));
        if is_source {
            Err("this file is written, so it cannot be a script or project")
        } else {
            Ok(path)
        }
    })
}

fn is_table(path: &Path) -> bool {
    has_extension(path, "spool")
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}
