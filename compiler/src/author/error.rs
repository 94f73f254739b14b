use std::path::PathBuf;

use yarnspool_runtime::Locale;

use crate::{Diagnostics, FileError, ProjectError};

/// Why a script, sheet or workbook was left as it was.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AuthorError {
    /// There are errors in the files.
    #[error(transparent)]
    Mistakes(#[from] Diagnostics),
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The inputs could not be loaded.
    #[error(transparent)]
    Project(#[from] ProjectError),
    /// Loose scripts have no locales or folders to audit.
    #[error("a .yarnproject is needed here; make one with `spool create-proj NAME`")]
    NoProject,
    /// There is nowhere to look for the clips that tags name.
    #[error(
        "lines name clips, but there is no asset root; give --assets, or `assetRoot` under the project's `spool` key"
    )]
    NoAssetRoot,
    /// No locale has a sheet.
    #[error(
        "the project names no translation sheets; add one to its .yarnproject, as in \
         \"localisation\": {{ \"de\": {{ \"strings\": \"de.csv\" }} }}"
    )]
    NoSheets,
    /// The locale that was asked for, and those that would do.
    #[error("the project has no translation into `{0}`; choose from: {1}")]
    UnknownLocale(Locale, String),
    /// Nothing says which sheet a file belongs in.
    #[error("{0} does not name one of the project's translations; choose one with --locale")]
    UnstatedLocale(String),
    /// A returned file is empty, or is a PO file without contexts.
    #[error("{0} has no row with a line's ID, in an `id` column or as a `msgctxt`")]
    NothingToImport(String),
    /// A file would overwrite another language's translations.
    #[error(
        "{file} says that it is in `{stated}`, not `{wanted}`; correct its language, or --locale"
    )]
    OtherLocale {
        /// The file or worksheet.
        file: String,
        /// What it says.
        stated: String,
        /// What was asked for.
        wanted: String,
    },
    /// The name that was asked for, and any that is like it.
    #[error("no line is spoken by `{0}`{hint}", hint = .1.iter().map(|it| format!("; did you mean `{it}`?")).collect::<String>())]
    UnknownCharacter(String, Option<String>),
    /// An export would overwrite a script or a sheet.
    #[error("{} is one of the project's own files; write to another", .0.display())]
    ProjectFile(PathBuf),
    /// An export would overwrite a workbook that has come back, or one that cannot be read.
    #[error("{} may hold work that the project lacks; import it first, or delete it", .0.display())]
    NotImported(PathBuf),
    /// A workbook cannot be read or made.
    #[error("{}: {cause}", path.display())]
    Workbook {
        /// The workbook.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

impl AuthorError {
    pub(super) fn unknown_locale<'a>(
        locale: &Locale,
        known: impl Iterator<Item = &'a Locale>,
    ) -> Self {
        let known: Vec<_> = known.map(Locale::as_str).collect();
        Self::UnknownLocale(locale.clone(), known.join(", "))
    }
    pub(super) fn workbook(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::Workbook { path: path.into(), cause: cause.to_string() }
    }
}
