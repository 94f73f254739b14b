//! Draws diagnostics with ariadne.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::ops::Range;

use ariadne::{Cache, Color, Config, IndexType, Label, Report, ReportKind, Source};
use rustc_hash::FxHashMap;

use super::{Diagnostic, Diagnostics, Finding, Severity};
use crate::source::{FileId, Location, SourceFile, Sources};

/// Nobody reads more reports than this, and drawing one costs far more than finding it.
const MOST_DRAWN: usize = 100;

/// A line longer than this is named but not drawn.
const LONGEST_DRAWN_LINE: u32 = 4096;

/// Whether a report uses terminal colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// For a terminal.
    On,
    /// For a file or a pipe.
    Off,
}

impl Diagnostics {
    /// Draws the diagnostics with the lines that they point at, and then counts them. If there are
    /// more than a hundred, the most severe are drawn.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_report(&self, mut out: impl Write, colors: Colors) -> io::Result<()> {
        let not_drawn = self.draw(&mut out, colors)?;
        self.write_summary(out, not_drawn.len())
    }

    /// As [`write_report`](Self::write_report), but those that are not drawn get a line each.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_full_report(&self, mut out: impl Write, colors: Colors) -> io::Result<()> {
        for diagnostic in self.draw(&mut out, colors)? {
            // No column, since counting those of a file that is all one line would be quadratic.
            let (place, message) = (diagnostic.place(), printable(diagnostic.message()));
            writeln!(
                out,
                "{}:{}: {}: {message}",
                printable(place.file()),
                place.line(),
                diagnostic.severity()
            )?;
        }
        self.write_summary(out, 0)
    }

    /// Returns the rest.
    fn draw(&self, mut out: impl Write, colors: Colors) -> io::Result<Vec<Diagnostic<'_>>> {
        let mut drawn: Vec<_> = self.findings.iter().zip(self.iter()).enumerate().collect();
        drawn.sort_by_key(|(_, (finding, _))| std::cmp::Reverse(finding.severity));
        let rest = drawn.split_off(MOST_DRAWN.min(drawn.len()));
        drawn.sort_by_key(|(position, _)| *position);

        let mut cache = Drawable { sources: &self.sources, drawn: FxHashMap::default() };
        for (_, (finding, diagnostic)) in &drawn {
            if finding.labels.iter().all(|(location, _)| fits(&self.sources, *location)) {
                report(finding, colors).write(&mut cache, &mut out)?;
            } else {
                writeln!(out, "{diagnostic}")?;
                for text in
                    [Some(&finding.labels[0].1), finding.help.as_ref()].into_iter().flatten()
                {
                    writeln!(out, "    {}", printable(text))?;
                }
            }
            writeln!(out)?;
        }
        Ok(rest.into_iter().map(|(_, (_, diagnostic))| diagnostic).collect())
    }

    fn write_summary(&self, mut out: impl Write, not_drawn: usize) -> io::Result<()> {
        let kinds =
            [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Info, "note")];
        let counts = kinds.into_iter().filter_map(|(severity, noun)| match self.count(severity) {
            0 => None,
            1 => Some(format!("1 {noun}")),
            count => Some(format!("{count} {noun}s")),
        });
        let counts = counts.collect::<Vec<_>>().join(", ");
        match not_drawn {
            _ if counts.is_empty() => Ok(()),
            0 => writeln!(out, "{counts}."),
            _ => writeln!(
                out,
                "{counts}; {not_drawn} not shown. `spool check --json` lists them all."
            ),
        }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut report = Vec::new();
        self.write_report(&mut report, Colors::Off).map_err(|_| fmt::Error)?;
        formatter.write_str(String::from_utf8_lossy(&report).trim_end())
    }
}

fn fits(sources: &Sources, Location { file, span }: Location) -> bool {
    let source = &sources[file];
    let starts = source.line_starts();
    let end = starts
        .get(source.line_number(span.end) as usize)
        .copied()
        .unwrap_or(source.text.len() as u32);
    end - starts[source.line_number(span.start) as usize - 1] <= LONGEST_DRAWN_LINE
}

fn report(finding: &Finding, colors: Colors) -> Report<'static, (FileId, Range<usize>)> {
    let (kind, color) = match finding.severity {
        Severity::Error => (ReportKind::Error, Color::Red),
        Severity::Warning => (ReportKind::Warning, Color::Yellow),
        Severity::Info => (ReportKind::Advice, Color::Cyan),
    };
    let place = |location: Location| (location.file, location.span.range());
    // ariadne starts a new box, under the first one's line number, wherever a label goes backwards.
    let mut labels: Vec<_> = finding.labels.iter().enumerate().collect();
    labels.sort_by_key(|(_, (at, _))| (at.file != finding.location().file, at.file, at.span.start));
    let labels = labels.into_iter().map(|(index, (location, text))| {
        let color = if index == 0 { color } else { Color::Blue };
        Label::new(place(*location)).with_message(printable(text)).with_color(color)
    });
    let config = Config::new().with_index_type(IndexType::Byte).with_color(colors == Colors::On);
    let mut report = Report::build(kind, place(finding.location()))
        .with_config(config)
        .with_code(finding.code)
        .with_message(printable(&finding.message))
        .with_labels(labels);
    if let Some(help) = &finding.help {
        report.set_help(printable(help));
    }
    report.finish()
}

/// `text` with a stand-in for each character that would steer a terminal or break a line.
/// Byte offsets stay the same.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unprintable) { text.chars().map(stand_in).collect() } else { text.into() }
}

fn is_unprintable(character: char) -> bool {
    character.is_control() && character != '\t' || matches!(character, '\u{2028}' | '\u{2029}')
}

fn stand_in(character: char) -> char {
    match character.len_utf8() {
        _ if !is_unprintable(character) => character,
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    }
}

struct Drawable<'a> {
    sources: &'a Sources,
    drawn: FxHashMap<FileId, Source>,
}

/// ariadne must break lines exactly where we count them.
fn drawable_text(file: &SourceFile) -> String {
    let line_end = char::from(file.line_end());
    let drawable = |character| match character {
        _ if character == line_end => '\n',
        '\r' => ' ',
        _ => stand_in(character),
    };
    file.text.chars().map(drawable).collect()
}

impl Cache<FileId> for Drawable<'_> {
    type Storage = String;

    fn fetch(&mut self, file: &FileId) -> Result<&Source, impl fmt::Debug> {
        let source =
            self.drawn.entry(*file).or_insert_with(|| drawable_text(&self.sources[*file]).into());
        Ok::<_, ()>(source)
    }

    fn display<'a>(&self, file: &'a FileId) -> Option<impl fmt::Display + 'a> {
        Some(printable(&self.sources[*file].name).into_owned())
    }
}
