//! Opening a table and looking things up in it.

use std::hint::black_box;
use std::path::Path;

use rustc_hash::FxHashMap;
use yarnspool_runtime::{Dialogue, Event, Localizer, Table};

use crate::Bench;
use crate::bench::{Amount, Target, Work};
use crate::game::{Game, scripts_in};

pub fn run(bench: &mut Bench) {
    let game = Game::new(10_000);
    let table = game.table();
    let mut localizer = Localizer::new(table.clone());

    let constant = table.lines().filter(|line| !line.raw_text().contains('{'));
    let texts = constant.map(|line| {
        (line.id().to_owned(), localizer.line(line.id(), &[]).unwrap().text().to_owned())
    });
    let texts = texts.collect();
    against_floor(bench, "Line without values, by ID", 1.5, &texts, |id, out| {
        out.push_str(localizer.line(id, &[]).unwrap().text());
    });

    let tags = table
        .lines()
        .filter_map(|line| Some((line.id().to_owned(), line.metadata("audio")?.to_owned())));
    against_floor(bench, "A line's asset tag, by ID", 2.0, &tags.collect(), |id, out| {
        out.push_str(table.line(id).unwrap().metadata("audio").unwrap());
    });

    let scripts = scripts_in(game.folder()).iter().map(|it| it.metadata().unwrap().len()).sum();
    let size = Amount::Bytes(table.as_bytes().len() as u64);
    bench.record(
        "Table size, one locale",
        Target::AtMost(2.0),
        size,
        ("the scripts", Amount::Bytes(scripts)),
    );

    let (huge, small) = (Game::new(1_000_000), Game::new(1000));
    let (huge, small) = (huge.compile(), small.compile());
    let [huge, small] = [("ours", &huge), ("our 1,000", &small)]
        .map(|(name, path)| Work::new(name, 1, || first_line(path)));
    bench.compare(
        "Open and show the first line, 1,000,000 lines",
        Target::AtMost(2.0),
        huge,
        small,
    );
}

/// The floor is a hash map's look-up and a copy. `ours` must make the same copy.
pub fn against_floor(
    bench: &mut Bench,
    label: &str,
    times: f64,
    map: &FxHashMap<String, String>,
    mut ours: impl FnMut(&str, &mut String),
) {
    let mut ids: Vec<_> = map.keys().cloned().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut ids);
    // Copied again, so that reading the IDs themselves is sequential and costs both sides little.
    let ids = &ids.clone();
    fn each(ids: &[String], mut look_up: impl FnMut(&str, &mut String)) {
        let mut out = String::with_capacity(1024);
        for id in ids {
            out.clear();
            look_up(id, &mut out);
            black_box(&out);
        }
    }
    let floor = Work::new("the floor", ids.len(), || each(ids, |id, out| out.push_str(&map[id])));
    bench.compare(
        label,
        Target::AtMost(times),
        Work::new("ours", ids.len(), || each(ids, &mut ours)),
        floor,
    );
}

pub fn first_line(path: &Path) {
    let mut dialogue = Dialogue::new(Table::open(path).unwrap());
    dialogue.start("Start").unwrap();
    while let Some(event) = dialogue.advance().unwrap() {
        if let Event::Line(_) | Event::Options(_) = black_box(event) {
            return;
        }
    }
}
