//! Plays a story that is part of the program. Renaming a node, variable or case in the script stops
//! this file from compiling.

use std::error::Error;

use yarnspool_runtime::{Dialogue, DialogueOption, Event, include_table};

use self::story::enums::Weather;
use self::story::{nodes, variables};

mod story {
    yarnspool_runtime::include_names!("dialogue");
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut dialogue = Dialogue::new(include_table!("dialogue")?);
    dialogue.add_function("fare", |weather: Weather| if weather == Weather::Fog { 5 } else { 2 });
    variables::WEATHER.set(&mut dialogue, Weather::Fog)?;
    variables::COINS.set(&mut dialogue, 5.0)?;
    dialogue.start(nodes::JETTY)?;

    while let Some(event) = dialogue.advance()? {
        match event {
            Event::Line(line) => println!("{}", line.text()),
            Event::Options(options) => match options.iter().find(|it| it.is_available) {
                Some(DialogueOption { index, line, .. }) => {
                    println!("> {}", line.text());
                    dialogue.choose(index)?;
                }
                None => dialogue.choose_none()?,
            },
            Event::Command(command) => println!("({})", command.text()),
            _ => {}
        }
    }
    if variables::IS_BROKE.get(&dialogue)? {
        println!("Your purse is empty.");
    }
    Ok(())
}
