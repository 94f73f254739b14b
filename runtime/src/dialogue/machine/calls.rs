//! The instruction that calls a function.

use super::run::{BAD_CODE, BYTES_PER_INSTRUCTION};
use super::{Interpreter, Machine};
use crate::dialogue::error::{DialogueError, DialogueErrorKind as Kind, FunctionError};
use crate::dialogue::functions::Callee;
use crate::dialogue::library::Call;
use crate::table::records::TypeCode;
use crate::{Value, ValueType, limits};

impl Interpreter<'_> {
    pub(super) fn is_standard(&mut self, index: usize) -> bool {
        matches!(self.functions.resolve(self.table, index), Some(Callee::Standard(_)))
    }

    pub(super) fn call(&mut self, index: usize) -> Result<(), DialogueError> {
        let Self { table, scope, functions, .. } = self;
        let Machine { stack, random, .. } = self.machine;
        let record = table.sections().functions.get(index).ok_or(BAD_CODE)?;
        let name = || table.function_name(index);
        let first = stack.len().checked_sub(record.arguments.get() as usize).ok_or(BAD_CODE)?;
        let arguments = stack.get(first..).ok_or(BAD_CODE)?;

        let outcome = match functions.resolve(table, index) {
            None => return Err(Kind::UnknownFunction(name().to_owned()).into()),
            Some(Callee::Game(function)) => functions.call(function, arguments),
            Some(Callee::Standard(function)) => {
                let visits = |node: &str| {
                    let variable = table.variable_at(table.node(node)?.visits_variable()?).ok()?;
                    scope.count(variable).ok()
                };
                let visits = &|node: &str| visits(node).unwrap_or(0.0);
                (function.run)(&mut Call { arguments, random, visits }).map(Some)
            }
        };
        let expected = TypeCode::from_byte(record.result).ok_or(BAD_CODE)?.value_type();
        let result = outcome.and_then(|result| as_expected(result, expected));
        let result = result.map_err(|cause| Kind::Function { name: name().to_owned(), cause })?;

        let length = |value: &Value| value.as_str().map_or(0, str::len);
        if length(&result) > limits::STRING_BYTES {
            return Err(Kind::StringTooLong.into());
        }
        let handled = stack.drain(first..).map(|it| length(&it)).sum::<usize>() + length(&result);
        stack.push(result);
        self.spend(handled / BYTES_PER_INSTRUCTION)
    }
}

/// With no type expected the result is only shown or dropped, so a function may give nothing.
fn as_expected(result: Option<Value>, expected: Option<ValueType>) -> Result<Value, FunctionError> {
    match expected {
        None => Ok(result.unwrap_or_else(|| "".into())),
        Some(expected) => {
            result.filter(|it| it.value_type() == expected).ok_or(FunctionError::Result(expected))
        }
    }
}
