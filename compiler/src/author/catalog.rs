//! A project's translatable texts, with all that the scripts say about each.

use std::borrow::Cow;
use std::path::Path;

use rayon::prelude::*;
use sha2::{Digest, Sha256};
use smol_str::SmolStr;
use yarnspool_runtime::Locale;
use yarnspool_runtime::internal::TextCompiler;

use super::AuthorError;
use super::entries::{Entries, Entry, LINE_PREFIX};
use super::sheet::{Depth, Row, Sheet};
use super::translate::{BATCH, Checker};
use crate::check::{IdKind, LineRef, Program};
use crate::parallel;
use crate::project::{Project, SheetFile};
use crate::report::{Code, Finding};

pub(super) struct Catalog<'a> {
    pub project: &'a Project,
    pub program: &'a Program<'a>,
    pub entries: Entries<'a>,
}

/// What a translator is told about a text.
#[derive(Default)]
pub(super) struct Context<'a> {
    pub lock: Lock,
    pub speaker: SmolStr,
    pub comment: &'a str,
    pub tags: String,
    pub file: &'a str,
    pub node: &'a str,
    pub line_number: u32,
}

/// The hash by which Yarn Spinner tells that a text has changed.
#[derive(Clone, Copy, Default)]
pub(super) struct Lock([u8; 8]);

impl Lock {
    pub fn of(text: &str) -> Self {
        let hash = Sha256::digest(text);
        let digit = |at: usize| hash[at / 2] >> (4 - at % 2 * 4) & 15;
        Self(std::array::from_fn(|at| b"0123456789abcdef"[usize::from(digit(at))]))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }

    /// A spreadsheet takes a lock such as `00412377` or `41237e12` for a number, and rounds it.
    pub fn matches(&self, cell: &str) -> bool {
        let (lock, cell) = (self.as_str(), cell.trim());
        let is_same_number = || {
            let number = lock.parse::<f64>().ok().filter(|it| it.is_finite())?;
            let rounding = if cell.contains(['.', ',', '+']) { number / 100.0 } else { 0.0 };
            Some((number - cell.replace(',', ".").parse::<f64>().ok()?).abs() <= rounding)
        };
        lock.eq_ignore_ascii_case(cell) || is_same_number() == Some(true)
    }
}

impl Entry<'_> {
    /// The line whose text this is, unless it is a written or caption text.
    pub(super) fn own_line(&self) -> Option<LineRef> {
        self.line.filter(|_| self.delivery.is_none())
    }
}

/// A sheet, and the position of each entry's row in it.
pub(super) struct Matched<'a> {
    pub sheet: Sheet<'a>,
    pub positions: Vec<Option<u32>>,
}

impl<'a> Matched<'a> {
    /// Fails with every conflict.
    pub fn new(sheet: Sheet<'a>, entries: &Entries<'_>) -> Result<Self, Vec<Finding>> {
        let mut conflicts = Vec::new();
        let positions = sheet.match_rows(entries, &mut conflicts);
        if conflicts.is_empty() { Ok(Self { sheet, positions }) } else { Err(conflicts) }
    }

    pub fn row(&self, entry: usize) -> Option<&Row<'a>> {
        self.positions[entry].map(|position| &self.sheet.rows[position as usize])
    }

    /// The rows that have a key and are not any entry's.
    pub fn spare_rows(&self) -> impl Iterator<Item = &Row<'a>> {
        let mut is_used = vec![false; self.sheet.rows.len()];
        self.positions.iter().flatten().for_each(|&position| is_used[position as usize] = true);
        let rows = self.sheet.rows.iter().zip(is_used);
        rows.filter(|(row, is_used)| !is_used && !row.key.is_empty()).map(|(row, _)| row)
    }
}

impl Project {
    /// Refuses scripts with errors, since a line that cannot be read would look removed.
    pub(super) fn with_catalog<T: Send>(
        &self,
        work: impl FnOnce(&Catalog<'_>) -> Result<T, AuthorError> + Send,
    ) -> Result<T, AuthorError> {
        parallel::run(|| {
            let mut findings = self.findings.clone();
            let program = &self.program(&mut findings);
            self.refuse_errors(findings)?;
            work(&Catalog { project: self, program, entries: self.entries(program) })
        })
    }

    pub(super) fn refuse_errors(&self, mut findings: Vec<Finding>) -> Result<(), AuthorError> {
        findings.retain(Finding::is_error);
        if findings.is_empty() { Ok(()) } else { Err(self.diagnostics(findings).into()) }
    }

    pub(super) fn refuse_own_file(&self, output: &Path) -> Result<(), AuthorError> {
        if self.has_file(output) {
            return Err(AuthorError::ProjectFile(output.into()));
        }
        Ok(())
    }

    pub(super) fn locale_of(&self, sheet: &SheetFile) -> &Locale {
        &self.config.locales[sheet.locale].locale
    }

    /// The sheets of `locales`, or of all if there are none.
    pub(super) fn sheets_of(&self, locales: &[Locale]) -> Result<Vec<&SheetFile>, AuthorError> {
        if self.sheets.is_empty() {
            return Err(AuthorError::NoSheets);
        }
        let has_sheet = |locale| self.sheets.iter().any(|it| self.locale_of(it) == locale);
        if let Some(unknown) = locales.iter().find(|locale| !has_sheet(*locale)) {
            let known = self.sheets.iter().map(|it| self.locale_of(it));
            return Err(AuthorError::unknown_locale(unknown, known));
        }
        let is_wanted = |it: &&_| locales.is_empty() || locales.contains(self.locale_of(it));
        Ok(self.sheets.iter().filter(is_wanted).collect())
    }
}

impl<'a> Catalog<'a> {
    /// An implicit ID changes with the line's text, which would cut off its translations.
    pub fn refuse_untagged(&self) -> Result<(), AuthorError> {
        let scripts = self.program.scripts.iter().zip(&self.program.lines.by_script);
        let findings = scripts.filter_map(|(script, infos)| {
            let lines = script.lines.iter().zip(infos);
            let mut untagged = lines.filter(|(_, it)| matches!(it.kind, IdKind::Implicit { .. }));
            let (first, _) = untagged.next()?;
            let message = match untagged.count() {
                0 => "This line has no ID".to_owned(),
                more => format!("This line and {more} more in its file have no ID"),
            };
            let label = "a translation needs a `#line:` tag to stay with this";
            let finding = Finding::new(Code::UntaggedLine, message, script.at(first.text), label);
            Some(finding.help("Add the IDs with `spool tag`."))
        });
        self.project.refuse_errors(findings.collect())
    }

