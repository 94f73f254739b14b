//! Finds and reads the translation sheets that a project names.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::files::has_extension;
use super::{Encoding, FileError, Loaded, Loader};
use crate::parallel;
use crate::report::{Code, Finding};
use crate::source::{FileId, Location};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetFormat {
    Csv,
    Po,
}

impl SheetFormat {
    /// Spreadsheets save separated text as `.tsv` and `.txt` too.
    pub fn of(path: &Path) -> Self {
        if has_extension(path, "po") { Self::Po } else { Self::Csv }
    }
}

pub(crate) struct SheetFile {
    /// A position in the project's locales.
    pub locale: usize,
    pub path: PathBuf,
    pub encoding: Encoding,
    /// Its text, or why there is none. That is an error unless the file is only yet to be made.
    pub text: Result<FileId, Finding>,
}

impl Loader {
    /// The scripts are the base language's text, so a sheet for that is passed over.
    pub(super) fn read_sheets(&mut self, folder: &Path) -> Result<(), FileError> {
        let mut named: Vec<(usize, &String, Location)> = Vec::new();
        for (locale, config) in self.config.locales.iter().enumerate().skip(1) {
            let Some((name, place)) = &config.strings else { continue };
            let same = named.iter().find(|it| folder.join(it.1) == folder.join(name));
            match unusable(name, *place, same.map(|it| it.2)) {
                Some(finding) => self.findings.push(finding),
                None => named.push((locale, name, *place)),
            }
        }
        let read: Vec<_> = parallel::run(|| {
            named.par_iter().map(|it| Loaded::read(it.1.clone(), &folder.join(it.1))).collect()
        });
        for ((locale, name, place), loaded) in named.into_iter().zip(read) {
            let path = folder.join(name);
            let (encoding, text) = match loaded {
                Ok(loaded) => (loaded.encoding, loaded.add_usable(&mut self.sources)),
                Err(error) if error.is_not_found() => match SheetFormat::of(&path) {
                    SheetFormat::Csv => (Encoding::MarkedUtf8, Err(missing(place))),
                    SheetFormat::Po => (Encoding::Utf8, Err(missing(place))),
                },
                Err(error) => return Err(error),
            };
            let text = text.and_then(|file| match self.sources[file].text.trim_start() {
                "" => Err(empty(place)),
                _ => Ok(file),
            });
            self.paths.push(path.clone());
            self.sheets.push(SheetFile { locale, path, encoding, text });
        }
        Ok(())
    }
}

impl Loaded {
    pub fn add_usable(self, sources: &mut crate::source::Sources) -> Result<FileId, Finding> {
        let (file, fault) = self.add_to(sources);
        fault.map_or(Ok(file), Err)
    }
}

fn missing(place: Location) -> Finding {
    let message = "There is no such sheet, so this locale has no translations";
    Finding::new(Code::MissingSheet, message, place, "this file does not exist")
        .help("Make it with `spool strings update`, or correct the path.")
}

fn empty(place: Location) -> Finding {
    let message = "This sheet is empty, so this locale has no translations";
    Finding::new(Code::MissingSheet, message, place, "there is nothing in this file")
        .help("Restore it if it had any, or else fill it with `spool strings update`.")
}

/// `same` is where another locale names this file.
fn unusable(name: &str, place: Location, same: Option<Location>) -> Option<Finding> {
    if name.starts_with("unity:") || name.contains("${UnityProjectRoot}") {
        let message = "This sheet cannot be found, so this locale has no translations";
        let finding =
            Finding::new(Code::MissingSheet, message, place, "only Unity can follow this");
        return Some(finding.help("Write the sheet's path from the project file's folder."));
    }
    if ["xlsx", "xls", "ods"].iter().any(|it| has_extension(Path::new(name), it)) {
        let message = "A project's own sheets are CSV or PO files";
        let finding = Finding::new(Code::InvalidProject, message, place, "this is a workbook");
        return Some(finding.help("Name a `.csv` file, and fill it with `spool strings import`."));
    }
    let first = same?;
    let message = "Two locales have the same sheet";
    let finding = Finding::new(Code::InvalidProject, message, place, "it is named again here");
    Some(
        finding.also(first, "it is first named here").help(
            "Give each its own. A regional locale needs no entry to fall back to its language.",
        ),
    )
}
