//! Reads gettext's PO files. The crates for them drop the previous text of a fuzzy entry, and do
//! not say where an entry is.

use std::borrow::Cow;

use super::{Layout, Row, invalid};
use crate::report::Finding;
use crate::source::{FileId, Span};

pub(super) const FUZZY: &str = "fuzzy";

/// The letter after a backslash, and what the two stand for.
pub(super) const ESCAPES: [(u8, u8); 9] = [
    (b'"', b'"'),
    (b'\\', b'\\'),
    (b'n', b'\n'),
    (b't', b'\t'),
    (b'r', b'\r'),
    (b'a', 7),
    (b'b', 8),
    (b'v', 11),
    (b'f', 12),
];

/// What a string belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Field {
    #[default]
    None,
    Context,
    Id,
    Text,
    Previous,
    Unused,
}

#[derive(Default)]
struct Entry<'a> {
    row: Row<'a>,
    lines: Option<Span>,
    field: Field,
    has_id: bool,
    has_text: bool,
    is_plural: bool,
}

struct Reader<'a> {
    file: FileId,
    text: &'a str,
    header: &'a str,
    rows: Vec<Row<'a>>,
    entry: Entry<'a>,
}

pub(super) fn read(file: FileId, text: &str) -> Result<(Layout<'_>, Vec<Row<'_>>), Finding> {
    let mut reader = Reader { file, text, header: "", rows: Vec::new(), entry: Entry::default() };
    let mut start = 0;
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        let line = text[start..end].trim_ascii();
        start = end + 1;
        if !line.is_empty() {
            reader.line(line)?;
        }
    }
    reader.finish_entry()?;
    Ok((Layout::Po { header: reader.header }, reader.rows))
}

impl<'a> Reader<'a> {
    fn line(&mut self, whole: &'a str) -> Result<(), Finding> {
        let obsolete = whole.strip_prefix("#~").map(str::trim_ascii_start);
        let line = obsolete.unwrap_or(whole);
        if line.is_empty() {
            return Ok(());
        }
        if self.entry.has_text && !line.starts_with('"') && !line.starts_with("msgstr[") {
            self.finish_entry()?;
        }
        let span = Span::of_slice(whole, self.text);
        self.entry.lines = Some(self.entry.lines.unwrap_or(span).to(span));
        let row = &mut self.entry.row;
        row.is_obsolete |= obsolete.is_some();
        match line.as_bytes() {
            [b'#', b'.' | b':', ..] => {}
            [b'#', b',', ..] => {
                for flag in line[2..].split(',').map(str::trim).filter(|it| !it.is_empty()) {
                    match flag {
                        FUZZY => row.is_stale = true,
                        _ => append(&mut row.flags, ", ", flag.into()),
                    }
                }
            }
            [b'#', b'|', ..] => self.strings(line[2..].trim_ascii_start(), true)?,
            [b'|', ..] if obsolete.is_some() => self.strings(line[1..].trim_ascii_start(), true)?,
            [b'#', ..] => {
                let comment = line.strip_prefix("# ").unwrap_or(&line[1..]);
                append(&mut row.comment, "\n", comment.into());
            }
            _ => self.strings(line, false)?,
        }
        Ok(())
    }

    /// Reads a keyword and its string, or a string that carries on from the line before.
    fn strings(&mut self, line: &'a str, is_previous: bool) -> Result<(), Finding> {
        let place = self.file.at(Span::of_slice(line, self.text));
        let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
        let entry = &mut self.entry;
        entry.field = match keyword.trim_ascii_end() {
            "" if entry.field != Field::None => entry.field,
            "msgid" if is_previous => Field::Previous,
            _ if is_previous => Field::Unused,
            "msgctxt" if !entry.has_id && entry.row.key.is_empty() => Field::Context,
            "msgid" if !entry.has_id => Field::Id,
            "msgstr" if entry.has_id => Field::Text,
            other if other == "msgid_plural" || other.starts_with("msgstr[") => {
                entry.is_plural = true;
                if other == "msgid_plural" { Field::Unused } else { Field::Text }
            }
            _ => {
                return Err(invalid(
                    "This is not part of a PO entry",
                    place,
                    "this is out of place",
                )
                .help("An entry has a `msgctxt`, a `msgid` and a `msgstr`, in that order."));
            }
        };
        let string = unquoted(quoted).ok_or_else(|| {
            invalid("This string cannot be read", place, "its quotes or backslashes are wrong")
                .help("Put it in quotes, and write `\\\"` for a quote and `\\\\` for a backslash.")
        })?;
        let row = &mut entry.row;
        match entry.field {
            Field::Context => append(&mut row.key, "", string),
            Field::Previous => append(&mut row.previous, "", string),
            Field::Id => {
                entry.has_id = true;
                append(&mut row.original, "", string);
            }
            Field::Text => {
                entry.has_text = true;
                let inner = Span {
                    start: place.span.end + 1 - quoted.len() as u32,
                    end: place.span.end - 1,
                };
                row.place = Some(self.file.at(row.place.map_or(inner, |it| it.span.to(inner))));
                append(&mut row.text, "", string);
            }
            Field::None | Field::Unused => {}
        }
        Ok(())
    }

    fn finish_entry(&mut self) -> Result<(), Finding> {
        let Entry { row, lines, has_id, has_text, is_plural, .. } = std::mem::take(&mut self.entry);
        let Some(lines) = lines else { return Ok(()) };
        if !has_text && (has_id || !row.key.is_empty()) {
            let place = self.file.at(lines);
            return Err(invalid("This entry has no `msgstr`", place, "the file ends here")
                .help("Check that the whole file was saved."));
        }
        let written = lines.of(self.text);
        if !row.key.is_empty() && !is_plural {
            self.rows.push(row);
        } else if has_id && row.key.is_empty() && row.original.is_empty() && self.header.is_empty()
        {
            self.header = written;
        } else {
            self.rows.push(Row { others: vec![(0, written.into())], ..Row::default() });
        }
        Ok(())
    }
}

fn append<'a>(whole: &mut Cow<'a, str>, separator: &str, piece: Cow<'a, str>) {
    if whole.is_empty() {
        *whole = piece;
    } else {
        whole.to_mut().extend([separator, &piece]);
    }
}

fn unquoted(quoted: &str) -> Option<Cow<'_, str>> {
    let inner = quoted.strip_prefix('"')?.strip_suffix('"')?;
    if memchr::memchr2(b'\\', b'"', inner.as_bytes()).is_none() {
        return Some(inner.into());
    }
    let (mut rest, mut bytes) = (inner.as_bytes(), Vec::with_capacity(inner.len()));
    while let Some(&byte) = rest.split_off_first() {
        bytes.push(match byte {
            b'"' => return None,
            b'\\' => escaped(&mut rest)?,
            _ => byte,
        });
    }
    String::from_utf8(bytes).ok().map(Cow::Owned)
}

/// Takes what follows a backslash off the front of `rest`.
fn escaped(rest: &mut &[u8]) -> Option<u8> {
    let (radix, most) = match rest.first()? {
        b'0'..=b'7' => (8, 3),
        b'x' => rest.split_off_first().map(|_| (16, 2))?,
        _ => {
            let letter = rest.split_off_first()?;
            return ESCAPES.iter().find(|(it, _)| it == letter).map(|&(_, byte)| byte);
        }
    };
    let length = rest.iter().take(most).take_while(|&&it| char::from(it).is_digit(radix)).count();
    u8::from_str_radix(str::from_utf8(rest.split_off(..length)?).ok()?, radix).ok()
}
