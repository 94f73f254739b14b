//! Reads a file that has come back from a translator, and finds the sheet that it belongs in.

use std::path::Path;
use std::sync::Arc;

use yarnspool_runtime::Locale;

use super::merge::{Change, merge};
use super::update::{SheetUpdate, Updated};
use crate::author::AuthorError;
use crate::author::catalog::{Catalog, Matched};
use crate::author::sheet::{Depth, Sheet};
use crate::project::{Loaded, Project, SheetFile, SheetFormat, display_name};
use crate::report::{Diagnostics, Finding};
use crate::source::{FileId, Sources};

/// What an import did to one sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The sheet is also brought up to date with the scripts.
    pub update: SheetUpdate,
    /// In script order, and then the rows that are for no line.
    pub changes: Vec<Change>,
    /// What is wrong with the translations that were taken.
    pub diagnostics: Diagnostics,
    /// The headings of the file's columns that were not taken.
    pub ignored_columns: Vec<String>,
}

/// Merges a workbook, CSV or PO file into the project's sheet, by ID. Without `locale`, the file
/// has to say which language it is in, unless the project has only one sheet.
///
/// # Errors
/// If the file is empty, ambiguous, too large or in another language, or [`update_sheets`](super::update_sheets)
/// would fail; then nothing is written.
pub fn import_translations(
    project: &Project,
    path: &Path,
    locale: Option<&Locale>,
) -> Result<Vec<Imported>, AuthorError> {
    project.with_catalog(|catalog| {
        let merged = merge_file(catalog, path, locale)?;
        let contexts = catalog.contexts();
        let save = |Merged { ours, changes, diagnostics, ignored_columns, .. }| {
            Ok(Imported {
                update: ours.save(project, &contexts)?,
                changes,
                diagnostics,
                ignored_columns,
            })
        };
        merged.into_iter().map(save).collect()
    })
}

/// Refuses a file that may have come back from a translator, until an import has all that is in it.
#[cfg(feature = "xlsx")]
pub(super) fn refuse_unimported(catalog: &Catalog<'_>, path: &Path) -> Result<(), AuthorError> {
    use super::ChangeKind::{Superseded, Unknown};

    let is_taken = |change: &Change| !matches!(change.kind, Superseded | Unknown);
    let has_work = |merged: Vec<Merged<'_>>| merged.iter().flat_map(|it| &it.changes).any(is_taken);
    if path.metadata().is_ok_and(|it| it.len() > 0)
        && merge_file(catalog, path, None).map_or(true, has_work)
    {
        return Err(AuthorError::NotImported(path.into()));
    }
    Ok(())
}

/// One of the project's sheets with a file's rows in it, not yet saved.
struct Merged<'a> {
    locale: usize,
    ours: Updated<'a>,
    changes: Vec<Change>,
    diagnostics: Diagnostics,
    ignored_columns: Vec<String>,
}

fn merge_file<'a>(
    catalog: &'a Catalog<'_>,
    path: &Path,
    locale: Option<&Locale>,
) -> Result<Vec<Merged<'a>>, AuthorError> {
    let project = catalog.project;
    let candidates = project.sheets_of(locale.map_or(&[], std::slice::from_ref))?;
    catalog.refuse_untagged()?;
    let returned = Returned::read(project, path)?;
    let mut merged = Vec::<Merged<'_>>::new();
    for &file in &returned.files {
        let source = &returned.sources[file];
        let sheet = Sheet::read(SheetFormat::of(path), file, &source.text, returned.depth)
            .map_err(|finding| returned.diagnostics(vec![finding]))?;
        if returned.files.len() == 1 && sheet.rows.iter().all(|row| row.key.is_empty()) {
            return Err(AuthorError::NothingToImport(source.name.clone()));
        }
        let target = match target(project, &candidates, locale, &sheet, &source.name) {
            Err(AuthorError::OtherLocale { .. })
                if !merged.is_empty() || Some(&file) != returned.files.last() =>
            {
                continue;
            }
            target => target?,
        };
        if merged.iter().any(|it| it.locale == target.locale) {
            let locale = project.locale_of(target);
            let cause = format!("two worksheets are for `{locale}`; keep one of them");
            return Err(AuthorError::workbook(path, cause));
        }
        let ignored_columns = sheet.unknown_headings().map(str::to_owned).collect();
        let theirs =
            Matched::new(sheet, &catalog.entries).map_err(|it| returned.diagnostics(it))?;
        let mut ours = Updated::read(catalog, target)?;
        let (changes, findings) = merge(catalog, project.locale_of(target), &mut ours, &theirs);
        let diagnostics = returned.diagnostics(findings);
        merged.push(Merged { locale: target.locale, ours, changes, diagnostics, ignored_columns });
    }
    Ok(merged)
}

