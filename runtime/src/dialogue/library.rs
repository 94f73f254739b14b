//! The functions that every script can call.

#![allow(missing_docs, reason = "public only for the compiler")]

use super::error::FunctionError;
use super::functions::argument;
use super::{Random, format};
use crate::{Value, ValueType};

/// What a standard function can reach besides its arguments.
pub(super) struct Call<'a> {
    pub arguments: &'a [Value],
    pub random: &'a mut Random,
    pub visits: &'a dyn Fn(&str) -> f32,
}

impl Call<'_> {
    fn number(&self, index: usize) -> Result<f32, FunctionError> {
        argument::<f32>(self.arguments, index)
    }

    fn value(&self, index: usize) -> Result<Value, FunctionError> {
        argument::<Value>(self.arguments, index)
    }

    fn visits(&self) -> Result<f32, FunctionError> {
        argument::<&str>(self.arguments, 0).map(self.visits)
    }
}

type Outcome = Result<Value, FunctionError>;

/// A standard function, with the signature that the compiler checks calls against.
pub struct StandardFunction {
    pub name: &'static str,
    /// `None` takes any type.
    pub parameters: &'static [Option<ValueType>],
    pub result: ValueType,
    /// Whether its result is always whole, and so is shown with all its digits.
    pub is_whole: bool,
    pub(super) run: fn(&mut Call<'_>) -> Outcome,
}

const NUMBER: Option<ValueType> = Some(ValueType::Number);
const STRING: Option<ValueType> = Some(ValueType::String);
const ANY: Option<ValueType> = None;

const fn function(
    name: &'static str,
    parameters: &'static [Option<ValueType>],
    result: ValueType,
    run: fn(&mut Call<'_>) -> Outcome,
) -> StandardFunction {
    StandardFunction { name, parameters, result, is_whole: false, run }
}

const fn whole(name: &'static str, run: fn(&mut Call<'_>) -> Outcome) -> StandardFunction {
    StandardFunction { is_whole: true, ..function(name, &[NUMBER], ValueType::Number, run) }
}

/// All but `has_any_content`, which runs code and so is an instruction.
pub static STANDARD_FUNCTIONS: &[StandardFunction] = {
    use ValueType::{Bool, Number, String};
    &[
        function("string", &[ANY], String, string),
        function("number", &[ANY], Number, |call| convert(call.value(0)?, Number)),
        function("bool", &[ANY], Bool, |call| convert(call.value(0)?, Bool)),
        function("format_invariant", &[NUMBER], String, string),
        function("format", &[STRING, ANY], String, format),
        function("random", &[], Number, |call| Ok(call.random.fraction().into())),
        function("random_range", &[NUMBER, NUMBER], Number, random_range),
        function("random_range_float", &[NUMBER, NUMBER], Number, random_range_float),
        whole("dice", dice),
        function("min", &[NUMBER, NUMBER], Number, |call| extreme(call, f32::min)),
        function("max", &[NUMBER, NUMBER], Number, |call| extreme(call, f32::max)),
        whole("round", |call| Ok(call.number(0)?.round_ties_even().into())),
        function("round_places", &[NUMBER, NUMBER], Number, round_places),
        whole("floor", |call| Ok(call.number(0)?.floor().into())),
        whole("ceil", |call| Ok(call.number(0)?.ceil().into())),
        whole("int", |call| Ok(call.number(0)?.trunc().into())),
        whole("inc", |call| Ok((call.number(0)?.floor() + 1.0).into())),
        whole("dec", |call| Ok((call.number(0)?.ceil() - 1.0).into())),
        function("decimal", &[NUMBER], Number, |call| Ok(call.number(0)?.fract().into())),
        function("visited", &[STRING], Bool, |call| Ok((call.visits()? > 0.0).into())),
        function("visited_count", &[STRING], Number, |call| Ok(call.visits()?.into())),
    ]
};

fn failure(message: impl Into<String>) -> FunctionError {
    FunctionError::Failed(message.into())
}

fn string(call: &mut Call<'_>) -> Outcome {
    Ok(match call.value(0)? {
        string @ Value::String(_) => string,
        other => other.to_string().into(),
    })
}

fn convert(value: Value, to: ValueType) -> Outcome {
    Ok(match (value, to) {
        (Value::String(text), _) => {
            to.parse(&text).ok_or_else(|| failure(format!("`{text}` is not a {to}")))?
        }
        (Value::Bool(flag), ValueType::Number) => f32::from(flag).into(),
        (Value::Number(number), ValueType::Bool) => (number != 0.0).into(),
        (same, _) => same,
    })
}

fn format(call: &mut Call<'_>) -> Outcome {
    let pattern = argument::<crate::YarnString>(call.arguments, 0)?;
    format::format(&pattern, &call.value(1)?)
        .map(Value::String)
        .map_err(|error| failure(error.to_string()))
}

/// Unlike Rust's, Yarn's `min` and `max` pass NaN on.
fn extreme(call: &mut Call<'_>, pick: fn(f32, f32) -> f32) -> Outcome {
    let (left, right) = (call.number(0)?, call.number(1)?);
    Ok(if left.is_nan() || right.is_nan() { f32::NAN } else { pick(left, right) }.into())
}

fn round_places(call: &mut Call<'_>) -> Outcome {
    let places = argument::<i32>(call.arguments, 1)?;
    if !(0..=15).contains(&places) {
        return Err(failure(format!("it rounds to between 0 and 15 places, not {places}")));
    }
    let scale = 10f64.powi(places);
    Ok(((f64::from(call.number(0)?) * scale).round_ties_even() / scale).into())
}

fn dice(call: &mut Call<'_>) -> Outcome {
    Ok((call.random.below(argument::<u64>(call.arguments, 0)?) + 1).into())
}

fn random_range(call: &mut Call<'_>) -> Outcome {
    let (low, high) = (call.number(0)?, call.number(1)?);
    let count = f64::from(high.trunc()) - f64::from(low.trunc()) + 1.0;
    if !(0.0..f64::INFINITY).contains(&count) {
        return Err(failure(format!("there are no numbers from {low} up to {high}")));
    }
    Ok((low + call.random.below(count as u64) as f32).into())
}

fn random_range_float(call: &mut Call<'_>) -> Outcome {
    let (low, high) = (f64::from(call.number(0)?), f64::from(call.number(1)?));
    Ok((low + (high - low) * f64::from(call.random.fraction())).into())
}
