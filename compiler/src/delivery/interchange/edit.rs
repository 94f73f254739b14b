//! Sets values in a `.yarnproject`, and leaves every other byte as it was.

use std::fmt::Display;
use std::io;
use std::path::Path;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use yarnspool_runtime::Identity;

use super::write::{Quoted, dialogue_id};
use crate::delivery::settings::{DIALOGUE_ID, OURS, TABLE, TEXT_GUID};
use crate::project::json::{JsonReader, property};
use crate::project::{Encoding, FileError, Loaded};
use crate::report::Code;
use crate::source::Sources;

/// The text of a file that is to be written again the way that it was saved.
pub(super) struct Editable {
    pub text: String,
    encoding: Encoding,
}

impl Editable {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        let loaded = Loaded::read(String::new(), path)?;
        let (encoding, mut sources) = (loaded.encoding, Sources::default());
        let file = loaded
            .add_usable(&mut sources)
            .map_err(|_| invalid(path, "it is too large, or not in UTF-8"))?;
        Ok(Self { text: sources[file].text.clone(), encoding })
    }

    pub fn read_project(path: &Path) -> Result<Self, FileError> {
        let file = Self::read(path)?;
        if parse_object(&file.text).is_some() {
            Ok(file)
        } else {
            Err(invalid(path, "it is not a JSON object"))
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(&self.text)
    }

    pub fn set_identity(&mut self, identity: &Identity) {
        self.set(&[OURS, DIALOGUE_ID], dialogue_id(identity));
        self.set(&[OURS, TEXT_GUID], Quoted(&identity.text_guid.to_string()));
    }

    pub fn set_table(&mut self, name: &str) {
        self.set(&[OURS, TABLE], Quoted(name));
    }

    /// Puts `value`, which is JSON, under `keys`, making the objects on the way if need be.
    pub fn set(&mut self, keys: &[&str], value: impl Display) {
        for depth in 1..keys.len() {
            if self.with_object(&keys[..depth], |_| ()).is_none() {
                self.set_member(&keys[..depth - 1], keys[depth - 1], "{}");
            }
        }
        if let Some((key, parents)) = keys.split_last() {
            self.set_member(parents, key, &value.to_string());
        }
    }

    /// The keys of the object under `keys`, as they are spelt.
    pub fn keys_in(&self, keys: &[&str]) -> Vec<String> {
        let names = |object: &Object<'_>| {
            object.properties.iter().map(|it| it.name.as_str().into()).collect()
        };
        self.with_object(keys, names).unwrap_or_default()
    }

    fn with_object<T>(&self, keys: &[&str], read: impl FnOnce(&Object<'_>) -> T) -> Option<T> {
        let root = parse_object(&self.text)?;
        keys.iter().try_fold(&root, |object, key| property(object, key)?.as_object()).map(read)
    }

    fn set_member(&mut self, parents: &[&str], key: &str, value: &str) {
        let text = &self.text;
        let edited =
            self.with_object(parents, |object| match property(object, key).map(Value::range) {
                Some(old) => [&text[..old.start], value, &text[old.end..]].concat(),
                None => {
                    with_member(text, object, parents.len(), &format!("{}: {value}", Quoted(key)))
                }
            });
        self.text = edited.expect("the file was JSON, and edits keep it so");
    }
}

/// `text` with `member` at the end of `object`, after any comments there.
fn with_member(text: &str, object: &Object<'_>, depth: usize, member: &str) -> String {
    let closing = object.end() - 1;
    let end = text[..closing].trim_end().len();
    let last = object.properties.last();
    let after_value = last.map_or(end, Ranged::end);

    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let step = text.lines().map(indent_of).find(|it| !it.is_empty()).unwrap_or("  ");
    let new_line = |depth| format!("{line_end}{}", step.repeat(depth));
    let (before, after) = match text[end..closing].contains('\n') {
        true => (new_line(depth + 1), String::new()),
        false if last.is_none() && text.trim().contains('\n') => {
            (new_line(depth + 1), new_line(depth))
        }
        false => (" ".into(), String::new()),
    };
    let with = |comma| {
        [
            &text[..after_value],
            comma,
            &text[after_value..end],
            &before,
            member,
            &after,
            &text[end..],
        ]
        .concat()
    };
    // An empty object needs no comma, and nor does one that ends in a comma already.
    Some(with(","))
        .filter(|it| last.is_some() && parse_object(it).is_some())
        .unwrap_or_else(|| with(""))
}

fn parse_object(text: &str) -> Option<Object<'_>> {
    JsonReader { file: Default::default(), code: Code::InvalidProject, findings: &mut Vec::new() }
        .parse(text)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn invalid(path: &Path, cause: &str) -> FileError {
    FileError::reading(path)(io::Error::new(io::ErrorKind::InvalidData, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_table(text: &str) -> String {
        let mut file = Editable { text: text.into(), encoding: Encoding::Utf8 };
        file.set_table("T");
        file.text
    }

    #[test]
    fn a_new_key_follows_the_last_comment_in_the_files_own_style() {
        assert_eq!(
            with_table("{\r\n\t\"a\": 1 // one, two\r\n}\r\n"),
            "{\r\n\t\"a\": 1, // one, two\r\n\t\"spool\": {\r\n\t\t\"lineDelivery\": \"T\"\r\n\t}\r\n}\r\n"
        );
    }

    #[test]
    fn a_trailing_comma_is_not_doubled() {
        assert_eq!(
            with_table(r#"{"spool": {"a": 1 /**/ ,}}"#),
            r#"{"spool": {"a": 1 /**/ , "lineDelivery": "T"}}"#
        );
    }

    #[test]
    fn a_key_in_another_letter_case_or_with_null_is_the_one_that_is_set() {
        assert_eq!(
            with_table(r#"{"Spool": {"LINEDELIVERY": null}}"#),
            r#"{"Spool": {"LINEDELIVERY": "T"}}"#
        );
        assert_eq!(with_table(r#"{"spool": null}"#), r#"{"spool": { "lineDelivery": "T"}}"#);
    }
}
