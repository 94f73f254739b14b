//! Random stories are saved, edited at random away from the saved place, and restored. What
//! follows must be what follows that place in a play-through of the edited story from its start.

use fastrand::Rng;
use yarnspool_compiler::Project;
use yarnspool_runtime::{Dialogue, Event, IfLost, Table};

#[derive(Clone)]
struct Row {
    depth: usize,
    text: String,
    /// A line or command that changes no state, and that nothing is named after.
    is_filler: bool,
}

struct Writer {
    random: Rng,
    count: usize,
    /// Whether lines repeat each other's text.
    has_twins: bool,
}

impl Writer {
    /// Each line and option has a `#row:` tag, which tells twins apart for the test alone.
    fn line(&mut self, text: &str) -> String {
        self.count += 1;
        let (count, is_tagged) = (self.count, self.random.u8(..4) == 0);
        let word = if self.has_twins { self.random.usize(..12) } else { count };
        let id = if is_tagged { format!(" #line:{count}") } else { String::new() };
        format!("w{word}{text}{id} #row:{count}")
    }

    fn filler(&mut self, depth: usize) -> Row {
        let text = match self.random.u8(..6) {
            0 => format!("<<act {}>>", self.unique()),
            1 => "// A note.".into(),
            2 => self.line(" {$n}"),
            _ => self.line(""),
        };
        Row { depth, text, is_filler: true }
    }

    fn unique(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    fn block(&mut self, rows: &mut Vec<Row>, node: usize, depth: usize) {
        let fixed = |depth, text: String| Row { depth, text, is_filler: false };
        for _ in 0..self.random.usize(1..6) {
            match self.random.u8(..if depth < 2 { 9 } else { 5 }) {
                0..3 => rows.push(self.filler(depth)),
                3 => rows.push(fixed(depth, "<<set $n += dice(6)>>".into())),
                4 => {
                    let text = format!("once{} <<once>> #row:{0}", self.unique());
                    rows.push(fixed(depth, text));
                }
                5 | 6 if node < 3 => {
                    // Two detours to one node are twins.
                    let again = format!("<<detour Node{}>>", node + 1);
                    if self.has_twins || rows.iter().all(|row| row.text != again) {
                        rows.push(fixed(depth, again));
                    }
                }
                7 => {
                    rows.push(fixed(depth, "<<if $n % 2 == 0>>".into()));
                    self.block(rows, node, depth + 1);
                    rows.push(fixed(depth, "<<endif>>".into()));
                }
                _ => {
                    for _ in 0..2 {
                        rows.push(fixed(depth, format!("-> {}", self.line(""))));
                        self.block(rows, node, depth + 1);
                    }
                    rows.push(fixed(depth, "<<set $n += 0>>".into()));
                }
            }
        }
    }

    fn edit(&mut self, nodes: &mut [Vec<Row>], kept: &str) {
        let rows = &mut nodes[self.random.usize(..nodes.len())];
        let at = self.random.usize(..rows.len());
        let can_remove = rows[at].is_filler && !rows[at].text.ends_with(kept) && rows.len() > 1;
        match self.random.u8(..4) {
            0 if can_remove => drop(rows.remove(at)),
            1 if rows[at].text.starts_with("->") => {
                let text = format!("-> added{} #added", self.unique());
                rows.insert(at, Row { depth: rows[at].depth, text, is_filler: false });
            }
            // A row between two options would split their group.
            _ if rows[at].text.starts_with("->") => {}
            2 => {
                let text = format!("<<declare $added{} = 1>>", self.unique());
                rows.insert(at, Row { depth: rows[at].depth, text, is_filler: false });
            }
            _ => rows.insert(at, self.filler(rows[at].depth)),
        }
    }

    /// In a new order and in files with new names, each time.
    fn compile(&mut self, nodes: &[Vec<Row>]) -> (Table, String) {
        let script = |(index, rows): (usize, &Vec<Row>)| {
            let rows = rows.iter().map(|row| format!("{}{}\n", "    ".repeat(row.depth), row.text));
            format!("title: Node{index}\n---\n{}===\n", rows.collect::<String>())
        };
        let mut scripts: Vec<_> = nodes.iter().enumerate().map(script).collect();
        scripts.push(format!("title: Added{}\n---\n<<declare $n = 0>>\n===\n", self.unique()));
        let whole = scripts.concat();
        self.random.shuffle(&mut scripts);
        let files = scripts.into_iter().map(|it| (format!("{}.yarn", self.random.u32(..)), it));
        (Project::from_scripts(files).compile().unwrap().to_table(), whole)
    }
}

/// How the event's row ends, and its text.
fn shown(event: Event<'_>) -> Option<(String, String)> {
    let row = |line: yarnspool_runtime::LocalizedLine<'_>| {
        Some((format!("#row:{}", line.metadata("row")?), line.text().to_owned()))
    };
    match event {
        Event::Line(line) => row(line),
        Event::Options(options) => options.iter().find_map(|option| row(option.line)),
        Event::Command(command) => Some((format!("<<{}>>", command.text()), command.text().into())),
        _ => None,
    }
}

