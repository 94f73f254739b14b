//! Writes tables and documents, one field a line so that they diff well.

use std::fmt::{self, Display, Write};

use yarnspool_runtime::{Identity, Timing};

use crate::delivery::header::{DIALOGUE_ID, TEXT_GUID};
use crate::delivery::row::{Row, TextRole, field, type_name};

pub(super) struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
            return ["\"", self.0, "\""].into_iter().try_for_each(|it| formatter.write_str(it));
        }
        formatter.write_str(&serde_json::to_string(self.0).map_err(|_| fmt::Error)?)
    }
}

/// The value of `dialogueId`, wherever it is written.
pub(super) fn dialogue_id(identity: &Identity) -> String {
    format!(r#"{{ "stableId": {}, "guid": "{}" }}"#, Quoted(&identity.stable_id), identity.guid)
}

/// The start of a file, whose kind is under the key `key` and its version under `keyVersion`.
pub(super) fn header(key: &str, kind: &str, version: u32, owner: &Identity) -> String {
    let lines = [
        format!(r#""{key}": "{kind}""#),
        format!(r#""{key}Version": {version}"#),
        format!(r#""{DIALOGUE_ID}": {}"#, dialogue_id(owner)),
        format!(r#""{TEXT_GUID}": "{}""#, owner.text_guid),
    ];
    format!("{{\n  {},\n", lines.join(",\n  "))
}

/// Whether fields that say nothing are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blanks {
    Written,
    LeftOut,
}

pub(super) fn row(out: &mut String, row: &Row, blanks: Blanks) {
    let mut separator = '{';
    let mut member = |name: &str, is_blank: bool, value: &dyn Display| {
        if !is_blank || blanks == Blanks::Written {
            write!(out, "{separator}\n      \"{name}\": {value}").expect("a string has room");
            separator = ',';
        }
    };
    member(field::TEXT_ID, false, &Quoted(&row.text_id));
    member(field::MODE, false, &Quoted(row.mode.as_str()));
    for role in TextRole::BOTH {
        let ([text_field, arguments_field], text) = (role.fields(), row.text(role));
        member(text_field, text.text.is_empty(), &Quoted(&text.text));
        let arguments = list(&text.arguments, |(name, of), out| {
            write!(out, r#"{{ "name": {}, "type": "{}" }}"#, Quoted(name), type_name(*of))
        });
        member(arguments_field, text.arguments.is_empty(), &arguments);
    }
    match &row.voice_asset {
        Some(path) => member(field::VOICE_ASSET, false, &Quoted(path)),
        None => member(field::VOICE_ASSET, true, &"null"),
    }
    member(field::TIMING, row.timing == Timing::default(), &timing(row.timing));
    let cultures = list(&row.culture_timings, |(culture, own), out| {
        write!(out, r#"{{ "culture": {}, "timing": {} }}"#, Quoted(culture), timing(*own))
    });
    member(field::CULTURE_TIMINGS, row.culture_timings.is_empty(), &cultures);
    out.push_str("\n    }");
}

fn timing(Timing { start_seconds, duration_seconds }: Timing) -> impl Display {
    fmt::from_fn(move |out| {
        write!(
            out,
            r#"{{ "startSeconds": {start_seconds}, "durationSeconds": {duration_seconds} }}"#
        )
    })
}

fn list<T>(items: &[T], item: impl Fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result) -> impl Display {
    fmt::from_fn(move |out| {
        for (index, it) in items.iter().enumerate() {
            out.write_str(if index == 0 { "[\n        " } else { ",\n        " })?;
            item(it, out)?;
        }
        out.write_str(if items.is_empty() { "[]" } else { "\n      ]" })
    })
}

/// What comes before the row at `index`.
pub(super) fn before_row(index: usize) -> &'static str {
    if index == 0 { "\n    " } else { ",\n    " }
}
