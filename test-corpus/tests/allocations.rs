//! Playing allocates nothing once its buffers have grown.

use yarnspool_runtime::{Attribute, Contents, Dialogue, Event, Localizer, Value};
use yarnspool_test_corpus::exercise::FixedText;
use yarnspool_test_corpus::{node, started, table};

const STORY: &str = r#"<<declare $n = 0>>
<<declare $name = "A name too long to be kept inline">>
<<declare $is_odd = $n % 2 == 1>>
<<set $n to ($n + 1) % 12>>
Rosa: A plain line. #calm
Rosa: [wave size=2]With[/wave] markup.[pause=500/]
Rosa: {$name} has {$n / 4} and {double($n)}, [b size={$n}]{$is_odd}[/b].
Rosa: [plural value={$n} one="% gull" other="% gulls"/], [select value={$name} other="x"/].
{"[b]authored[/b]"} [pause={$n}00/]
<<walk {$name} "far off" {$n}>>
=> One.
=> Two. <<if $is_odd>>
<<detour Bark>>
-> Again, {$name}.
    <<jump Start>>
-> Never. <<if false>>
===
title: Bark
when: $is_odd
---
Odd.
===
title: Bark
when: always
---
Any."#;

/// What `work` allocates when it is done for the second time.
fn allocations_once_warm(mut work: impl FnMut()) -> u64 {
    work();
    allocation_counter::measure(work).count_total
}

fn play(dialogue: &mut Dialogue) {
    for _ in 0..1000 {
        match dialogue.advance().unwrap().unwrap() {
            Event::Line(line) => {
                let properties = line.attributes().map(|it| it.properties().count());
                std::hint::black_box((line.text(), line.character(), properties.sum::<usize>()));
            }
            Event::Options(_) => dialogue.choose(0).unwrap(),
            _ => {}
        }
    }
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations_once_warm(|| drop(std::hint::black_box(Box::new(1)))), 1);
}

#[test]
fn playing_allocates_nothing() {
    let mut dialogue = started(&node(STORY));
    assert_eq!(allocations_once_warm(|| play(&mut dialogue)), 0);
}

#[test]
fn nor_does_parsing_at_run_time_with_a_marker_processor() {
    let mut localizer = Localizer::new(table(&node("Hello. #line:a")));
    localizer.set_provider(FixedText("Rosa: [b]{0}[/b] [wave size=2]{1}[/wave]".into()));
    let bold =
        |_: Attribute<'_>, contents: &mut Contents<'_>| contents.wrap_invisible("<b>", "</b>");
    localizer.add_processor("b", bold).unwrap();
    let values: [Value; 2] = [2.5.into(), "fog".into()];
    let show =
        || assert_eq!(localizer.line("line:a", &values).unwrap().text(), "Rosa: <b>2.5</b> fog");
    assert_eq!(allocations_once_warm(show), 0);
}
