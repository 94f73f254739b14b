//! Strict JSON, read one level at a time so that every fault has a place and none hides another.
//!
//! A value is the slice of the file that holds it. No tree is built, which would take several times
//! the memory of a large table.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::report::{Code, Finding, Suggester};
use crate::source::{FileId, Location, Span};

/// An object's keys, still in their quotes, and their values.
pub(super) type Members<'a> = Vec<(&'a str, &'a str)>;

/// A value, and what a message calls it.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// The outermost field that this is inside, if any.
    within: &'static str,
    name: &'static str,
    pub raw: &'a str,
}

impl<'a> Field<'a> {
    /// A whole file or row.
    pub fn whole(raw: &'a str) -> Self {
        Self { within: "", name: "", raw }
    }

    pub fn child(self, name: &'static str, raw: &'a str) -> Self {
        Self { within: if self.within.is_empty() { self.name } else { self.within }, name, raw }
    }

    /// The same field, with another place to point at.
    pub fn at(self, raw: &'a str) -> Self {
        Self { raw, ..self }
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.within, self.name) {
            (_, "") => formatter.write_str("this"),
            ("", name) => write!(formatter, "`{name}`"),
            (within, name) => write!(formatter, "`{name}` in `{within}`"),
        }
    }
}

/// Each getter gives `None` after reporting a value of the wrong kind.
pub(super) struct Reader<'a> {
    file: FileId,
    text: &'a str,
    /// The `textId` of the row at hand, which every message names.
    pub row: Option<Cow<'a, str>>,
    pub findings: Vec<Finding>,
}

impl<'a> Reader<'a> {
    pub fn new(file: FileId, text: &'a str) -> Self {
        Self { file, text, row: None, findings: Vec::new() }
    }

    /// Another reader of the same file.
    pub fn fork(&self) -> Self {
        Self::new(self.file, self.text)
    }

