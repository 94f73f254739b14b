//! Turns a tag's properties into ops: an attribute's own, or the cases of a choice.

use std::mem;

use super::{Parser, Placement};
use crate::span::Span;
use crate::text::attribute::{PropertyValue, same_ignoring_case};
use crate::text::escape::placeholder;
use crate::text::plural::Category;
use crate::text::problem::MarkupErrorKind as Kind;
use crate::text::tag::{Form, RawProperty, Tag};
use crate::text::template::{Op, OpKind};

const TRIM_WHITESPACE: &str = "trimwhitespace";

impl Parser<'_> {
    /// Returns whether the tag trims the text after it.
    pub(super) fn attribute_properties(&mut self, tag: &Tag) -> bool {
        let mut properties = mem::take(&mut self.out.properties);
        let mut trims = None;
        for property in &properties {
            self.push_name(OpKind::Property, &property.name);
            let constant = self.property_value(property);
            if self.bytes(&property.name) == TRIM_WHITESPACE.as_bytes() {
                trims = Some(constant == Some(true));
            }
        }
        if trims.is_none() && tag.form == Form::SelfClosing {
            let name = Span::append(&mut self.out.strings, TRIM_WHITESPACE);
            self.push(Op::text(OpKind::Property, name));
            self.push(Op::new(OpKind::Bool, 1, 0));
            trims = Some(true);
        }
        if properties.len() > 1 {
            self.report_repeats(&mut properties);
        }
        self.out.properties = properties;
        trims.unwrap_or(false)
    }

    /// Returns the value if it is a constant Boolean.
    fn property_value(&mut self, property: &RawProperty) -> Option<bool> {
        let text = self.slice(&property.value);
        if text.bytes().any(|byte| matches!(byte, b'{' | b'\\')) {
            let joined = self.push_unfinished();
            let parts = self.counting(|parser| parser.parts(property, false));
            self.finish(joined, Op::new(OpKind::Joined, parts, property.is_quoted.into()));
            return None;
        }
        let value = if property.is_quoted {
            PropertyValue::String(text)
        } else {
            PropertyValue::from_bare(text)
        };
        let op = value.encode(&mut self.out.strings);
        self.push(op);
        value.as_bool()
    }

    pub(super) fn choice(&mut self, kind: OpKind, tag: &Tag) {
        let mut properties = mem::take(&mut self.out.properties);
        let is_value = |it: &&RawProperty| same_ignoring_case(self.slice(&it.name), "value");
        if let Some(value) = properties.iter().find(is_value) {
            self.reopen_suspended();
            let choice = self.push_unfinished();
            let value = self.counting(|parser| parser.parts(value, false));
            let cases =
                self.counting(|parser| properties.iter().for_each(|it| parser.case(kind, it)));
            self.finish(choice, Op::new(kind, value, cases));
        } else {
            self.report(Kind::ChoiceWithoutValue.at(tag.whole.clone()));
        }
        self.report_repeats(&mut properties);
        self.out.properties = properties;
        if tag.form == Form::Open {
            self.expect_no_contents(tag);
        }
    }

    fn case(&mut self, choice: OpKind, property: &RawProperty) {
        let name = self.slice(&property.name);
        if choice == OpKind::Select {
            if same_ignoring_case(name, "value") || same_ignoring_case(name, TRIM_WHITESPACE) {
                return;
            }
            self.push_name(OpKind::Case, &property.name);
        } else {
            let Some(category) = Category::from_name(name) else { return };
            self.push(Op::new(OpKind::Category, category as u32, 0));
        }
        self.parts(property, true);
    }

    fn expect_no_contents(&mut self, tag: &Tag) {
        let closer = self.rest().strip_prefix("[/").map(str::trim_start);
        let after_name = closer.and_then(|it| it.strip_prefix(self.slice(&tag.name)));
        if let Some(rest) = after_name.and_then(|it| it.trim_start().strip_prefix(']')) {
            self.at = self.source.len() - rest.len();
        } else if !closer.is_some_and(|it| it.starts_with(']')) {
            self.report(Kind::ChoiceWithContents.at(tag.whole.clone()));
            self.saw_malformed_tag = true;
        }
    }

    /// Emits a property's value as text and placeholders. In a case, `%` is the chosen value.
    fn parts(&mut self, property: &RawProperty, is_case: bool) {
        let text = self.slice(&property.value);
        if !property.is_quoted && !text.contains(['{', '%']) {
            return self.write(|strings| PropertyValue::from_bare(text).write_to(strings));
        }
        let resume = mem::replace(&mut self.at, property.value.start);
        while self.at < property.value.end {
            let rest = self.slice(&(self.at..property.value.end)).as_bytes();
            match rest {
                [b'\\', b'"' | b'\\' | b'%' | b'[' | b']' | b':' | b'{' | b'}', ..] => {
                    self.at += 1;
                    self.copy(1);
                }
                [b'%', ..] if is_case => {
                    self.push(Op::new(OpKind::Chosen, 0, 0));
                    self.at += 1;
                }
                _ if placeholder(rest).is_some() => drop(self.placeholder(Placement::Data)),
                _ => {
                    let special =
                        rest.iter().skip(1).position(|it| matches!(it, b'\\' | b'%' | b'{'));
                    self.copy(special.map_or(rest.len(), |it| it + 1));
                }
            }
        }
        self.at = resume;
    }

    fn report_repeats(&mut self, properties: &mut [RawProperty]) {
        properties.sort_unstable_by_key(|it| (self.slice(&it.name), it.name.start));
        for [first, second] in properties.array_windows() {
            if self.slice(&first.name) == self.slice(&second.name) {
                self.report(Kind::RepeatedProperty.at(second.name.clone()));
            }
        }
    }

    /// Reserves an op whose operands count the ops after it.
    fn push_unfinished(&mut self) -> usize {
        self.push(Op::new(OpKind::Joined, 0, 0));
        self.out.ops.len() - 1
    }

    fn finish(&mut self, index: usize, op: Op) {
        if let Some(reserved) = self.out.ops.get_mut(index) {
            *reserved = op;
        }
    }
}
