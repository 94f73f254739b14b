use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use yarnspool_compiler::Project;
use yarnspool_runtime::{Table, TableError};
use yarnspool_test_corpus::{exercise, node, play, table};

static STORIES: LazyLock<Vec<(String, Table)>> = LazyLock::new(|| {
    let paths = std::fs::read_dir("stories").unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|it| it.extension().unwrap() == "yarn").collect();
    paths.sort();
    let scripts = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
    scripts.map(|script| (script.clone(), table(&script))).collect()
});

#[test]
fn verify_notices_every_changed_byte() {
    let sound = table(include_str!("../../saves/Story.yarn"));
    for (at, bit) in (0..sound.as_bytes().len()).flat_map(|at| [(at, 0), (at, 1 + at % 7)]) {
        let mut bytes = sound.as_bytes().to_vec();
        bytes[at] ^= 1 << bit;
        assert!(!Table::from_bytes(bytes).is_ok_and(|it| it.verify().is_ok()), "byte {at}");
    }
}

#[test]
fn opening_refuses_another_file_a_newer_table_and_a_wrong_length() {
    let sound = table(&node("Hello.")).as_bytes().to_vec();
    assert!(matches!(Table::from_static(b"title: Start"), Err(TableError::NotATable)));
    assert!((0..sound.len()).all(|length| Table::from_bytes(sound[..length].into()).is_err()));
    assert!(matches!(
        Table::from_bytes([&sound[..], b"\n"].concat()),
        Err(TableError::WrongLength { .. })
    ));
    let mut newer = sound;
    newer[8] += 1;
    assert!(matches!(Table::from_bytes(newer), Err(TableError::TooNew { .. })));
}

#[test]
fn no_operand_is_trusted_with_the_size_of_an_allocation() {
    let sound = table(include_str!("../../saves/Story.yarn").replace("5>>", "dice(6)>>").as_str());
    for at in 0..sound.as_bytes().len() - 4 {
        let mut bytes = sound.as_bytes().to_vec();
        bytes[at..at + 4].copy_from_slice(&0x0FFF_FFFFu32.to_le_bytes());
        let used = allocation_counter::measure(|| {
            let Ok(damaged) = Table::from_bytes(bytes) else { return };
            let mut dialogue = yarnspool_test_corpus::dialogue(damaged);
            dialogue.set_instruction_limit(1000);
            _ = dialogue.start("Purse");
            dialogue.upcoming();
            play(&mut dialogue, &[]);
        });
        assert!(used.bytes_max < 2 << 20, "at {at}: {used:?}");
    }
}

#[cfg(unix)]
#[test]
fn recompiling_does_not_disturb_a_game_that_has_the_table_mapped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Game.spool");
    let compile = |body: &str| {
        Project::from_scripts([("A.yarn", node(body))]).compile().unwrap().write(&path).unwrap();
        let mut dialogue = yarnspool_test_corpus::dialogue(Table::open(&path).unwrap());
        dialogue.start("Start").unwrap();
        dialogue
    };
    let long = "The old line.\n".repeat(2000);
    let (mut old, mut new) = (compile(&long), compile("New."));
    assert_eq!((play(&mut old, &[]), play(&mut new, &[])), (long, "New.\n".into()));
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_damaged_table_gives_errors_or_text(
        story: Index,
        changes in prop::collection::vec((any::<Index>(), prop_oneof![0..48u8, any::<u8>()]), 1..6),
    ) {
        let mut bytes = story.get(&STORIES).1.as_bytes().to_vec();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        if let Ok(damaged) = Table::from_bytes(bytes) {
            exercise::table(&damaged);
        }
    }

    #[test]
    fn a_half_finished_script_gives_a_report_or_a_sound_table(story: Index, from: Index, length in 1..30usize) {
        let mut characters: Vec<_> = story.get(&STORIES).0.chars().collect();
        let start = from.index(characters.len());
        characters.drain(start..characters.len().min(start + length));
        match Project::from_scripts([("A.yarn", String::from_iter(characters))]).compile() {
            Ok(compiled) => prop_assert!(compiled.to_table().verify().is_ok()),
            Err(mistakes) => prop_assert!(mistakes.to_string().contains("A.yarn:")),
        }
    }
}
