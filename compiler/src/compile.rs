//! The way from a loaded project to a table.

use std::path::Path;

use rayon::prelude::*;
use yarnspool_runtime::internal::LocaleEntry;
use yarnspool_runtime::{Table, limits};

use crate::check::{Program, Settings};
use crate::emit::{self, Image, LocaleTexts, TooLarge};
use crate::parallel;
use crate::project::{FileError, Project, replace_output};
use crate::report::{Code, Diagnostics, Finding};
use crate::source::Span;

impl Project {
    /// Everything that [`compile`](Self::compile) would report, without making a table.
    pub fn check(&self) -> Diagnostics {
        parallel::run(|| {
            let mut findings = self.findings.clone();
            self.texts(&self.program(&mut findings), &mut findings);
            self.check_voice_assets(&mut findings);
            self.diagnostics(findings)
        })
    }

    /// Makes the table. The same files give the same bytes, anywhere.
    ///
    /// # Errors
    /// All of the diagnostics, if any of them is an error.
    pub fn compile(&self) -> Result<Compiled, Diagnostics> {
        self.compile_and(|_| ()).map(|(compiled, ())| compiled)
    }

    /// Also has `derive` make something else of the program, if that has no errors.
    pub(crate) fn compile_and<T: Send>(
        &self,
        derive: impl FnOnce(&Program<'_>) -> T + Send,
    ) -> Result<(Compiled, T), Diagnostics> {
        parallel::run(|| {
            let mut findings = self.findings.clone();
            let program = self.program(&mut findings);
            let texts = self.texts(&program, &mut findings);
            self.check_voice_assets(&mut findings);
            let diagnostics = self.diagnostics(findings);
            if diagnostics.has_errors() {
                return Err(diagnostics);
            }
            match emit::write_table(&program, texts) {
                Ok(image) => Ok((Compiled { image, diagnostics }, derive(&program))),
                Err(size) => Err(self.too_large(size)),
            }
        })
    }

    /// Parses and checks the scripts, and ties the delivery table to them. Call it inside
    /// [`parallel::run`].
    pub(crate) fn program(&self, findings: &mut Vec<Finding>) -> Program<'_> {
        let mut program = self.check_scripts(findings);
        program.delivery = self.link_delivery(&program, findings);
        program
    }

    /// As [`program`](Self::program), without the delivery table.
    pub(crate) fn check_scripts(&self, findings: &mut Vec<Finding>) -> Program<'_> {
        let settings = Settings {
            language_version: self.config.language_version,
            definitions: self.definitions.as_ref(),
            shown_variables: &self.delivery.shown_variables(),
        };
        Program::check(&self.sources, &self.scripts, settings, findings)
    }

    pub(crate) fn diagnostics(&self, findings: Vec<Finding>) -> Diagnostics {
        Diagnostics::new(self.sources.clone(), findings, &self.config.severities)
    }

    fn texts(
        &self,
        program: &Program<'_>,
        findings: &mut Vec<Finding>,
    ) -> Vec<(LocaleEntry, LocaleTexts)> {
        let mut texts: Vec<_> = self.config.locales.iter().map(|_| <_>::default()).collect();
        texts[0] = emit::base_texts(program, self.config.base_locale().as_str(), findings);
        if !self.sheets.is_empty() {
            let entries = self.entries(program);
            let translated = self.sheets.par_iter().map(|sheet| {
                let mut findings = Vec::new();
                (sheet.locale, self.translated_texts(sheet, &entries, &mut findings), findings)
            });
            for (locale, translated, found) in translated.collect::<Vec<_>>() {
                texts[locale] = translated;
                findings.extend(found);
            }
        }
        let locales = self.config.locales.iter();
        locales
            .map(|it| LocaleEntry { code: it.locale.to_string(), assets: it.assets.clone() })
            .zip(texts)
            .collect()
    }

    fn too_large(&self, TooLarge(size): TooLarge) -> Diagnostics {
        let message =
            format!("The table would be {size} bytes, past the limit of {}", limits::TABLE_BYTES);
        let finding = Finding::new(
            Code::PastLimit,
            message,
            self.scripts[0].at(Span::default()),
            "the project starts here",
        );
        self.diagnostics(vec![finding.help("Split the game into several projects.")])
    }
}

/// A table that has been made, and any warnings about it.
pub struct Compiled {
    image: Image,
    diagnostics: Diagnostics,
}

impl Compiled {
    /// The warnings and notes.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// The bytes of the `.spool` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.image.to_vec()
    }

    /// The table, opened in memory.
    pub fn to_table(&self) -> Table {
        Table::from_bytes(self.to_bytes()).expect("the writer and the runtime agree on the format")
    }

    /// Writes the table to `path`, making its folder if need be. A game that has the old file open
    /// is not disturbed, and a failure leaves that file as it was.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        replace_output(path.as_ref(), |out| self.image.write_to(out))
    }
}

/// Compiles one script that is in memory, for tests and examples. Warnings are dropped.
///
/// ```
/// let table = yarnspool_compiler::compile_text("title: Start\n---\nRosa: Hello.\n===")?;
/// assert_eq!(table.lines().len(), 1);
///
/// let mistakes = yarnspool_compiler::compile_text("title: Start\n---\n<<if true>>\n===").unwrap_err();
/// assert_eq!(mistakes.iter().next().unwrap().message(), "This `<<if>>` is never closed");
/// # Ok::<(), yarnspool_compiler::Diagnostics>(())
/// ```
///
/// # Errors
/// All of the diagnostics, if any of them is an error.
pub fn compile_text(script: &str) -> Result<Table, Diagnostics> {
    Ok(Project::from_scripts([("Script.yarn", script)]).compile()?.to_table())
}
