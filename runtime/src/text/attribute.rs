use std::fmt;
use std::ops::Range;

use super::template::{Op, OpKind};
use super::{CHARACTER, number};
use crate::span::Span;
use crate::table::records::records;
use crate::value::bool_text;

records! {
    AttributeRecord(24) {
        pub name: Span,
        pub range: Span,
        pub properties: Span,
    }

    PropertyRecord(17) {
        pub name: Span,
        /// `Integer`, `Float`, `Bool` or `String`.
        pub value: Op,
    }
}

/// The value of a markup property.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropertyValue<'a> {
    /// As in `size=2`.
    Integer(i32),
    /// As in `size=2.5`.
    Float(f32),
    /// As in `loop=true`.
    Bool(bool),
    /// As in `tint=red` or `tint="deep blue"`.
    String(&'a str),
}

impl<'a> PropertyValue<'a> {
    /// The number, if it is whole.
    pub fn as_integer(self) -> Option<i32> {
        if let Self::Integer(integer) = self { Some(integer) } else { None }
    }

    /// The number, whole or not.
    pub fn as_float(self) -> Option<f32> {
        match self {
            Self::Integer(integer) => Some(integer as f32),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    /// The Boolean, if this is one.
    pub fn as_bool(self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(flag) } else { None }
    }

    /// The text, if this is a string.
    pub fn as_str(self) -> Option<&'a str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    /// What `text` means without quotes around it.
    #[inline]
    pub(super) fn from_bare(text: &'a str) -> Self {
        match text.as_bytes() {
            [b'-' | b'0'..=b'9', rest @ ..] => match text.parse() {
                Ok(integer) => Self::Integer(integer),
                Err(_) if rest.iter().all(|&it| it.is_ascii_digit() || it == b'.') => {
                    text.parse().map_or(Self::String(text), Self::Float)
                }
                Err(_) => Self::String(text),
            },
            b"true" | b"True" => Self::Bool(true),
            b"false" | b"False" => Self::Bool(false),
            _ => Self::String(text),
        }
    }

    pub(super) fn write_to(self, out: &mut String) {
        match self {
            Self::Integer(integer) => number::write_whole(integer, out),
            Self::Float(float) => number::write(float, out),
            Self::Bool(flag) => out.push_str(bool_text(flag)),
            Self::String(text) => out.push_str(text),
        }
    }

    #[inline]
    pub(super) fn encode(self, strings: &mut String) -> Op {
        match self {
            Self::Integer(integer) => Op::new(OpKind::Integer, integer.cast_unsigned(), 0),
            Self::Float(float) => Op::new(OpKind::Float, float.to_bits(), 0),
            Self::Bool(flag) => Op::new(OpKind::Bool, flag.into(), 0),
            Self::String(text) => Op::text(OpKind::String, Span::append(strings, text)),
        }
    }

    pub(super) fn decode(op: &Op, strings: &'a str) -> Option<Self> {
        Some(match op.kind()? {
            OpKind::Integer => Self::Integer(op.first().cast_signed()),
            OpKind::Float => Self::Float(f32::from_bits(op.first())),
            OpKind::Bool => Self::Bool(op.first() != 0),
            OpKind::String => Self::String(strings.get(op.operands.range())?),
            _ => return None,
        })
    }
}

impl fmt::Display for PropertyValue<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_to(&mut text);
        formatter.pad(&text)
    }
}

/// A markup tag, and the part of the finished text that it covers.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    name: &'a str,
    range: Span,
    properties: &'a [PropertyRecord],
    strings: &'a str,
    /// The `name` property of a speaker that a colon marked, which has no record.
    speaker: Option<&'a str>,
}

impl<'a> Attribute<'a> {
    #[inline]
    pub(super) fn new(
        record: &AttributeRecord,
        all: &'a [PropertyRecord],
        strings: &'a str,
    ) -> Self {
        let properties = all.get(record.properties.range()).unwrap_or_default();
        Self {
            name: record.name.of(strings),
            range: record.range,
            properties,
            strings,
            speaker: None,
        }
    }

    #[inline]
    pub(super) fn speaker(name: &'a str, end: usize) -> Self {
        let range = Span::new(0..end);
        Self { name: CHARACTER, range, properties: &[], strings: "", speaker: Some(name) }
    }

    /// The tag's name.
    #[inline]
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The UTF-8 bytes of the finished text that it covers. Empty for a self-closing tag.
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.range.range()
    }

    /// The names and values of its properties, in order.
    pub fn properties(&self) -> impl Iterator<Item = (&'a str, PropertyValue<'a>)> + use<'a> {
        let strings = self.strings;
        let recorded = self.properties.iter().filter_map(move |property| {
            Some((property.name.of(strings), PropertyValue::decode(&property.value, strings)?))
        });
        self.speaker.map(|name| ("name", PropertyValue::String(name))).into_iter().chain(recorded)
    }

    /// The property with this name, in any letter case. In `[wave=2]` it is named `wave`.
    pub fn property(&self, name: &str) -> Option<PropertyValue<'a>> {
        self.properties().find_map(|(key, value)| same_ignoring_case(key, name).then_some(value))
    }
}

pub(super) fn same_ignoring_case(left: &str, right: &str) -> bool {
    if left.is_ascii() && right.is_ascii() {
        return left.eq_ignore_ascii_case(right);
    }
    left.chars().flat_map(char::to_lowercase).eq(right.chars().flat_map(char::to_lowercase))
}

impl PartialEq for Attribute<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.range()) == (other.name, other.range())
            && self.properties().eq(other.properties())
    }
}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}({:?}", self.name, self.range())?;
        for (name, value) in self.properties() {
            match value {
                PropertyValue::String(text) => write!(formatter, " {name}={text:?}")?,
                _ => write!(formatter, " {name}={value}")?,
            }
        }
        formatter.write_str(")")
    }
}
