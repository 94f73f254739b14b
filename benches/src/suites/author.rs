//! Tagging and translating 100,000 lines, as whole processes, against compiling the same project.

use std::fs;
use std::process::Command;

use crate::Bench;
use crate::bench::{Target, Work};
use crate::game::{Game, scripts_in};
use crate::process::{run as run_process, spool, work};

const LINES: usize = 100_000;

pub fn run(bench: &mut Bench) {
    tag(bench);
    let game = Game::translated(LINES, &["de"]);
    sheet(bench, &game, "CSV");
    workbook(bench, &game);

    let settings = fs::read_to_string(game.project()).unwrap();
    game.write("Game.yarnproject", &settings.replace("de.csv", "de.po"));
    run_process(strings("import", &game).arg(game.folder().join("de.csv")));
    sheet(bench, &game, "PO");
}

fn tag(bench: &mut Bench) {
    let (game, tagged) = (Game::new(LINES), tempfile::tempdir().unwrap());
    for path in scripts_in(game.folder()) {
        let script = fs::read_to_string(&path).unwrap();
        let lines = script.lines().map(|line| line.split(" #line:").next().unwrap());
        fs::write(path, lines.collect::<Vec<_>>().join("\n")).unwrap();
    }
    let tag = spool(&[&"tag", &game.project(), &"-o", &tagged.path()]);
    bench.compare("Tag 100,000 lines", Target::AtMost(3.0), work("ours", tag), compile(&game));
}

fn sheet(bench: &mut Bench, game: &Game, format: &str) {
    let (mut update, mut draft) = (strings("update", game), 0);
    // A line changes every time, or the sheet would not be written.
    let mut edit_and_update = move || {
        draft += 1;
        game.write("Draft.yarn", &format!("title: Draft\n---\nDraft {draft}. #line:draft\n==="));
        run_process(&mut update);
    };
    edit_and_update();
    let update = Work::new("ours", 1, edit_and_update);
    bench.compare(&format!("Update a {format} sheet"), Target::AtMost(3.0), update, compile(game));
    let status = work("ours", strings("status", game));
    bench.compare(
        &format!("Status of a {format} sheet"),
        Target::AtMost(3.0),
        status,
        compile(game),
    );
}

fn workbook(bench: &mut Bench, game: &Game) {
    let path = game.folder().join("de.xlsx");
    let (mut export, mut import) = (strings("export", game), strings("import", game));
    run_process(export.arg("-o").arg(&path));
    bench.compare("Export a workbook", Target::AtMost(20.0), work("ours", export), compile(game));

    import.arg(&path);
    let import_every_row = Work::new("ours", 1, move || {
        game.write("de.csv", "");
        run_process(&mut import);
    });
    bench.compare("Import a workbook", Target::AtMost(20.0), import_every_row, compile(game));
}

fn strings(command: &str, game: &Game) -> Command {
    spool(&[&"strings", &command, &game.project()])
}

fn compile(game: &Game) -> Work<'static> {
    work("a compile", spool(&[&"compile", &game.project(), &"-o", &game.folder()]))
}
