//! Events for a person at a terminal.

use std::io::{self, IsTerminal, Stdout, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Effects, Style};
use yarnspool_compiler::printable;
use yarnspool_runtime::{Attribute, Command, LocalizedLine, Options};

use super::input::{Input, Reply};
use super::{Answer, Player};
use crate::failure::Outcome;

const DIM: Style = Style::new().dimmed();

const COLORS: [(&str, AnsiColor); 6] = [
    ("cyan", AnsiColor::Cyan),
    ("yellow", AnsiColor::Yellow),
    ("green", AnsiColor::Green),
    ("magenta", AnsiColor::Magenta),
    ("blue", AnsiColor::BrightBlue),
    ("red", AnsiColor::Red),
];

pub struct TerminalPlayer {
    out: AutoStream<Stdout>,
    input: Input,
    /// Whether a line stays up until Enter.
    waits: bool,
    /// In order of first appearance, which gives each its colour.
    speakers: Vec<String>,
}

impl TerminalPlayer {
    pub fn new(input: Input, auto_advance: bool) -> Self {
        // Piped input is taken to be only the choices.
        Self {
            out: anstream::stdout(),
            input,
            waits: !auto_advance && io::stdin().is_terminal(),
            speakers: Vec::new(),
        }
    }

    /// The text with an escape code wherever an attribute starts or ends.
    fn styled(&mut self, line: &LocalizedLine<'_>, base: Style) -> String {
        let styles: Vec<_> =
            line.attributes().filter_map(|it| Some((it.range(), self.style_of(&it)?))).collect();
        let edges = styles.iter().flat_map(|(range, _)| [range.start, range.end]);
        let mut edges: Vec<_> = edges.chain([0, line.text().len()]).collect();
        edges.sort_unstable();
        edges.dedup();
        let pieces = edges.array_windows().map(|&[start, end]| {
            let over = styles.iter().filter(|(range, _)| range.contains(&start));
            let style = over.fold(base, |outer, (_, inner)| {
                (outer | inner.get_effects())
                    .fg_color(inner.get_fg_color().or(outer.get_fg_color()))
            });
            format!(
                "{style}{}{style:#}",
                printable(line.text().get(start..end).unwrap_or_default())
            )
        });
        pieces.collect()
    }

    fn style_of(&mut self, attribute: &Attribute<'_>) -> Option<Style> {
        let named = |name: &str| {
            COLORS
                .iter()
                .find(|(it, _)| it.eq_ignore_ascii_case(name))
                .map(|(_, it)| it.on_default())
        };
        Some(match attribute.name() {
            "character" => {
                self.speaker_color(attribute.property("name")?.as_str()?).on_default().bold()
            }
            "b" | "bold" | "strong" => Effects::BOLD.into(),
            "i" | "italic" | "em" => Effects::ITALIC.into(),
            "s" | "strike" => Effects::STRIKETHROUGH.into(),
            "nomarkup" => return None,
            name @ ("color" | "colour") => named(attribute.property(name)?.as_str()?)?,
            // Whatever the game does with any other tag, the writer can see where it applies.
            name => named(name).unwrap_or(Effects::UNDERLINE.into()),
        })
    }

    fn speaker_color(&mut self, name: &str) -> AnsiColor {
        let index = self.speakers.iter().position(|it| it == name).unwrap_or_else(|| {
            self.speakers.push(name.to_owned());
            self.speakers.len() - 1
        });
        COLORS[index % COLORS.len()].1
    }

    /// Leaves the cursor at the start of a line.
    fn prompt(&mut self, prompt: &str) -> Outcome<Reply> {
        write!(self.out, "{prompt}")?;
        self.flush()?;
        let reply = self.input.wait()?;
        match &reply {
            Reply::Typed(_) if io::stdin().is_terminal() && io::stdout().is_terminal() => {}
            Reply::Typed(input) => writeln!(self.out, "{}", printable(input))?,
            Reply::Ended | Reply::StoryChanged => writeln!(self.out)?,
        }
        Ok(reply)
    }

    fn ask(&mut self, options: Options<'_>) -> Outcome<Answer> {
        loop {
            let input = match self.prompt("> ")? {
                Reply::Typed(input) => input,
                Reply::Ended => return Ok(Answer::InputEnded),
                Reply::StoryChanged => return Ok(Answer::StoryChanged),
            };
            let number = input.parse::<usize>().ok();
            match number.and_then(|number| options.get(number.checked_sub(1)?)) {
                Some(option) if option.is_available => {
                    return Ok(Answer::Choose(Some(option.index)));
                }
                Some(_) => writeln!(self.out, "{DIM}That one is not available.{DIM:#}")?,
                None if number == Some(0) => return Ok(Answer::Choose(None)),

                None => writeln!(
                    self.out,
                    "{DIM}Type a number from 1 to {}, and press Enter.{DIM:#}",
                    options.len()
                )?,
            }
        }
    }
}

impl Player for TerminalPlayer {
    fn line(&mut self, line: LocalizedLine<'_>) -> Outcome<Answer> {
        let text = self.styled(&line, Style::new());
        write!(self.out, "{text}")?;
        // The options that follow are the prompt.
        if !self.waits || line.tags().any(|tag| tag == "lastline") {
            return Ok(writeln!(self.out).map(|()| Answer::GoOn)?);
        }
        Ok(match self.prompt(&format!(" {DIM}↵{DIM:#}"))? {
            Reply::StoryChanged => Answer::StoryChanged,
            Reply::Typed(_) | Reply::Ended => Answer::GoOn,
        })
    }

    fn command(&mut self, command: Command<'_>) -> Outcome {
        Ok(writeln!(self.out, "{DIM}<<{}>>{DIM:#}", printable(command.text()))?)
    }

    fn options(&mut self, options: Options<'_>) -> Outcome<Answer> {
        for option in options.iter() {
            let (style, note) =
                if option.is_available { (Style::new(), "") } else { (DIM, " (unavailable)") };
            let text = self.styled(&option.line, style);
            writeln!(
                self.out,
                "  {style}{}.{style:#} {text}{style}{note}{style:#}",
                option.index + 1
            )?;
        }
        if options.any_available() { self.ask(options) } else { Ok(Answer::Choose(None)) }
    }

    fn end(&mut self) -> Outcome {
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
