//! Reads enums, and finds their cases.

use rustc_hash::FxHashMap;
use yarnspool_runtime::ValueType;

use super::Constant;
use super::solver::{BOOL, NUMBER, STRING, Type};
use crate::report::{Code, Finding};
use crate::source::{Location, Span};
use crate::syntax::{self, Expression, Script, TermKind};

pub(super) struct Enum<'a> {
    pub name: &'a str,
    location: Location,
    pub raw_type: ValueType,
    /// Indexes of [`Enums::values`], by name.
    pub cases: FxHashMap<&'a str, u32>,
    pub first_case: u32,
    first_case_name: &'a str,
}

#[derive(Default)]
pub(super) struct Enums<'a> {
    pub list: Vec<Enum<'a>>,
    pub values: Vec<Constant>,
    by_name: FxHashMap<&'a str, u32>,
    by_case: FxHashMap<&'a str, Vec<u32>>,
}

impl<'a> Enums<'a> {
    pub fn read(scripts: &[Script<'a>], findings: &mut Vec<Finding>) -> Self {
        let mut enums = Self::default();
        for script in scripts {
            script.enums.iter().for_each(|declared| enums.add(script, declared, findings));
        }
        enums
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.by_name.get(name).copied()
    }

    /// The enums that have a case of this name.
    pub fn with_case(&self, case: &str) -> &[u32] {
        self.by_case.get(case).map_or(&[], Vec::as_slice)
    }

    /// The type that a name after `as` stands for.
    pub fn named_type(&self, name: &str) -> Option<Type> {
        match name {
            "number" | "Number" => Some(NUMBER),
            "string" | "String" => Some(STRING),
            "bool" | "Bool" => Some(BOOL),
            _ => self.find(name).map(Type::Enum),
        }
    }

    pub fn value_type(&self, of: Type) -> Option<ValueType> {
        match of {
            Type::Basic(basic) => Some(basic),
            Type::Enum(index) => Some(self.list[index as usize].raw_type),
            Type::Unknown(_) | Type::Mistake => None,
        }
    }

    /// As a script would write it.
    pub fn first_case_name(&self, index: u32) -> String {
        let Enum { name, first_case_name, .. } = &self.list[index as usize];
        format!("{name}.{first_case_name}")
    }

    /// The type in a writer's words.
    pub fn describe(&self, of: Type) -> String {
        match of {
            NUMBER => "a number".into(),
            STRING => "text".into(),
            BOOL => "true or false".into(),
            Type::Enum(index) => format!("a case of `{}`", self.list[index as usize].name),
            Type::Unknown(_) | Type::Mistake => "a value".into(),
        }
    }

    fn add(&mut self, script: &Script<'a>, declared: &syntax::Enum, findings: &mut Vec<Finding>) {
        let (name, location) = (script.slice(declared.name), script.at(declared.name));
        let earlier = self.find(name).map(|index| self.list[index as usize].location);
        if earlier.is_some() || matches!(name, "Number" | "String" | "Bool" | "Any") {
            let finding = Finding::new(
                Code::RedeclaredType,
                format!("There is already a type named `{name}`"),
                location,
                "this name is taken",
            );
            let finding =
                earlier.into_iter().fold(finding, |it, earlier| it.also(earlier, "by this enum"));
            return findings.push(finding.help("Give this enum another name."));
        }

        let (index, first_case) = (self.list.len() as u32, self.values.len() as u32);
        let mut cases = FxHashMap::default();
        let mut raw_values =
            RawValues { script, name: declared.name, first: None, seen: FxHashMap::default() };
        for (position, case) in declared.cases.iter().enumerate() {
            let case_name = script.slice(case.name);
            if cases.insert(case_name, self.values.len() as u32).is_some() {
                findings.push(invalid(
                    script,
                    case.name,
                    &format!("`{name}` already has a case named `{case_name}`"),
                    "Rename or remove it.",
                ));
            } else {
                self.by_case.entry(case_name).or_default().push(index);
            }
            let value = raw_values.check(case).unwrap_or_else(|finding| {
                findings.push(finding);
                None
            });
            self.values.push(value.unwrap_or(Constant::Number(position as f32)));
        }
        let raw_type = raw_values.first.flatten().unwrap_or(ValueType::Number);
        let first_case_name = declared.cases.first().map_or("", |case| script.slice(case.name));
        self.list.push(Enum { name, location, raw_type, cases, first_case, first_case_name });
        self.by_name.insert(name, index);
    }
}

struct RawValues<'s, 'a> {
    script: &'s Script<'a>,
    name: Span,
    /// Once there is a first case, the type of its raw value if it has one.
    first: Option<Option<ValueType>>,
    seen: FxHashMap<String, Span>,
}

impl RawValues<'_, '_> {
    fn check(&mut self, case: &syntax::Case) -> Result<Option<Constant>, Finding> {
        const FORMS: &str = "Use a whole number or text in quotes.";
        let script = self.script;
        let span = case.raw_value.map_or(case.name, |it| script.root(it).span);
        let value = case.raw_value.map(|expression| {
            literal(script, expression).ok_or_else(|| {
                Finding::new(
                    Code::InvalidRawValue,
                    "An enum's values must be written out",
                    script.at(self.name),
                    "in this enum",
                )
                .also(script.at(span), "this has to be worked out")
                .help(FORMS)
            })
        });
        let value = value.transpose()?;
        let key = match &value {
            None => None,
            Some(Constant::Number(number)) if number.fract() == 0.0 => {
                Some((number + 0.0).to_string())
            }
            Some(Constant::String(text)) => Some(text.to_string()),
            Some(_) => return Err(invalid(script, span, "A case cannot have this value", FORMS)),
        };
        let raw_type = value.as_ref().map(Constant::value_type);
        match *self.first.get_or_insert(raw_type) {
            first if first == raw_type => {}
            first if first.is_some() && raw_type.is_some() => {
                return Err(invalid(
                    script,
                    span,
                    "The values of an enum must all be of one type",
                    "Use only numbers, or only text.",
                ));
            }
            _ => {
                return Err(invalid(
                    script,
                    span,
                    "Either every case has a value, or none does",
                    "Give each case a value, or remove them all.",
                ));
            }
        }
        match key.and_then(|key| self.seen.insert(key, span)) {
            Some(earlier) => {
                Err(invalid(script, span, "Two cases have the same value", "Change one of them.")
                    .also(script.at(earlier), "it is first used here"))
            }
            None => Ok(value),
        }
    }
}

fn invalid(script: &Script<'_>, span: Span, message: &str, help: &'static str) -> Finding {
    Finding::new(
        Code::InvalidEnum,
        message.to_owned(),
        script.at(span),
        "this case breaks the rule",
    )
    .help(help)
}

/// The value of an expression that is one literal, or a minus sign and a number.
pub(super) fn literal(script: &Script<'_>, expression: Expression) -> Option<Constant> {
    let (term, is_negated) = match expression.of(&script.terms) {
        [term] => (term, false),
        [term, sign] if (term.kind, sign.kind) == (TermKind::Number, TermKind::Negate) => {
            (term, true)
        }
        _ => return None,
    };
    Some(match term.kind {
        TermKind::Number if is_negated => Constant::Number(-script.number_literal(term.span)),
        TermKind::Number => Constant::Number(script.number_literal(term.span)),
        TermKind::String => Constant::String(script.string_literal(term.span).into()),
        TermKind::Bool(flag) => Constant::Bool(flag),
        _ => return None,
    })
}

/// The two names in `Type.Case`, of which the first may be empty.
pub(super) fn split_case(text: &str) -> (&str, &str) {
    let (owner, case) = text.split_once('.').unwrap_or(("", text));
    (owner.trim(), case.trim())
}
