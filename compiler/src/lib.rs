//! Compiles [Yarn](https://yarnspinner.dev) scripts into the `.spool` table that
//! `yarnspool-runtime` plays.
//!
//! Load a [`Project`], and [`compile`](Project::compile) it. Mistakes come back as
//! [`Diagnostics`], which are data and can also draw themselves:
//!
//! ```
//! use yarnspool_compiler::{Code, Project};
//!
//! let script = "title: Start\n---\nRosa: This way.\n<<jump Stairs>>\n===";
//! let compiled = Project::from_scripts([("Tower.yarn", script)]).compile()?;
//! assert_eq!(compiled.to_table().lines().len(), 1);
//!
//! let warning = compiled.diagnostics().iter().next().unwrap();
//! assert_eq!((warning.code(), warning.place().line()), (Code::UnknownNode, 4));
//! # Ok::<(), yarnspool_compiler::Diagnostics>(())
//! ```

pub mod author;
pub mod build;
mod check;
mod compile;
pub mod delivery;
mod emit;
mod parallel;
pub mod playtest;
mod project;
mod report;
mod source;
mod syntax;
pub mod ysc;

pub use self::compile::{Compiled, compile_text};

pub use self::project::{FileError, Project, ProjectError};
pub use self::report::{Code, Colors, Diagnostic, Diagnostics, Label, Severity, printable};
