//! Reads `.ysls.json`. Its two generations differ in the case of their keys, which is ignored, and
//! in how they give a function's result and further arguments.

use jsonc_parser::ast::{Object, Value};
use yarnspool_runtime::ValueType;

use super::json::{JsonReader, elements, field};
use crate::check::{Definitions, ParameterType, Signature};
use crate::report::{Code, Finding};
use crate::source::FileId;

pub(super) fn read(
    file: FileId,
    text: &str,
    definitions: &mut Definitions,
    findings: &mut Vec<Finding>,
) {
    let json = &mut JsonReader { file, code: Code::InvalidDefinitions, findings };
    let Some(root) = json.parse(text) else { return };
    for (key, known) in
        [("commands", &mut definitions.commands), ("functions", &mut definitions.functions)]
    {
        known.extend(elements(field(&root, key)).iter().filter_map(|value| entry(json, value)));
    }
}

fn entry(json: &mut JsonReader<'_>, value: &Value<'_>) -> Option<(String, Signature)> {
    let entry = json.object(value)?;
    let name = json.required(entry, "yarnName", "Add the name that scripts use.")?;
    let mut signature = Signature::default();

    let parameters = field(entry, "parameters");
    for parameter in elements(parameters) {
        let parameter = json.object(parameter)?;
        let declared = declared_type(parameter, "type");
        if field(parameter, "isParamsArray")
            .and_then(Value::as_boolean_lit)
            .is_some_and(|it| it.value)
        {
            signature.rest = Some(declared);
            continue;
        }
        if declared == ParameterType::Basic(ValueType::Bool) {
            let name = field(parameter, "name").and_then(Value::as_string_lit);
            signature.flags.extend(name.map(|it| it.value.to_string()));
        }
        signature.parameters.push(declared);
        if field(parameter, "defaultValue").is_none() {
            signature.required = signature.parameters.len();
        }
    }
    // The oldest files may not list parameters at all, which says nothing about how many there are.
    if parameters.is_none() || field(entry, "variadicParameterType").is_some() {
        signature.rest = Some(declared_type(entry, "variadicParameterType"));
    }
    signature.result = match field(entry, "return").and_then(Value::as_object) {
        Some(result) => declared_type(result, "type"),
        None => declared_type(entry, "returnType"),
    };
    Some((json.string(name)?.to_owned(), signature))
}

/// A type that we do not know is left unchecked, since editors write these files and add to them.
fn declared_type(object: &Object<'_>, key: &str) -> ParameterType {
    let text = |key| field(object, key).and_then(Value::as_string_lit).map(|it| &*it.value);
    match text(key).unwrap_or_default().to_lowercase().as_str() {
        "number" => ParameterType::Basic(ValueType::Number),
        "bool" => ParameterType::Basic(ValueType::Bool),
        "string" | "node" | "instance" => ParameterType::Basic(ValueType::String),
        "enum" => {
            text("subtype").map_or(ParameterType::Any, |name| ParameterType::Enum(name.to_owned()))
        }
        _ => ParameterType::Any,
    }
}
