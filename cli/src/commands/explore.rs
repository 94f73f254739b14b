use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use yarnspool_compiler::playtest::{Exploration, Explorer, Trouble, TroubleKind};
use yarnspool_compiler::printable;
use yarnspool_runtime::Table;

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::play::{Stubs, Variables};
use crate::source::Source;

/// Play many routes, and report unreached lines, dead ends and run-time errors
#[derive(Args)]
pub struct Explore {
    #[command(flatten)]
    source: Source,
    /// The node to start at
    #[arg(short, long, value_name = "NODE", default_value = "Start")]
    start_node: String,
    /// How many routes to play
    #[arg(long, value_name = "N", default_value = "1000", value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The same seed plays the same routes
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    stubs: Stubs,
    /// Print one JSON object for each node, unreached line, dead end and error, and a summary
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Row<'a> {
    Node { node: &'a str, file: &'a str, entered: bool, lines: usize, reached: usize },
    Unreached { id: &'a str, text: &'a str, node: &'a str, file: &'a str, line: u32 },
    DeadEnd(TroubleRow<'a>),
    Error(TroubleRow<'a>),
    Summary { runs: u32, ended: usize, lines: usize, reached: usize },
}

#[derive(Serialize)]
struct TroubleRow<'a> {
    file: &'a str,
    line: u32,
    message: &'a str,
    seed: u64,
    /// As `run --json` reads them.
    choices: Vec<usize>,
}

impl Explore {
    pub fn run(self) -> Outcome {
        let table = self.source.table()?;
        let mut explorer = Explorer::default();
        explorer.start_node = self.start_node;
        (explorer.runs, explorer.seed) = (self.runs as usize, self.seed);
        explorer.variables = self.variables.values(&table)?;

        let mut dialogue = self.stubs.dialogue(table.clone())?;
        for name in dialogue.missing_functions() {
            output::warning(&format!("routes that call `{name}` need --stub '{name}=VALUE'"));
        }
        let found = explorer.explore(&mut dialogue)?;

        let mut out = output::results();
        let printed = rows(&table, &found, self.runs).try_for_each(|row| match self.json {
            true => output::json_line(&mut out, &row),
            false => write_row(&mut out, &row),
        });
        let printed = printed.and_then(|()| out.flush());
        if found.troubles().any(|trouble| trouble.kind == TroubleKind::Error) {
            return Err(Failure::Reported);
        }
        Ok(printed?)
    }
}

fn rows<'a>(table: &'a Table, found: &'a Exploration, runs: u32) -> impl Iterator<Item = Row<'a>> {
    let nodes = table.nodes().filter(|node| !node.is_group()).map(|node| Row::Node {
        node: node.name(),
        file: node.file(),
        entered: found.has_entered(node),
        lines: node.lines().count(),
        reached: node.lines().filter(|&line| found.has_reached(line)).count(),
    });
    let unreached = found.unreached().map(|line| Row::Unreached {
        id: line.id(),
        text: line.raw_text(),
        node: line.node().map_or("", |node| node.name()),
        file: line.file(),
        line: line.line_number(),
    });
    let troubles =
        found.troubles().map(|Trouble { kind, file, line_number, message, route, .. }| {
            let choices = route.choices.iter().map(|it| it.map_or(0, |index| index + 1)).collect();
            let row = TroubleRow { file, line: *line_number, message, seed: route.seed, choices };
            if *kind == TroubleKind::Error { Row::Error(row) } else { Row::DeadEnd(row) }
        });
    let lines = table.lines().len();
    let reached = lines - found.unreached().count();
    let summary = Row::Summary { runs, ended: found.routes_ended(), lines, reached };
    nodes.chain(unreached).chain(troubles).chain([summary])
}

fn write_row(out: &mut impl Write, row: &Row<'_>) -> io::Result<()> {
    let text = match row {
        Row::Node { node, entered: false, .. } => format!("{:>13}  {node}", "never run"),
        Row::Node { node, lines, reached, .. } => {
            format!("{:>13}  {node}", format!("{reached} of {lines}"))
        }
        Row::Unreached { file, line, text, .. } => format!("{file}:{line}: never reached: {text}"),
        Row::DeadEnd(trouble) => return write_trouble(out, "dead end", trouble),
        Row::Error(trouble) => return write_trouble(out, "error", trouble),
        Row::Summary { runs, ended, lines, reached } => {
            format!(
                "Reached {reached} of {lines} lines in {runs} routes, of which {ended} came to an end."
            )
        }
    };
    writeln!(out, "{}", printable(&text))
}

fn write_trouble(out: &mut impl Write, label: &str, trouble: &TroubleRow<'_>) -> io::Result<()> {
    let TroubleRow { file, line, message, seed, choices } = trouble;
    writeln!(out, "{}", printable(&format!("{file}:{line}: {label}: {message}")))?;
    // A person is not asked when no option is available.
    let choices: Vec<_> = choices.iter().filter(|&&it| it > 0).map(usize::to_string).collect();
    match choices.is_empty() {
        true => writeln!(out, "    To see it, run with --seed {seed}"),
        false => {
            writeln!(out, "    To see it, run with --seed {seed} and choose {}", choices.join(" "))
        }
    }
}
