//! Tagging, translation sheets, recording scripts and the voice audit.
//!
//! Each `spool` command for these is a thin shell over a call here:
//!
//! ```
//! use yarnspool_compiler::Project;
//! use yarnspool_compiler::author::{self, TagStyle, Tagging};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("Game.yarnproject");
//! # std::fs::write(&path, r#"{ "projectFileVersion": 4, "baseLanguage": "en",
//! #     "localisation": { "de": { "strings": "de.csv" } } }"#)?;
//! # std::fs::write(folder.path().join("Pier.yarn"), "title: Start\n---\nRosa: Low tide.\n===")?;
//! for script in Tagging::plan(&[&path], TagStyle::Hash)?.scripts {
//!     script.save()?;
//! }
//! let project = Project::load(&[&path])?;
//! assert_eq!(author::update_sheets(&project, &[])?[0].added, 1);
//!
//! let german = &author::sheet_status(&Project::load(&[&path])?)?[0];
//! assert_eq!((german.missing, german.words_left), (1, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Workbooks need the `xlsx` feature.

mod catalog;
mod entries;
mod error;
mod extract;
mod sheet;
mod strings;
mod tag;
mod translate;
mod voice;
#[cfg(feature = "xlsx")]
mod workbook;

pub use self::error::AuthorError;
pub use self::extract::{Casting, RecordingScript};
pub use self::strings::*;
pub use self::tag::{TagStyle, TaggedScript, Tagging};
pub use self::voice::{VoiceAudit, VoiceFinding, VoiceProblem};
