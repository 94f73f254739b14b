//! The C interface, against the Rust calls beneath it.

#![allow(unsafe_code, reason = "it is called as C would call it")]

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ptr;

use yarnspool as c;
use yarnspool_runtime::{Dialogue, Event, LocalizedLine, Localizer};

use crate::Bench;
use crate::bench::{Target, Work};
use crate::game::Game;

const TARGET: Target = Target::AtMost(2.0);

pub fn run(bench: &mut Bench) {
    let table = Game::new(10_000).table();
    let bytes = table.as_bytes();
    // SAFETY: The pointer and length are a slice's.
    let handle =
        result(|out| unsafe { c::yarnspool_table_from_bytes(bytes.as_ptr(), bytes.len(), out) });
    let through_c = result(|out| c::yarnspool_dialogue_new(handle, out));

    let mut dialogue = Dialogue::new(table.clone());
    let lines = play(&mut dialogue);
    assert_eq!(lines, play_through_c(through_c));
    bench.compare(
        "Play through the C interface, per line",
        TARGET,
        Work::new("C", lines, || _ = play_through_c(through_c)),
        Work::new("Rust", lines, || _ = play(&mut dialogue)),
    );

    let plain = table.lines().filter(|line| !line.raw_text().contains('{'));
    let ids: Vec<_> = plain.map(|line| line.id().to_owned()).collect();
    let look_up = black_box(
        c::yarnspool_dialogue_look_up as unsafe extern "C" fn(_, _, _, usize, Out<_>) -> _,
    );
    let mut localizer = Localizer::new(table.clone());
    bench.compare(
        "Line by ID through the C interface",
        TARGET,
        Work::new("C", ids.len(), || {
            for id in &ids {
                // SAFETY: The ID outlives the call, and there are no values.
                check(unsafe {
                    look_up(
                        through_c,
                        id.as_str().into(),
                        ptr::null(),
                        0,
                        Some(&mut MaybeUninit::uninit()),
                    )
                });
            }
        }),
        Work::new("Rust", ids.len(), || {
            ids.iter().for_each(|id| read(localizer.line(id, &[]).unwrap()))
        }),
    );
    check(c::yarnspool_dialogue_free(through_c));
    check(c::yarnspool_table_free(handle));
}

/// What the C interface gives of every line.
fn read(line: LocalizedLine<'_>) {
    black_box((line.id(), line.text(), line.character(), line.text_without_character()));
}

/// Always takes the first option, and returns how many lines there were.
fn play(dialogue: &mut Dialogue) -> usize {
    dialogue.start("Start").unwrap();
    let mut lines = 0;
    while let Some(event) = dialogue.advance().unwrap() {
        match event {
            Event::Line(line) => {
                read(line);
                lines += 1;
            }
            Event::Options(options) => {
                options.iter().for_each(|option| read(option.line));
                dialogue.choose(0).unwrap();
            }
            _ => {}
        }
    }
    lines
}

fn play_through_c(dialogue: c::Dialogue) -> usize {
    // Through pointers that the optimiser cannot follow, since C could not inline these calls.
    let advance = black_box(c::yarnspool_dialogue_advance as extern "C" fn(_, Out<c::Event>) -> _);
    let list =
        black_box(c::yarnspool_dialogue_options as unsafe extern "C" fn(_, _, _, Out<_>) -> _);
    let choose = black_box(c::yarnspool_dialogue_choose as extern "C" fn(_, usize) -> _);

    // SAFETY: The text is static.
    check(unsafe { c::yarnspool_dialogue_start(dialogue, "Start".into()) });
    let mut options = Vec::with_capacity(16);
    let mut lines = 0;
    loop {
        match result(|out| advance(dialogue, out)).kind {
            c::EventKind::Line => lines += 1,
            c::EventKind::Options => {
                // SAFETY: There is room for that many.
                result(|out| unsafe {
                    list(dialogue, options.as_mut_ptr(), options.capacity(), out)
                });
                check(choose(dialogue, 0));
            }
            c::EventKind::None => return lines,
            _ => {}
        }
    }
}

type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

fn result<T>(call: impl FnOnce(Out<T>) -> c::Status) -> T {
    let mut out = MaybeUninit::uninit();
    check(call(Some(&mut out)));
    // SAFETY: A call that succeeds writes its result.
    unsafe { out.assume_init() }
}

fn check(status: c::Status) {
    assert_eq!(status, c::Status::Ok);
}