/// Unity leaves the base language's name in a translated sheet, so that says nothing.
fn target<'a>(
    project: &Project,
    candidates: &[&'a SheetFile],
    wanted: Option<&Locale>,
    sheet: &Sheet<'_>,
    name: &str,
) -> Result<&'a SheetFile, AuthorError> {
    let stated = sheet.language().and_then(|code| Locale::parse(code).ok());
    let stated = stated.filter(|it| it != project.config.base_locale());
    let locales = project.sheets.iter().map(|it| project.locale_of(it));
    let nearest = stated.as_ref().and_then(|it| it.nearest(locales).first().copied());
    let named = nearest.map(|position| project.sheets[position].locale);
    let by_name = candidates.iter().find(|it| Some(it.locale) == named);
    match (by_name, stated, wanted, candidates) {
        (Some(file), ..) | (_, None, _, [file]) => Ok(file),
        (_, _, Some(_), [file]) if named.is_none() => Ok(file),
        (_, Some(stated), Some(wanted), _) => Err(AuthorError::OtherLocale {
            file: name.into(),
            stated: stated.to_string(),
            wanted: wanted.to_string(),
        }),
        _ => Err(AuthorError::UnstatedLocale(name.into())),
    }
}

/// The file's text, or that of each worksheet.
struct Returned<'a> {
    project: &'a Project,
    sources: Arc<Sources>,
    files: Vec<FileId>,
    depth: Depth,
}

impl<'a> Returned<'a> {
    fn read(project: &'a Project, path: &Path) -> Result<Self, AuthorError> {
        let (mut sources, name) = (Sources::default(), display_name(path));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let (files, depth): (Result<Vec<_>, _>, _) = match extension.to_str() {
            #[cfg(feature = "xlsx")]
            Some("xlsx" | "xlsm") => {
                let worksheets = crate::author::sheet::read_workbook(path)?.into_iter();
                let add = |(tab, text)| {
                    Ok(sources.add(crate::source::SourceFile::new(format!("{name} ({tab})"), text)))
                };
                (worksheets.map(add).collect(), Depth::Worksheet)
            }
            #[cfg(not(feature = "xlsx"))]
            Some("xlsx" | "xlsm") => {
                return Err(AuthorError::workbook(path, "workbooks need the `xlsx` feature"));
            }
            Some("xls" | "ods" | "numbers") => {
                return Err(AuthorError::workbook(path, "save it as XLSX or CSV, and import that"));
            }
            _ => (
                Loaded::read(name, path)?.add_usable(&mut sources).map(|it| vec![it]),
                Depth::Whole,
            ),
        };
        let returned = Self { project, sources: sources.into(), files: Vec::new(), depth };
        let files = files.map_err(|finding| returned.diagnostics(vec![finding]))?;
        Ok(Self { files, ..returned })
    }

    fn diagnostics(&self, findings: Vec<Finding>) -> Diagnostics {
        Diagnostics::new(self.sources.clone(), findings, &self.project.config.severities)
    }
}
