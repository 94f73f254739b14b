use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Code, Severity};
use crate::source::{Location, SourceFile, Sources};

type Text = Cow<'static, str>;

/// A diagnostic as the compiler makes it, before it is tied to the files' names and text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub(super) code: Code,
    pub(super) severity: Severity,
    pub(super) message: Text,
    /// The first is the place of the mistake.
    pub(super) labels: Vec<(Location, Text)>,
    pub(super) help: Option<Text>,
}

impl Finding {
    /// `label` says what is at `location`.
    pub fn new(
        code: Code,
        message: impl Into<Text>,
        location: Location,
        label: impl Into<Text>,
    ) -> Self {
        let (severity, labels) = (code.default_severity(), vec![(location, label.into())]);
        Self { code, severity, message: message.into(), labels, help: None }
    }

    /// Points at another place that has a part in the mistake.
    pub fn also(mut self, location: Location, label: impl Into<Text>) -> Self {
        self.labels.push((location, label.into()));
        self
    }

    /// Says how to fix it.
    pub fn help(mut self, help: impl Into<Text>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Replaces the help with a likely spelling, if there is one.
    pub fn suggest(self, spelling: Option<&str>) -> Self {
        match spelling {
            Some(spelling) => self.help(format!("Did you mean `{spelling}`?")),
            None => self,
        }
    }

    pub fn code(&self) -> Code {
        self.code
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn location(&self) -> Location {
        self.labels[0].0
    }
}

/// Everything that the compiler has to say about a project, by file and then position.
///
/// Its [`Display`](fmt::Display) form is the full report, without colour.
#[derive(Clone)]
pub struct Diagnostics {
    pub(super) sources: Arc<Sources>,
    pub(super) findings: Vec<Finding>,
}

impl Diagnostics {
    /// `overrides` gives a project's severities, with `None` for off. An error stays one.
    pub(crate) fn new(
        sources: Arc<Sources>,
        mut findings: Vec<Finding>,
        overrides: &FxHashMap<Code, Option<Severity>>,
    ) -> Self {
        findings.retain_mut(|finding| match overrides.get(&finding.code) {
            Some(severity) if !finding.is_error() => {
                severity.inspect(|it| finding.severity = *it).is_some()
            }
            _ => true,
        });
        findings.sort_by_key(|finding| (finding.location().file, finding.location().span.start));
        findings.dedup();
        Self { sources, findings }
    }

    /// Each diagnostic.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Diagnostic<'_>> {
        self.findings.iter().map(|finding| Diagnostic { sources: &self.sources, finding })
    }

    /// How many have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether any stops the build.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(Finding::is_error)
    }

    /// Whether there is nothing to say.
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }
}

/// The report, so that `?` in `main` and `unwrap` show it as it is meant to be read.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}

/// One mistake, or one thing worth knowing.
#[derive(Clone, Copy)]
pub struct Diagnostic<'a> {
    sources: &'a Sources,
    finding: &'a Finding,
}

impl<'a> Diagnostic<'a> {
    /// Its kind.
    pub fn code(self) -> Code {
        self.finding.code
    }

    /// Its severity, after the project's overrides.
    pub fn severity(self) -> Severity {
        self.finding.severity
    }

    /// What is wrong, in a sentence.
    pub fn message(self) -> &'a str {
        &self.finding.message
    }

    /// How to fix it.
    pub fn help(self) -> Option<&'a str> {
        self.finding.help.as_deref()
    }

    /// Where the mistake is.
    pub fn place(self) -> Label<'a> {
        self.label(&self.finding.labels[0])
    }

    /// That place, and then any others that have a part in it.
    pub fn labels(self) -> impl Iterator<Item = Label<'a>> {
        self.finding.labels.iter().map(move |label| self.label(label))
    }

    fn label(self, (location, text): &'a (Location, Text)) -> Label<'a> {
        Label { source: &self.sources[location.file], location: *location, text }
    }
}

/// One line, as `file:line:column: severity code: message`.
impl fmt::Display for Diagnostic<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (place, Finding { severity, code, message, .. }) = (self.place(), self.finding);
        let line = format!(
            "{}:{}:{}: {severity} {code}: {message}",
            place.file(),
            place.line(),
            place.column()
        );
        formatter.write_str(&super::printable(&line))
    }
}

/// A place that a [`Diagnostic`] points at.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    source: &'a SourceFile,
    location: Location,
    text: &'a str,
}

impl<'a> Label<'a> {
    /// The file, relative to the project's folder.
    pub fn file(self) -> &'a str {
        &self.source.name
    }

    /// The line, counting from 1.
    pub fn line(self) -> u32 {
        self.source.line_number(self.location.span.start)
    }

    /// The column in characters, counting from 1.
    pub fn column(self) -> u32 {
        self.source.column(self.location.span.start)
    }

    /// The bytes of the file's text in UTF-8, after any byte-order mark.
    pub fn range(self) -> Range<usize> {
        self.location.span.range()
    }

    /// What is said about the place.
    pub fn text(self) -> &'a str {
        self.text
    }
}
