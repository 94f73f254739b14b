//! Compiles the story beside this file, maps the table, and plays it in the terminal.

use std::error::Error;
use std::io::{self, Write};
use std::{env, path::Path};

use yarnspool_compiler::Project;
use yarnspool_runtime::{Dialogue, Event, Options, Table};

fn main() -> Result<(), Box<dyn Error>> {
    // A real game does this part when it is built, and ships only the table.
    let story = Path::new(env!("CARGO_MANIFEST_DIR")).join("story/Lighthouse.yarnproject");
    let table_path = env::current_exe()?.with_extension("spool");
    Project::load(&[story])?.compile()?.write(&table_path)?;

    let mut dialogue = Dialogue::new(Table::open(&table_path)?);
    dialogue.add_function("days_since_lamp_lit", || 3);
    dialogue.start("Start")?;

    while let Some(event) = dialogue.advance()? {
        match event {
            Event::Line(line) => match line.character() {
                Some(name) => println!("{name:>8}  {}", line.text_without_character()),
                None => println!("\n{}\n", line.text()),
            },
            Event::Options(options) => match ask(options)? {
                Some(index) => dialogue.choose(index)?,
                None => dialogue.stop(),
            },
            Event::Command(command) if command.name() == "sound" => {
                println!("{:>8}  ({})", "", command.argument(0).unwrap_or("silence"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// Gives `None` when the input ends.
fn ask(options: Options<'_>) -> io::Result<Option<usize>> {
    let available: Vec<_> = options.iter().filter(|option| option.is_available).collect();
    println!();
    for (number, option) in (1..).zip(&available) {
        println!("{number:>7}.  {}", option.line.text());
    }
    loop {
        print!("{:>8}  ", ">");
        io::stdout().flush()?;
        let Some(input) = io::stdin().lines().next().transpose()? else { return Ok(None) };
        let number = input.trim().parse::<usize>().ok();
        if let Some(option) = number.and_then(|number| available.get(number.checked_sub(1)?)) {
            println!();
            return Ok(Some(option.index));
        }
    }
}