/// Goes to the next line, command or options. The choice never falls on an added option.
fn step(dialogue: &mut Dialogue) -> Option<(String, String)> {
    if let Some(Event::Options(options)) = dialogue.current() {
        let row = |index| options.get(index).unwrap().line.metadata("row").map(xor_of_bytes);
        let original = (0..options.len()).filter(|&index| row(index).is_some());
        dialogue.choose(original.max_by_key(|&index| row(index)).unwrap()).unwrap();
    }
    loop {
        if let Some(shown) = shown(dialogue.advance().unwrap()?) {
            return Some(shown);
        }
    }
}

fn xor_of_bytes(text: &str) -> u8 {
    text.bytes().fold(0, |sum, byte| sum ^ byte)
}

fn started(table: Table) -> Dialogue {
    let mut dialogue = yarnspool_test_corpus::dialogue(table);
    dialogue.start("Node0").unwrap();
    dialogue
}

fn texts(mut dialogue: Dialogue) -> Vec<String> {
    let first = dialogue.current().and_then(shown);
    std::iter::successors(first, |_| step(&mut dialogue)).map(|(_, text)| text).collect()
}

/// Whether the place was found.
fn goes_on_correctly(seed: u64, has_twins: bool) -> bool {
    let mut writer = Writer { random: Rng::with_seed(seed), count: 0, has_twins };
    let mut nodes = vec![Vec::new(); 4];
    for (index, rows) in nodes.iter_mut().enumerate() {
        rows.push(Row { depth: 0, text: writer.line(""), is_filler: true });
        writer.block(rows, index, 0);
    }
    let (table, before) = writer.compile(&nodes);
    let mut whole = started(table.clone());
    let mut rows: Vec<_> = std::iter::from_fn(|| step(&mut whole)).map(|(row, _)| row).collect();
    rows.truncate(writer.random.usize(1..=rows.len()));
    let mut saved = started(table);
    rows.iter().for_each(|_| drop(step(&mut saved)));

    let place = rows.last().unwrap();
    (0..writer.random.usize(1..8)).for_each(|_| writer.edit(&mut nodes, place));
    let (edited, after) = writer.compile(&nodes);
    let mut expected = started(edited.clone());
    for _ in rows.iter().filter(|row| *row == place) {
        while step(&mut expected).unwrap().0 != *place {}
    }

    let mut restored = Dialogue::new(edited);
    let is_found = restored.restore(&saved.snapshot(), IfLost::Refuse).is_ok();
    let story = format!("seed {seed}, at {place} in\n{before}\nand then\n{after}");
    assert!(is_found || has_twins, "lost: {story}");
    assert!(!is_found || texts(restored) == texts(expected), "wrong: {story}");
    is_found
}

#[test]
fn a_story_goes_on_correctly_after_random_edits() {
    (0..400).for_each(|seed| assert!(goes_on_correctly(seed, false)));
}

#[test]
fn among_repeated_lines_the_place_is_right_or_reported_as_lost() {
    let found = (0..400).filter(|&seed| goes_on_correctly(seed, true)).count();
    assert!(found > 360, "only {found} were found");
}
