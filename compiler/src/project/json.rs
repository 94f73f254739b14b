//! JSON with comments, read so that every mistake has a place.

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use crate::report::{Code, Finding};
use crate::source::{FileId, Location, Span};

/// What .NET's reader allows, and no more.
const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// Each getter gives `None` after reporting a value of the wrong kind.
pub(crate) struct JsonReader<'f> {
    pub file: FileId,
    /// The code for every mistake in this file.
    pub code: Code,
    pub findings: &'f mut Vec<Finding>,
}

impl JsonReader<'_> {
    pub fn parse<'a>(&mut self, text: &'a str) -> Option<Object<'a>> {
        const HELP: &str =
            "The file is JSON: names and text go in double quotes, with commas between entries.";
        match parse_to_ast(text, &CollectOptions::default(), &DIALECT).map(|parsed| parsed.value) {
            Ok(Some(Value::Object(root))) => return Some(root),
            Ok(_) => self.report(
                &Range::new(0, 0),
                "This file should hold one JSON object".into(),
                "Start it with `{` and end it with `}`.",
            ),
            Err(error) => {
                let Range { start, end } = error.range();
                let range = Range::new(
                    text.floor_char_boundary(start),
                    text.ceil_char_boundary(end.max(start)),
                );
                self.report(&range, error.kind().to_string(), HELP);
            }
        }
        None
    }

    pub fn location(&self, value: &impl Ranged) -> Location {
        self.file.at(Span::new(value.start()..value.end()))
    }

    pub fn report(&mut self, value: &impl Ranged, message: String, help: &'static str) {
        self.findings.push(
            Finding::new(self.code, message, self.location(value), "the mistake is here")
                .help(help),
        );
    }

    pub fn required<'v, 'a>(
        &mut self,
        object: &'v Object<'a>,
        key: &str,
        help: &'static str,
    ) -> Option<&'v Value<'a>> {
        let value = field(object, key);
        if value.is_none() {
            self.report(
                &Range::new(object.start(), object.start() + 1),
                format!("This needs `{key}`"),
                help,
            );
        }
        value
    }

    pub fn string<'v>(&mut self, value: &'v Value<'_>) -> Option<&'v str> {
        self.expect(
            value,
            value.as_string_lit().map(|it| &*it.value),
            "text",
            "Put it in double quotes.",
        )
    }

    pub fn object<'v, 'a>(&mut self, value: &'v Value<'a>) -> Option<&'v Object<'a>> {
        self.expect(
            value,
            value.as_object(),
            "an object",
            "Write it like `{ \"name\": \"value\" }`.",
        )
    }

    pub fn whole_number(&mut self, value: &Value<'_>) -> Option<u32> {
        let number = value.as_number_lit().and_then(|it| it.value.parse().ok());
        self.expect(value, number, "a whole number", "Write digits, without quotes.")
    }

    fn expect<T>(
        &mut self,
        value: &Value<'_>,
        found: Option<T>,
        kind: &str,
        help: &'static str,
    ) -> Option<T> {
        if found.is_none() {
            self.report(value, format!("This should be {kind}"), help);
        }
        found
    }
}

/// The value of `key` in any letter case. As in .NET the last one counts, and `null` is absence.
pub(crate) fn field<'v, 'a>(object: &'v Object<'a>, key: &str) -> Option<&'v Value<'a>> {
    property(object, key).filter(|value| value.as_null_keyword().is_none())
}

/// As [`field`], but `null` is a value.
pub(crate) fn property<'v, 'a>(object: &'v Object<'a>, key: &str) -> Option<&'v Value<'a>> {
    let found = object.properties.iter().rfind(|it| it.name.as_str().eq_ignore_ascii_case(key));
    found.map(|it| &it.value)
}

/// The elements of an array, or a lone value as if it were in one.
pub(crate) fn elements<'v, 'a>(value: Option<&'v Value<'a>>) -> &'v [Value<'a>] {
    match value {
        Some(Value::Array(array)) => &array.elements,
        other => other.map_or(&[], std::slice::from_ref),
    }
}
