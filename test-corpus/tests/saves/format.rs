//! The files in `saves/` stand for what players have on their disks. Never change one; a new
//! format version adds its own.

use yarnspool_runtime::{Dialogue, Event, IfLost, Snapshot, Table};
use yarnspool_test_corpus::{dialogue, exercise, play, started, table};

const SCRIPT: &str = include_str!("../../saves/Story.yarn");
const JSON: &str = include_str!("../../saves/format-1.json");
const BINARY: &[u8] = include_bytes!("../../saves/format-1.bincode");
const TABLE: &[u8] = include_bytes!("../../saves/format-1.spool");

const REST: &str = "Rosa: 5 coins, Wren. | b(15..19) | @Rosa\nPilot: Mind the step. | @Pilot | #lastline\n-> Again.\n> 1\n-> Count 10 coins.\n-x Pay.\n";

fn from_binary(bytes: &[u8]) -> Option<Snapshot> {
    let config = bincode::config::standard().with_limit::<1_000_000>();
    bincode::serde::decode_from_slice(bytes, config).ok().map(|(snapshot, _)| snapshot)
}

fn rest_of(table: Table, snapshot: &Snapshot) -> String {
    let mut dialogue = dialogue(table);
    dialogue.restore(snapshot, IfLost::Refuse).unwrap();
    assert!(matches!(dialogue.current(), Some(Event::Options(options)) if options.len() == 2));
    dialogue.choose(0).unwrap();
    play(&mut dialogue, &[1]).replace(" | #line:count", "")
}

#[test]
fn format_1_loads_into_todays_table_and_into_the_one_of_its_day() {
    let stored = Table::from_static(TABLE).unwrap();
    stored.verify().unwrap();
    for snapshot in [serde_json::from_str(JSON).unwrap(), from_binary(BINARY).unwrap()] {
        assert_eq!(rest_of(table(SCRIPT), &snapshot), REST);
        assert_eq!(rest_of(stored.clone(), &snapshot), REST);
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let newer = r#"{ "format": 2, "state": "of another shape" }"#;
    let error = serde_json::from_str::<Snapshot>(newer).unwrap_err().to_string();
    assert!(error.starts_with("this save uses format 2, but the newest readable is 1"), "{error}");
}

#[test]
fn a_save_that_is_cut_short_or_lacks_a_part_is_refused() {
    assert!((0..BINARY.len()).all(|length| from_binary(&BINARY[..length]).is_none()));
    for key in ["variables", "random", "frames", "shown", "place"] {
        let renamed = JSON.replace(&format!("\"{key}\""), "\"x\"");
        assert!(serde_json::from_str::<Snapshot>(&renamed).is_err(), "{key}");
    }
}

#[test]
fn no_changed_byte_makes_a_save_panic() {
    let table = table(SCRIPT);
    for (at, flipped) in (0..BINARY.len()).flat_map(|at| [(at, 1), (at, 0x82)]) {
        let mut damaged = BINARY.to_vec();
        damaged[at] ^= flipped;
        from_binary(&damaged).inspect(|snapshot| exercise::snapshot(&table, snapshot));
    }
}

#[test]
fn a_save_does_not_grow_with_the_game() {
    let size = |mut dialogue: Dialogue| {
        play(&mut dialogue, &[]);
        serde_json::to_string(&dialogue.snapshot()).unwrap().len()
    };
    let more = (0..500)
        .map(|it| format!("title: N{it}\n---\n<<declare $v{it} = 0>>\nHi. <<once>>\n===\n"));
    assert_eq!(size(started(&(more.collect::<String>() + SCRIPT))), size(started(SCRIPT)));
}
