//! Writes gettext's PO files.

use std::fmt::Write;

use super::Placed;
use super::po_read::{ESCAPES, FUZZY};

const CHARSET: &str = "charset=";
const CONTENT_TYPE: &str = "Content-Type: text/plain; charset=UTF-8";

/// Keeps the header that a file `had`, but makes it say UTF-8, which is all that is read or written.
pub(super) fn header(had: &str, locale: &str, line_end: &str) -> String {
    let mut header = had.to_owned();
    let language = format!("Language: {}", locale.replace('-', "_"));
    let fields: &[&str] = match header_field(had, CHARSET) {
        Some(charset) if charset.eq_ignore_ascii_case("UTF-8") => &[],
        Some(charset) => {
            header = had.replace(&format!("{CHARSET}{charset}"), "charset=UTF-8");
            &[]
        }
        None if !had.is_empty() => &[CONTENT_TYPE],
        // `msgfmt -c` wants all of these. The date is fixed, so that the same project gives the same file.
        None => {
            header = format!("msgid \"\"{line_end}msgstr \"\"");
            &[
                "Project-Id-Version: dialogue",
                "PO-Revision-Date: 1970-01-01 00:00+0000",
                "Last-Translator: ",
                "Language-Team: ",
                &language,
                "MIME-Version: 1.0",
                CONTENT_TYPE,
                "Content-Transfer-Encoding: 8bit",
            ]
        }
    };
    header.extend(fields.iter().flat_map(|field| [line_end, "\"", field, "\\n\""]));
    header + line_end
}

/// What follows `name` in the header's strings.
pub(super) fn header_field<'a>(header: &'a str, name: &str) -> Option<&'a str> {
    let mut strings = header.lines().filter(|line| !line.starts_with('#'));
    let value = strings.find_map(|line| {
        let mut found = line.match_indices(name).map(|(at, _)| line.split_at(at));
        found.find(|(before, _)| !before.ends_with('-')).map(|(_, rest)| &rest[name.len()..])
    })?;
    value.split(['\\', '"']).next().filter(|it| !it.is_empty())
}

pub(super) fn entries(rows: &[Placed<'_>], line_end: &str) -> String {
    let mut out = String::new();
    for &(row, context) in rows {
        out.push_str(line_end);
        if row.key.is_empty() {
            out.extend(row.others.iter().flat_map(|(_, lines)| [lines, line_end]));
            continue;
        }
        push_comment(&mut out, "#", "", &row.comment, line_end);
        if let Some(it) = context {
            let notes = [
                ("Speaker: ", &*it.speaker),
                ("", it.comment),
                ("Tags: ", &it.tags),
                ("Node: ", it.node),
            ];
            for (label, note) in notes {
                push_comment(&mut out, "#.", label, note, line_end);
            }
            if !it.file.is_empty() {
                let _ = write!(
                    out,
                    "#: {}:{}{line_end}",
                    it.file.replace(['\r', '\n'], " "),
                    it.line_number
                );
            }
        }
        match (row.is_stale, &*row.flags) {
            (false, "") => {}
            (true, "") => out.extend(["#, ", FUZZY, line_end]),
            (false, flags) => out.extend(["#, ", flags, line_end]),
            (true, flags) => out.extend(["#, ", FUZZY, ", ", flags, line_end]),
        }
        let (prefix, before) = if row.is_obsolete { ("#~ ", "#~| ") } else { ("", "#| ") };
        let previous = (!row.previous.is_empty()).then_some((before, "msgid", &row.previous));
        let strings = [("msgctxt", &row.key), ("msgid", &row.original), ("msgstr", &row.text)];
        let strings = strings.map(|(keyword, text)| (prefix, keyword, text));
        for (prefix, keyword, text) in previous.into_iter().chain(strings) {
            out.extend([prefix, keyword, " \""]);
            push_escaped(&mut out, text);
            out.extend(["\"", line_end]);
        }
    }
    out
}

fn push_comment(out: &mut String, mark: &str, label: &str, text: &str, line_end: &str) {
    for line in text.lines().flat_map(|line| line.split('\r')) {
        let before = if line.is_empty() { "" } else { " " };
        // Even in a comment, gettext joins the next line to one that ends in a backslash.
        let after = if line.ends_with('\\') { " " } else { "" };
        out.extend([mark, before, label, line, after, line_end]);
    }
}

fn push_escaped(out: &mut String, mut text: &str) {
    while let Some(at) = text.bytes().position(|it| it < b' ' || it == b'"' || it == b'\\') {
        out.extend([&text[..at], "\\"]);
        let byte = text.as_bytes()[at];
        match ESCAPES.iter().find(|(_, it)| *it == byte) {
            Some(&(letter, _)) => out.push(letter.into()),
            None => _ = write!(out, "{byte:03o}"),
        }
        text = &text[at + 1..];
    }
    out.push_str(text);
}
