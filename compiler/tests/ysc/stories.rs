//! The corpus plays the same from a `.yarnc` file as from a table, by any route.

use std::fs;

use yarnspool_runtime::{self as runtime, Dialogue, LocalizedLine, Saliency, Value};

use crate::decode::Program;
use crate::machine::{Event, Line, Machine};

const ROUTES: u64 = 12;
const EVENTS: usize = 300;

macro_rules! stories {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            let name = stringify!($name).replace('_', "-");
            let script = fs::read_to_string(format!("../test-corpus/stories/{name}.yarn"));
            plays_alike(&script.unwrap());
        }
    )*};
}

stories!(commands detours enums expressions line_groups lines node_groups once options smart_variables);

#[test]
fn awkward_names_and_empty_nodes() {
    plays_alike(
        "title: Start\n---\n<<declare $next = \"Empty\">>\n<<detour {$next}>>\n<<call double(1)>>
<<detour Bark>>\n<<detour Bark>>\n<<detour Bark>>
{visited_count(\"Bark\")} {visited_count(\"Empty\")} {has_any_content(\"Bark\")}\n===
title: Empty\n---\n===
title: Bark\nwhen: once\nwhen: not visited(\"Start\")\n---\nFirst. #line:a;b\n===
title: Bark\nwhen: once if true\nsubtitle: empty\n---\n===",
    );
}

fn plays_alike(script: &str) {
    let output = crate::compile(script);
    let (program, table) = (Program::decode(output.program()), output.compiled().to_table());
    for seed in 0..ROUTES {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut machine = Machine::start(&program, "Start");
        let mut dialogue = Dialogue::new(table.clone());
        dialogue.set_saliency(Saliency::BestLeastRecent);
        dialogue.start("Start").unwrap();
        let double = |all: &[Value]| Value::from(all[0].as_number().unwrap() * 2.0);
        let player_name = |_: &[Value]| Value::from("Wren");
        for (name, function) in
            [("double", double as fn(&[Value]) -> _), ("player_name", player_name)]
        {
            machine.functions.insert(name.into(), Box::new(function));
            dialogue.add_function(name, function);
        }

        for _ in 0..EVENTS {
            let event = machine.advance();
            assert_eq!(event, next_event(&mut dialogue), "route {seed}");
            match event {
                Event::Options(options) => {
                    let index = random.usize(..=options.len()).checked_sub(1);
                    machine.choose(index);
                    match index {
                        Some(index) => dialogue.choose(index).unwrap(),
                        None => dialogue.choose_none().unwrap(),
                    }
                }
                Event::End => break,
                _ => {}
            }
        }
        for variable in table.variables() {
            let name = variable.name();
            let value = match variable.is_smart() {
                true => machine.smart(name),
                false if name.contains(".ViewCount.") => {
                    machine.variables.get(name).cloned().unwrap_or(0.into())
                }
                false => machine.stored(name),
            };
            assert_eq!(value.to_string(), dialogue.variable(name).unwrap().to_string(), "{name}");
        }
    }
}

fn next_event(dialogue: &mut Dialogue) -> Event {
    let line = |line: LocalizedLine| Line {
        id: line.id().into(),
        values: line.values().iter().map(Value::to_string).collect(),
    };
    match dialogue.advance().unwrap() {
        None => Event::End,
        Some(runtime::Event::Line(it)) => Event::Line(line(it)),
        Some(runtime::Event::Command(command)) => Event::Command(command.text().into()),
        Some(runtime::Event::Options(options)) => {
            Event::Options(options.iter().map(|it| (line(it.line), it.is_available)).collect())
        }
        Some(_) => next_event(dialogue),
    }
}
