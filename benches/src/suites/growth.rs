//! A game that is ten times the size in one direction alone costs about ten times as much to
//! compile and play. Anything quadratic would show as a hundred.

use crate::Bench;
use crate::bench::Target;
use crate::game::Game;
use crate::process::{peak_memory, spool, work};

/// Leaves room for a sort, and for the larger game falling out of the processor's caches.
const MOST: Target = Target::AtMost(15.0);

/// What grows, its smaller size, and how to write a game of a given size.
type Direction = (&'static str, usize, fn(usize) -> Game);

const DIRECTIONS: &[Direction] = &[
    ("files", 1000, |count| {
        let game = start("");
        (0..count)
            .for_each(|it| game.write(&format!("{it}.yarn"), &node(&format!("N{it}"), "Hi.\n")));
        game
    }),
    ("nodes", 10_000, |count| {
        start(&each(count, |it| format!("<<jump N{it}>>\n===\ntitle: N{it}\n---\nHi.\n")))
    }),
    ("lines in a node", 20_000, |count| start(&"Rosa: The same again.\n".repeat(count))),
    ("options in a group", 10_000, |count| start(&each(count, |it| format!("-> {it}\n    Hi.\n")))),
    ("lines in a group", 10_000, |count| start(&each(count, |it| format!("=> {it} <<once>>\n")))),
    ("members of a node group", 5000, |count| {
        let member = |it| format!("===\ntitle: Bark\nwhen: once if {it} > 3\n---\nBark {it}.\n");
        start(&format!("<<jump Bark>>\n{}", each(count, member)))
    }),
    ("variables", 10_000, |count| {
        start(&each(count, |it| format!("<<declare $v{it} = 1>>\n{{$v{it}}}\n")))
    }),
    ("undeclared variables and nodes", 5000, |count| {
        let declared = each(count, |it| format!("<<declare $word{it} = 1>>\n"));
        let used = each(count, |it| {
            format!("<<set $ward{it} to $word{it}>>\n<<if false>>\n<<jump Gone{it}>>\n<<endif>>\n")
        });
        start(&(declared + &used))
    }),
    ("locales", 12, |count| {
        let codes: Vec<_> = (0..count).map(|it| format!("de-{}", 100 + it)).collect();
        Game::translated(2000, &codes.iter().map(String::as_str).collect::<Vec<_>>())
    }),
    ("tags on a line", 10_000, |count| {
        start(&format!("Hi.{}\n", each(count, |it| format!(" #t{it}"))).repeat(10))
    }),
    ("the length of a line", 4000, |count| {
        start(&format!("{}\n", "so [b]{1}[/b] é\\[ ".repeat(count)).repeat(10))
    }),
];

pub fn run(bench: &mut Bench) {
    if !bench.wants_ratios() {
        return;
    }
    for (direction, count, write) in DIRECTIONS {
        let games = [count * 10, *count].map(write);
        let [large, small] = games.each_ref().map(|it| spool(&[&"run", &it.project(), &"--json"]));
        let [ours, other] = [&large, &small].map(peak_memory);
        let (large, small) = (work("ours", large), work("a tenth", small));
        bench.compare(&format!("Ten times {count}: {direction}"), MOST, large, small);
        bench.record("… its memory", MOST, ours, ("a tenth", other));
    }
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn node(title: &str, body: &str) -> String {
    format!("title: {title}\n---\n{body}===\n")
}

fn start(body: &str) -> Game {
    let game = Game::new(0);
    game.write("Start.yarn", &node("Start", body));
    game
}
