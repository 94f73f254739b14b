//! The runtime's API, as a game uses it.

mod upstream;

use yarnspool_runtime::{Dialogue, DialogueErrorKind, Event, SharedVariables, Table};
use yarnspool_test_corpus::{dialogue, node, play, started, table};

#[test]
fn a_dialogue_can_live_in_an_engines_component() {
    fn component<T: Send + 'static>() {}
    fn resource<T: Send + Sync + Clone + 'static>() {}
    component::<Dialogue>();
    resource::<Table>();
}

#[test]
fn variables_can_be_read_and_set_while_an_event_is_on_show() {
    let mut dialogue =
        started(&node("<<declare $oil = 4>>\n<<declare $low = $oil < 2>>\nFirst.\n{$oil}"));
    assert_eq!(dialogue.variable("$oil").unwrap(), 4.into());
    while !matches!(dialogue.advance().unwrap(), Some(Event::Line(_))) {}
    dialogue.set_variable("$oil", 1).unwrap();
    assert_eq!(dialogue.variable("$low").unwrap(), true.into());
    assert!(matches!(dialogue.current(), Some(Event::Line(line)) if line.text() == "First."));

    let refusals = [
        ("$oil", "text".into()),
        ("$low", true.into()),
        ("$oul", yarnspool_runtime::Value::from(1)),
    ];
    let refusals =
        refusals.map(|(name, value)| dialogue.set_variable(name, value).unwrap_err().to_string());
    assert_eq!(
        refusals,
        [
            "`$oil` is a Number, not a String",
            "`$low` is a smart variable, so it cannot be set",
            "there is no variable named `$oul`",
        ]
    );
    assert_eq!(play(&mut dialogue, &[]), "1\n");
}

#[test]
fn a_conversation_and_a_bark_share_variables() {
    let table = table(&node("<<set $n += 1>>\nFirst. <<once>>\n{$n}"));
    let shared = SharedVariables::default();
    let transcripts = [(); 2].map(|()| {
        let mut dialogue = Dialogue::with_storage(table.clone(), shared.clone());
        dialogue.start("Start").unwrap();
        play(&mut dialogue, &[])
    });
    assert_eq!(transcripts, ["First.\n1\n", "2\n"]);
}

#[test]
fn a_missing_function_can_be_asked_about_and_then_added() {
    let mut dialogue = started(&node("{tide(2)} {double(1)} {floor(1.5)}"));
    assert_eq!(dialogue.missing_functions(), ["tide"]);
    assert_eq!(
        play(&mut dialogue, &[]),
        "! Script.yarn:3: the game has no function named `tide`\n"
    );

    dialogue.add_function("tide", |hours: u8| format!("{hours}h"));
    dialogue.start("Start").unwrap();
    assert_eq!(play(&mut dialogue, &[]), "2h 2 1\n");
}

#[test]
fn a_wrong_call_leaves_the_options_on_show() {
    let mut dialogue = dialogue(table(&node("-> Only.\n    Taken.")));
    assert!(matches!(dialogue.advance().unwrap_err().kind(), DialogueErrorKind::NotRunning));
    dialogue.start("Start").unwrap();
    assert!(matches!(dialogue.choose(0).unwrap_err().kind(), DialogueErrorKind::NoOptions));
    play(&mut dialogue, &[]);
    assert!(matches!(dialogue.advance().unwrap_err().kind(), DialogueErrorKind::ChoiceNeeded));
    assert!(dialogue.choose(1).is_err() && dialogue.start("Nowhere").is_err());
    dialogue.choose(0).unwrap();
    assert_eq!(play(&mut dialogue, &[]), "Taken.\n");
}

#[test]
fn a_node_has_its_headers_and_lines() {
    let table =
        table("#chapter\ntitle: Dock\ntags: wet  cold\nmusic: a/b\n---\nOne.\n-> Two.\n===");
    let dock = table.node("Dock").unwrap();
    assert_eq!((dock.header("music"), dock.tags().collect()), (Some("a/b"), vec!["wet", "cold"]));
    assert_eq!(dock.file_tags().collect::<Vec<_>>(), ["chapter"]);
    assert_eq!(dock.lines().map(|line| line.line_number()).collect::<Vec<_>>(), [6, 7]);
}
