use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use yarnspool_runtime::{Event, Upcoming};
use yarnspool_test_corpus::{choices, node, play, play_with, started};

#[test]
fn what_is_said_to_come_next_does_and_asking_changes_nothing() {
    let stories = std::fs::read_dir("stories").unwrap().map(|entry| entry.unwrap().path());
    let mut known = 0;
    for path in stories.filter(|path| path.extension().is_some_and(|it| it == "yarn")) {
        let script = std::fs::read_to_string(&path).unwrap();
        let mut promised = Upcoming::Unknown;
        let asked = play_with(&mut started(&script), &choices(&script), |dialogue| {
            let came = match dialogue.current() {
                Some(Event::Line(_)) => Upcoming::Line,
                Some(Event::Options(_)) => Upcoming::Options,
                Some(Event::Command(_)) => Upcoming::Command,
                _ => promised,
            };
            assert!(promised == came || promised == Upcoming::Unknown, "{}", path.display());
            promised = dialogue.upcoming();
            known += usize::from(promised != Upcoming::Unknown);
        });
        assert_eq!(asked, play(&mut started(&script), &choices(&script)));
    }
    assert!(known > 100);
}

#[test]
fn the_games_functions_are_never_run() {
    let upcoming = |body: &str| {
        let calls = Arc::new(AtomicUsize::new(0));
        let mut dialogue = started(&node(body));
        let counter = calls.clone();
        dialogue.add_function("ask", move || counter.fetch_add(1, Ordering::Relaxed) > 0);
        let upcoming = dialogue.upcoming();
        assert_eq!(calls.load(Ordering::Relaxed), 0);
        upcoming
    };
    assert_eq!(upcoming("<<if ask()>>\nYes.\n<<endif>>"), Upcoming::Unknown);
    assert_eq!(upcoming("It is {ask()}."), Upcoming::Line);
    assert_eq!(upcoming("-> Go. <<if ask()>>"), Upcoming::Options);
    assert_eq!(upcoming("<<set $n to 2>>\n<<if $n < 2>>\nNo.\n<<endif>>"), Upcoming::End);
}
