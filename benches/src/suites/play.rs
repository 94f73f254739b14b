//! Whole dialogues, with their text.

use std::hint::black_box;

use rustc_hash::FxHashMap;
use yarnspool_runtime::{Dialogue, Event, LineError, LineProvider, LineRequest, LocalizedLine};

use crate::bench::{Target, Work};
use crate::game::{Game, Prose, line_id};
use crate::{Bench, peer};

pub fn run(bench: &mut Bench) {
    let game = Game::new(10_000);
    against_peer(bench, "Play through, per event", 500.0, Dialogue::new(game.table()), &game);

    // The peer's markup parser is private, so both sides play a node of nothing but such lines.
    let mut prose = Prose::new();
    let lines: FxHashMap<_, _> = (0..1000)
        .map(|it| (line_id(it), format!("{}: {}", prose.speaker(), prose.marked_up())))
        .collect();
    let body = lines.iter().map(|(id, text)| format!("{text} #{id}\n")).collect::<Vec<_>>();
    let nodes = body.chunks(40).enumerate().map(|(index, lines)| {
        let title = if index == 0 { "Start".to_owned() } else { format!("N{index}") };
        let jump = if (index + 1) * 40 < body.len() {
            format!("<<jump N{}>>\n", index + 1)
        } else {
            String::new()
        };
        format!("title: {title}\n---\n{}{jump}===\n", lines.concat())
    });
    let game = Game::new(0);
    game.write("Markup.yarn", &nodes.collect::<String>());
    let mut dialogue = Dialogue::new(game.table());
    dialogue.localizer_mut().set_provider(RawText(lines));
    against_peer(bench, "Markup parsed at run time, per line", 50.0, dialogue, &game);
}

/// Makes every line go through the parser.
struct RawText(FxHashMap<String, String>);

impl LineProvider for RawText {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        let text = &self.0[request.source().id()];
        Ok(request.finish(text, "en"))
    }
}

fn against_peer(bench: &mut Bench, label: &str, times: f64, mut ours: Dialogue, game: &Game) {
    let mut theirs = peer::dialogue(game.folder());
    let events = play(&mut ours);
    assert_eq!(events, peer::play(&mut theirs));
    let ours = Work::new("ours", events, || _ = play(&mut ours));
    bench.compare(
        label,
        Target::Faster(times),
        ours,
        Work::new("yarnspinner", events, || _ = peer::play(&mut theirs)),
    );
}

/// Plays from `Start`, reading each text and attribute and always taking the first option. Returns
/// how many lines, option groups and commands there were.
pub fn play(dialogue: &mut Dialogue) -> usize {
    dialogue.start("Start").unwrap();
    let mut events = 0;
    while let Some(event) = dialogue.advance().unwrap() {
        match event {
            Event::Line(line) => read(line),
            Event::Command(command) => _ = black_box((command.name(), command.argument(0))),
            Event::Options(options) => {
                options.iter().for_each(|option| read(option.line));
                dialogue.choose(0).unwrap();
            }
            _ => continue,
        }
        events += 1;
    }
    events
}

pub fn read(line: LocalizedLine<'_>) {
    black_box(line.text());
    line.attributes().for_each(|attribute| _ = black_box((attribute.name(), attribute.range())));
}
