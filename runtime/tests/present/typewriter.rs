//! The line presenter.

use yarnspool_runtime::present::{LinePresenter, Presenter, Runner, Stage};
use yarnspool_runtime::*;

use crate::kit::*;

fn typing(table: Table) -> Runner {
    let mut runner = started(table);
    runner.add_presenter(LinePresenter::default().with_speed(100.0));
    runner
}

fn frames(runner: &mut Runner, steps: &[u64]) -> Vec<String> {
    let frame = |&step: &u64| {
        tick(runner, step);
        typed(runner).to_owned()
    };
    steps.iter().map(frame).collect()
}

#[test]
fn it_types_whole_graphemes_after_the_speaker() {
    let mut runner = typing(table("Rosa: 👩‍👩‍👧🇵🇱q\u{301}!"));
    assert_eq!(frames(&mut runner, &[0, 10, 10, 10]), ["", "👩‍👩‍👧", "👩‍👩‍👧🇵🇱", "👩‍👩‍👧🇵🇱q\u{301}"]);
}

#[test]
fn pauses_count_at_the_start_in_the_middle_and_at_the_end() {
    let mut runner = typing(table("[pause=250/]A[pause=100/][pause=50/]B[pause=40/]"));
    assert_eq!(frames(&mut runner, &[0, 259, 1, 159, 1]), ["", "", "A", "A", "AB"]);
    assert!(runner.presenter::<LinePresenter>().unwrap().is_typing());
    tick(&mut runner, 40);
    assert!(!runner.presenter::<LinePresenter>().unwrap().is_typing());
}

struct RichText;

impl Presenter for RichText {
    fn attach(&mut self, stage: &mut Stage<'_>) {
        let bold = |_: Attribute<'_>, text: &mut Contents<'_>| text.wrap_invisible("<b>", "</b>");
        stage.localizer().add_processor("b", bold).unwrap();
    }
}

#[test]
fn rich_text_takes_no_time_and_does_not_move_a_pause() {
    let mut runner = typing(table("Rosa: [b]Go,[pause=400/]go[/b]!"));
    runner.add_presenter(RichText);
    assert_eq!(
        frames(&mut runner, &[0, 30, 409, 1, 10]),
        ["<b>", "<b>Go,", "<b>Go,", "<b>Go,g", "<b>Go,go</b>"]
    );
    assert_eq!(runner.presenter::<LinePresenter>().unwrap().typed_graphemes(), 5);
}

#[test]
fn hurrying_shows_the_whole_line_and_stays_on_it() {
    let mut runner = typing(table("Slowly [pause=2000000000/]now.\nNext."));
    tick(&mut runner, 0);
    runner.hurry_up();
    assert_eq!(frames(&mut runner, &[0, 9000]), ["Slowly now."; 2]);
    runner.next_line();
    assert_eq!(frames(&mut runner, &[0, 10]), ["", "N"]);
}

#[test]
fn auto_advance_counts_from_the_last_grapheme() {
    let mut runner = started(table("Hi\nHo"));
    runner.add_presenter(LinePresenter::default().with_speed(100.0).with_auto_advance(ms(50)));
    assert_eq!(frames(&mut runner, &[0, 69, 1, 20]), ["", "Hi", "", "Ho"]);
}

#[test]
fn odd_speeds_and_pauses_do_no_harm() {
    for speed in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let mut runner = started(table("A[pause=-5/]B"));
        runner.add_presenter(LinePresenter::default().with_speed(speed));
        assert_eq!(frames(&mut runner, &[0]), ["AB"]);
    }
}

#[test]
fn a_change_of_language_keeps_the_typewriters_place() {
    let mut runner = typing(translated("Yes. #line:yes", "de", "line:yes,Jawohl."));
    frames(&mut runner, &[0, 20]);
    runner.set_locale(locale("de")).unwrap();
    assert_eq!(typed(&runner), "Ja");
    runner.set_locale(locale("en")).unwrap();
    tick(&mut runner, 20);
    runner.set_locale(locale("de")).unwrap();
    assert_eq!(typed(&runner), "Jawohl.");
}
