//! Writes Rust for a story's nodes, variables and enums.
//!
//! A script's text appears only as a string literal or by way of [`identifiers`]. Paths are written
//! in full, because a script may have an enum named `Option` or `Value`.

use std::fmt::{self, Formatter};

use yarnspool_runtime::ValueType;

use super::identifiers::{Style, identifiers};
use crate::check::{Constant, Program, Storage};

const ALLOW: &str =
    "#[allow(dead_code, missing_docs, non_camel_case_types, clippy::all, clippy::pedantic)]";

pub(super) fn rust(program: &Program<'_>) -> String {
    let enums = Enum::all(program);
    let source = fmt::from_fn(|out| {
        writeln!(out, "/// The titles of the story's nodes.\n{ALLOW}\npub mod nodes {{")?;
        write_nodes(program, out)?;
        writeln!(out, "}}\n\n/// The story's variables.\n{ALLOW}\npub mod variables {{")?;
        write_variables(program, &enums, out)?;
        writeln!(out, "}}\n\n/// The story's enums.\n{ALLOW}\npub mod enums {{")?;
        enums.iter().try_for_each(|it| it.write(out))?;
        writeln!(out, "}}")
    });
    source.to_string()
}

fn write_nodes(program: &Program<'_>, out: &mut Formatter<'_>) -> fmt::Result {
    let plain = program.nodes.written.iter().filter(|it| it.group.is_none()).map(|it| &*it.name);
    let titles: Vec<_> = plain.chain(program.nodes.groups.iter().map(|it| &*it.name)).collect();
    for (constant, title) in identifiers(&titles, Style::Constant).iter().zip(titles) {
        writeln!(out, "    pub const {constant}: &str = {title:?};")?;
    }
    Ok(())
}

fn write_variables(program: &Program<'_>, enums: &[Enum], out: &mut Formatter<'_>) -> fmt::Result {
    let variables = program.types.variables.iter().filter_map(|variable| match &variable.storage {
        Storage::Stored(initial) => Some((variable, "StoredVariable", initial.value_type())),
        Storage::Smart { value_type, .. } => Some((variable, "SmartVariable", *value_type)),
        Storage::Generated(_) => None,
    });
    let names: Vec<_> = variables.clone().map(|(it, ..)| it.name.trim_start_matches('$')).collect();
    let constants = identifiers(&names, Style::Constant);
    for (constant, (variable, kind, value_type)) in constants.iter().zip(variables) {
        let of = match (variable.of_enum, value_type) {
            (Some(index), _) => &format!("super::enums::{}", enums[index as usize].identifier),
            (None, ValueType::Number) => "f32",
            (None, ValueType::Bool) => "bool",
            (None, ValueType::String) => "String",
        };
        writeln!(out, "    pub const {constant}: super::runtime::{kind}<{of}> =")?;
        writeln!(out, "        super::runtime::{kind}::new({:?});", variable.name.as_str())?;
    }
    Ok(())
}

struct Enum<'a> {
    name: &'a str,
    identifier: String,
    /// Each identifier, with its raw value.
    cases: Vec<(String, &'a Constant)>,
}

impl<'a> Enum<'a> {
    fn all(program: &'a Program<'_>) -> Vec<Self> {
        let declared = program.scripts.iter().flat_map(|it| it.enums.iter().map(move |e| (it, e)));
        let names: Vec<_> = declared.clone().map(|(script, it)| script.slice(it.name)).collect();
        let mut raw_values = program.types.cases.iter();
        let enums = declared.zip(identifiers(&names, Style::Type));
        let enums = enums.map(|((script, declared), identifier)| {
            let names: Vec<_> = declared.cases.iter().map(|it| script.slice(it.name)).collect();
            let cases = identifiers(&names, Style::Type).into_iter().zip(&mut raw_values).collect();
            Self { name: script.slice(declared.name), identifier, cases }
        });
        enums.collect()
    }

    fn write(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { name, identifier, cases } = self;
        let rows = |row: fn(&str, &str) -> String| -> String {
            cases.iter().map(|(case, raw)| row(case, &literal(raw)) + "\n").collect()
        };
        let variants = rows(|case, _| format!("        {case},"));
        let from_raw = rows(|case, raw| format!("                {raw} => Some(Self::{case}),"));
        let to_raw =
            rows(|case, raw| format!("                Case::{case} => Self::from({raw}),"));
        let expected = format!("a case of `{name}`");
        let reader = match cases.first() {
            Some((_, Constant::String(_))) => "as_str",
            _ => "as_number",
        };
        write!(
            out,
            "    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum {identifier} {{
{variants}    }}

    impl super::runtime::Argument for {identifier} {{
        type Borrowed<'a> = Self;
        const EXPECTED: &'static str = {expected:?};

        fn from_value(value: &super::runtime::Value) -> ::core::option::Option<Self> {{
            match value.{reader}()? {{
{from_raw}                _ => None,
            }}
        }}
    }}

    impl ::core::convert::From<{identifier}> for super::runtime::Value {{
        fn from(case: {identifier}) -> Self {{
            use self::{identifier} as Case;
            match case {{
{to_raw}            }}
        }}
    }}
"
        )
    }
}

fn literal(constant: &Constant) -> String {
    match constant {
        Constant::Number(number) => format!("{number:?}_f32"),
        Constant::Bool(flag) => flag.to_string(),
        Constant::String(text) => format!("{:?}", text.as_str()),
    }
}
