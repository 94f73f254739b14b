//! The operators and functions that a host gives to Yarn Spinner's machine.

use yarnspool_compiler::compile_text;
use yarnspool_runtime::Dialogue;
use yarnspool_runtime::Value::{self, Bool, Number, String};

/// Panics unless the operands have the type that the name says.
pub fn operator(owner: &str, method: &str, operands: &[Value]) -> Value {
    let is_owned = |it: &Value| owner == "Enum" || owner == it.value_type().to_string();
    assert!(operands.iter().all(is_owned), "{owner}.{method} is given {operands:?}");
    match (method, operands) {
        ("EqualTo", [left, right]) => Bool(left == right),
        ("NotEqualTo", [left, right]) => Bool(left != right),
        _ if owner == "Enum" => panic!("there is no Enum.{method}"),
        ("UnaryMinus", [Number(number)]) => Number(-number),
        ("Not", [Bool(flag)]) => Bool(!flag),
        ("And", [Bool(left), Bool(right)]) => Bool(left & right),
        ("Or", [Bool(left), Bool(right)]) => Bool(left | right),
        ("Xor", [Bool(left), Bool(right)]) => Bool(left ^ right),
        ("Add", [String(left), String(right)]) => [&**left, &**right].concat().into(),
        ("Add", [Number(left), Number(right)]) => Number(left + right),
        ("Minus", [Number(left), Number(right)]) => Number(left - right),
        ("Multiply", [Number(left), Number(right)]) => Number(left * right),
        ("Divide", [Number(left), Number(right)]) => Number(left / right),
        ("Modulo", [Number(left), Number(right)]) => {
            (left.round_ties_even() as i32 % right.round_ties_even() as i32).into()
        }
        ("LessThan", [Number(left), Number(right)]) => Bool(left < right),
        ("LessThanOrEqualTo", [Number(left), Number(right)]) => Bool(left <= right),
        ("GreaterThan", [Number(left), Number(right)]) => Bool(left > right),
        ("GreaterThanOrEqualTo", [Number(left), Number(right)]) => Bool(left >= right),
        _ => panic!("there is no {owner}.{method} for {operands:?}"),
    }
}

/// The standard library is not what is being tested, so it is borrowed from our runtime.
pub fn standard(name: &str, arguments: &[Value]) -> Value {
    let calls: Vec<_> = (0..arguments.len()).map(|index| format!("argument_{index}()")).collect();
    let script = format!("title: A\n---\n<<declare $result = {name}({})>>\n===", calls.join(", "));
    let mut dialogue = Dialogue::new(compile_text(&script).unwrap());
    for (index, value) in arguments.iter().cloned().enumerate() {
        dialogue.add_function(&format!("argument_{index}"), move || value.clone());
    }
    dialogue.variable("$result").unwrap()
}
