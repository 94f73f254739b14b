//! What Yarn Spinner's `ysc` makes, for games on the official runtimes. Needs the `ysc` feature.
//!
//! ```
//! use yarnspool_compiler::{Project, ysc};
//!
//! let script = "title: Start\n---\nRosa: This way. #line:way\n===";
//! let output = ysc::compile(&Project::from_scripts([("Tower.yarn", script)]))?;
//! assert!(output.lines_csv().ends_with(b"line:way,Rosa: This way.,Tower.yarn,Start,3\r\n"));
//! assert!(output.listing().to_string().contains(r#"RunLine "line:way""#));
//! # Ok::<(), yarnspool_compiler::Diagnostics>(())
//! ```

#![cfg(feature = "ysc")]

mod graph;
mod listing;
mod new_project;
mod string_tables;

use std::fmt;
use std::path::Path;

pub use self::graph::{Graph, GraphFormat};
pub use self::new_project::NewProject;
use self::string_tables::StringTables;
use crate::emit::yarnc;
use crate::project::replace_output;
use crate::{Compiled, Diagnostics, FileError, Project};

/// Compiles `project` for Yarn Spinner 3.1 or later. The same files give the same bytes, anywhere.
///
/// # Errors
/// All of the diagnostics, if any of them is an error.
pub fn compile(project: &Project) -> Result<Output, Diagnostics> {
    let (compiled, (program, tables)) = project.compile_and(|program| {
        rayon::join(|| yarnc::write_program(program), || StringTables::of(program))
    })?;
    let program = program.map_err(|finding| project.diagnostics(vec![finding]))?;
    Ok(Output { program, tables, compiled })
}

/// The names of a project's scripts, relative to its folder, in the order that they are compiled.
///
/// # Errors
/// If the project file has a mistake, or a script cannot be read as text.
pub fn list_sources(project: &Project) -> Result<Vec<&str>, Diagnostics> {
    let diagnostics = project.diagnostics(project.findings.clone());
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    Ok(project.scripts.iter().map(|&file| project.sources[file].name.as_str()).collect())
}

/// The three files that `ysc compile` writes.
pub struct Output {
    program: Vec<u8>,
    tables: StringTables,
    compiled: Compiled,
}

impl Output {
    /// The same story as a `.spool` table, with the warnings and notes.
    pub fn compiled(&self) -> &Compiled {
        &self.compiled
    }

    /// The bytes of `NAME.yarnc`.
    pub fn program(&self) -> &[u8] {
        &self.program
    }

    /// The bytes of `NAME-Lines.csv`.
    pub fn lines_csv(&self) -> &[u8] {
        &self.tables.lines
    }

    /// The bytes of `NAME-Metadata.csv`.
    pub fn metadata_csv(&self) -> &[u8] {
        &self.tables.metadata
    }

    /// The program's nodes, instructions and initial values, for people to read.
    pub fn listing(&self) -> impl fmt::Display {
        listing::Listing(&self.program)
    }

    /// Writes the files, making their folders if need be. None is ever seen half written.
    ///
    /// # Errors
    /// If one cannot be written.
    pub fn write(&self, program: &Path, lines: &Path, metadata: &Path) -> Result<(), FileError> {
        [(program, self.program()), (lines, self.lines_csv()), (metadata, self.metadata_csv())]
            .into_iter()
            .try_for_each(|(path, bytes)| replace_output(path, |out| out.write_all(bytes)))
    }
}