    /// Checks the syntax of the whole file.
    pub fn root(&mut self) -> Option<(Field<'a>, Members<'a>)> {
        let error = match members(self.text) {
            Ok(members) => return Some((Field::whole(self.text.trim()), members)),
            Err(error) => error,
        };
        let lines = self.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let start = self.text.floor_char_boundary(offset);
        let place = self.file.at(Span::new(start..self.text.ceil_char_boundary(start + 1)));
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause).to_owned();
        let finding =
            Finding::new(Code::InvalidDelivery, "This is not a JSON object", place, cause);
        self.findings.push(finding.help(
            "Names and text go in double quotes, with commas between entries. JSON has no comments, `NaN` or `Infinity`.",
        ));
        None
    }

    pub fn span(&self, raw: &str) -> Span {
        Span::of_slice(raw, self.text)
    }

    pub fn slice(&self, span: Span) -> &'a str {
        span.of(self.text)
    }

    /// An object or array is pointed at by its bracket, since it may be the whole file.
    pub fn location(&self, raw: &str) -> Location {
        let shown = if raw.starts_with(['{', '[']) { &raw[..1] } else { raw };
        self.file.at(self.span(shown))
    }

    pub fn finding(&self, code: Code, field: Field<'_>, problem: impl fmt::Display) -> Finding {
        let message = match &self.row {
            Some(text_id) => format!("Row `{text_id}`: {field} {problem}"),
            None => {
                format!("{field} {problem}").replacen("this", "This", field.name.is_empty().into())
            }
        };
        Finding::new(code, message, self.location(field.raw), "it is here")
    }

    pub fn fault(
        &mut self,
        field: Field<'_>,
        problem: impl fmt::Display,
        help: impl Into<Cow<'static, str>>,
    ) {
        self.findings.push(self.finding(Code::InvalidDelivery, field, problem).help(help));
    }

    /// For the second of two that must differ.
    pub fn repeat(&mut self, field: Field<'_>, first: &str, problem: impl fmt::Display) {
        let finding = self.finding(Code::InvalidDelivery, field, problem);
        let finding = finding.also(self.location(first), "the first is here");
        self.findings.push(finding.help("Keep one of the two."));
    }

    pub fn members(&mut self, field: Field<'a>) -> Option<Members<'a>> {
        self.expect(field, members(field.raw).ok(), "an object", "Write it like `{ \"name\": 1 }`.")
    }

    /// The values of `names`, where `null` is absence. Any other member is refused.
    pub fn sort<const N: usize>(
        &mut self,
        object: Field<'a>,
        members: &Members<'a>,
        names: [&'static str; N],
    ) -> [Option<Field<'a>>; N] {
        let mut found = [None::<Field<'a>>; N];
        for &(key, raw) in members {
            let name = string(key).unwrap_or(key.into());
            let Some(index) = names.iter().position(|&it| it == name) else {
                let problem = format!("has a field `{name}` that is not known");
                let finding = self.finding(Code::InvalidDelivery, object.at(key), problem);
                let finding = finding.help(format!("The fields are `{}`.", names.join("`, `")));
                self.findings.push(finding.suggest(Suggester::default().closest(&name, names)));
                continue;
            };
            let field = object.child(names[index], raw);
            match found[index] {
                Some(first) => self.repeat(field, first.raw, "is given twice"),
                None => found[index] = Some(field),
            }
        }
        found.map(|field| field.filter(|it| it.raw != "null"))
    }

    /// An object that has all of `names` and no more.
    pub fn object<const N: usize>(
        &mut self,
        object: Field<'a>,
        names: [&'static str; N],
    ) -> [Option<Field<'a>>; N] {
        let Some(members) = self.members(object) else { return [None; N] };
        let found = self.sort(object, &members, names);
        std::array::from_fn(|index| self.required(object, names[index], found[index]))
    }

    pub fn required(
        &mut self,
        object: Field<'a>,
        name: &'static str,
        found: Option<Field<'a>>,
    ) -> Option<Field<'a>> {
        if found.is_none() {
            self.fault(object.child(name, object.raw), "is missing", "Add it to this object.");
        }
        found
    }

    /// An absent array is an empty one.
    pub fn array(&mut self, field: Option<Field<'a>>) -> Vec<Field<'a>> {
        let Some(field) = field else { return Vec::new() };
        let found = elements(field.raw).map(|all| all.map(|raw| field.at(raw)).collect());
        self.expect(field, found, "an array", "Write it like `[1, 2]`.").unwrap_or_default()
    }

    pub fn string(&mut self, field: Field<'a>) -> Option<Cow<'a, str>> {
        self.expect(field, string(field.raw), "text", "Put whole characters in double quotes.")
    }

    pub fn name(&mut self, field: Field<'a>) -> Option<Cow<'a, str>> {
        let name = self.string(field)?;
        if name.trim().is_empty() {
            self.fault(field, "is empty", "Fill it in.");
            return None;
        }
        Some(name)
    }

    pub fn number(&mut self, field: Field<'a>) -> Option<f64> {
        self.expect(field, field.raw.parse().ok(), "a number", "Write digits, without quotes.")
    }

    /// The one of `choices` that is spelt exactly so.
    pub fn token<T: Copy, const N: usize>(
        &mut self,
        field: Field<'a>,
        choices: [T; N],
        spelling: fn(T) -> &'static str,
    ) -> Option<T> {
        let given = self.string(field)?;
        let found = choices.into_iter().find(|&it| spelling(it) == given);
        if found.is_none() {
            let help = format!("Use `{}`.", choices.map(spelling).join("` or `"));
            self.fault(field, format_args!("cannot be `{given}`"), help);
        }
        found
    }

    fn expect<T>(
        &mut self,
        field: Field<'_>,
        found: Option<T>,
        kind: &str,
        help: &'static str,
    ) -> Option<T> {
        if found.is_none() {
            self.fault(field, format_args!("should be {kind}"), help);
        }
        found
    }
}

pub(super) fn string(raw: &str) -> Option<Cow<'_, str>> {
    match raw.strip_prefix('"')?.strip_suffix('"')? {
        plain if !plain.contains('\\') => Some(plain.into()),
        _ => serde_json::from_str::<String>(raw).ok().map(Cow::Owned),
    }
}

pub(super) fn elements(raw: &str) -> Option<impl Iterator<Item = &str>> {
    Some(serde_json::from_str::<Vec<&RawValue>>(raw).ok()?.into_iter().map(RawValue::get))
}

pub(super) fn member<'a>(members: &Members<'a>, name: &str) -> Option<&'a str> {
    members.iter().find(|(key, _)| string(key).is_some_and(|it| it == name)).map(|&(_, raw)| raw)
}

/// In order and with repeats, which a map would hide.
pub(super) fn members(raw: &str) -> serde_json::Result<Members<'_>> {
    struct Collect;

    impl<'a> Visitor<'a> for Collect {
        type Value = Members<'a>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Members<'a>, M::Error> {
            let mut members = Vec::new();
            while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
                members.push((key.get(), value.get()));
            }
            Ok(members)
        }
    }

    let mut deserializer = Deserializer::from_str(raw);
    let members = deserializer.deserialize_map(Collect)?;
    deserializer.end().map(|()| members)
}
