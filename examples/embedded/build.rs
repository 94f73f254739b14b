//! Compiles the story, and checks it against what the game offers.

use yarnspool_compiler::build::{Build, Type};

fn main() {
    Build::new("dialogue")
        .function("fare", [Type::Enum("Weather")], Type::Number)
        .command("ring_bell", [Type::Number])
        .run();
}
