//! Standard output is for results, and standard error for all the rest.

use std::io::{self, BufWriter, StdoutLock, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use serde::Serialize;
use yarnspool_compiler::{Colors, Diagnostics, printable};

/// Buffered, so it must be flushed.
pub fn results() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

// If standard error itself fails there is nowhere left to say so, and the exit code still tells.

pub fn report(diagnostics: &Diagnostics) {
    draw(|out, colors| diagnostics.write_report(out, colors));
}

/// For diagnostics that `spool check --json` cannot list.
pub fn report_in_full(diagnostics: &Diagnostics) {
    draw(|out, colors| diagnostics.write_full_report(out, colors));
}

fn draw(write: impl FnOnce(&mut Vec<u8>, Colors) -> io::Result<()>) {
    let has_colors = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let mut report = Vec::new();
    let _ = write(&mut report, if has_colors { Colors::On } else { Colors::Off });
    let _ = anstream::stderr().write_all(&report);
}

pub fn error(message: &str) {
    labelled(AnsiColor::Red, "Error", message);
}

pub fn warning(message: &str) {
    labelled(AnsiColor::Yellow, "Warning", message);
}

pub fn note(message: &str) {
    let _ = writeln!(anstream::stderr(), "{}", printable(message));
}

fn labelled(color: AnsiColor, label: &str, message: &str) {
    let style = color.on_default();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(message));
}
