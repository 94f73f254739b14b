use std::io::Write;

use clap::Args;
use serde::Serialize;
use yarnspool_compiler::printable;
use yarnspool_runtime::{Line, Locale, Localizer, Table};

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::play::choose_locale;
use crate::source::Source;

/// List the lines, as a translator sees them
#[derive(Args)]
pub struct Lines {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object for each line
    #[arg(long)]
    json: bool,
    /// The language of the text; an untranslated line falls back as in a game
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// List only this line, with or without its `line:`
    #[arg(long = "id", value_name = "ID")]
    ids: Vec<String>,
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    text: &'a str,
    file: &'a str,
    node: &'a str,
    line: u32,
    metadata: Vec<&'a str>,
    shadow_of: Option<&'a str>,
    locale: &'a str,
}

impl Lines {
    pub fn run(self) -> Outcome {
        let table = self.source.table()?;
        let lines: Vec<_> = if self.ids.is_empty() {
            // All of it is about to be read, and damage would otherwise print as blanks.
            table.verify()?;
            table.lines().collect()
        } else {
            self.ids.iter().map(|id| find(&table, id)).collect::<Outcome<_>>()?
        };
        let mut localizer = Localizer::new(table.clone());
        choose_locale(&mut localizer, self.locale);

        let mut out = output::results();
        for line in lines {
            let localized = localizer.line(line.id(), &[]).map_err(Failure::input)?;
            let row = Row {
                id: line.id(),
                text: localized.raw_text(),
                file: line.file(),
                node: line.node().map_or("", |node| node.title()),
                line: line.line_number(),
                metadata: line.tags().collect(),
                shadow_of: line.shadow_source().map(Line::id),
                locale: localized.locale(),
            };
            if self.json {
                output::json_line(&mut out, &row)?;
            } else {
                let Row { id, file, line, text, .. } = row;
                writeln!(out, "{}", printable(&format!("{id}\t{file}:{line}\t{text}")))?;
            }
        }
        Ok(out.flush()?)
    }
}

fn find<'a>(table: &'a Table, id: &str) -> Outcome<Line<'a>> {
    let line = table.line(id).or_else(|| table.line(&format!("line:{id}")));
    line.ok_or_else(|| Failure::Input(format!("there is no line with the ID `{id}`")))
}