    pub fn read(&self, file: &SheetFile, depth: Depth) -> Result<Matched<'a>, AuthorError> {
        let sheet = self.project.read_sheet_to(depth, file).map_err(|finding| vec![finding]);
        let matched = sheet.and_then(|sheet| Matched::new(sheet, &self.entries));
        Ok(matched.map_err(|findings| self.project.diagnostics(findings))?)
    }

    pub fn lock(&self, entry: &Entry<'_>) -> Lock {
        match entry.own_line().map(|line| line.of(&self.program.scripts)) {
            Some((script, line)) if line.has_escapes => Lock::of(&script.yarn_spinner_text(line)),
            _ => Lock::of(&entry.text),
        }
    }

    /// Whether `row` was made for another base text than today's. Either witness can clear it,
    /// since a spreadsheet may have mangled the other.
    pub fn is_outdated(&self, entry: &Entry<'_>, row: &Row<'_>) -> bool {
        let has_witness = !row.original.is_empty() || !row.lock.is_empty();
        has_witness && row.original != entry.text && !self.lock(entry).matches(&row.lock)
    }

    pub fn text_compiler(&self) -> TextCompiler {
        TextCompiler::new(self.project.config.base_locale().as_str())
    }

    /// One for each entry.
    pub fn contexts(&self) -> Vec<Context<'a>> {
        let context = |compiler: &mut TextCompiler, entry: &Entry<'_>| Context {
            lock: self.lock(entry),
            speaker: compiler
                .compile(&entry.text, false)
                .outline()
                .character()
                .unwrap_or("")
                .into(),
            ..entry.line.map(|line| self.line_context(line)).unwrap_or_default()
        };
        self.entries.list.par_iter().map_init(|| self.text_compiler(), context).collect()
    }

    /// Without the lock and the speaker, which come from the text.
    pub fn line_context(&self, reference: LineRef) -> Context<'a> {
        let (script, line) = reference.of(&self.program.scripts);
        let source = &self.program.sources[script.file];
        let node = script.nodes.partition_point(|node| node.lines.end <= reference.line);
        let tags = script.tags_of(line).filter(|tag| !tag.starts_with(LINE_PREFIX));
        let tags: Vec<_> = tags.chain(line.is_last.then_some("lastline")).collect();
        Context {
            comment: script.slice(line.comment),
            tags: tags.join(" "),
            file: &source.name,
            node: script.nodes[node].title.map_or("", |title| script.slice(title)),
            line_number: source.line_number(line.text.start),
            ..Context::default()
        }
    }

    /// For each entry, whether `matched` has a translation that players get to see.
    pub fn playable(&self, locale: &Locale, matched: &Matched<'_>) -> Vec<bool> {
        let entries = self.entries.list.par_iter().enumerate().with_min_len(BATCH);
        let check = |checker: &mut Checker<'_>, (index, entry)| {
            let row = matched.row(index);
            row.is_some_and(|row| checker.playable(entry, row, &mut Vec::new()).is_some())
        };
        entries.map_init(|| Checker::new(locale.as_str()), check).collect()
    }

    /// Each entry's text as a player of `locale` sees it. `None` where that is the base text only
    /// for want of a translation.
    pub fn texts_in(&self, locale: &Locale) -> Result<Vec<Option<Cow<'a, str>>>, AuthorError> {
        let known = self.project.config.locales.iter().map(|it| &it.locale);
        let chain = locale.nearest(known.clone());
        if chain.is_empty() {
            return Err(AuthorError::unknown_locale(locale, known));
        }
        let mut texts = vec![None; self.entries.list.len()];
        for position in chain.into_iter().rev() {
            if position == 0 {
                texts = self.entries.list.iter().map(|entry| Some(entry.text.clone())).collect();
            }
            let Some(file) = self.project.sheets.iter().find(|it| it.locale == position) else {
                continue;
            };
            let matched = self.read(file, Depth::Translations)?;
            let playable = self.playable(self.project.locale_of(file), &matched);
            for (index, text) in texts.iter_mut().enumerate().filter(|(it, _)| playable[*it]) {
                *text = matched.row(index).map(|row| row.text.clone());
            }
        }
        Ok(texts)
    }
}
