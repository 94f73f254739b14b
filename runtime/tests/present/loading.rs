//! Loading ahead: slow disks, budgets and failures.

use std::sync::{Mutex, mpsc};
use std::{io, thread};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use yarnspool_runtime::present::{OptionsPresenter, VoiceSettings};
use yarnspool_runtime::*;

use crate::kit::*;

#[test]
fn update_never_waits_for_a_slow_loader_and_every_clip_is_there_for_its_line() {
    // Each load lasts until the test lets it end, so an update that waited would hang.
    let (release, gate) = mpsc::channel();
    let (gate, game_thread) = (Mutex::new(gate), thread::current().id());
    let cache = AssetCache::new(move |file: &str, _| {
        assert_ne!(thread::current().id(), game_thread);
        gate.lock().unwrap().recv_timeout(ms(60_000)).map_err(io::Error::other)?;
        Ok(Asset::from_bytes(file, vec![0; 100]))
    });
    let mut runner = started(table("One. #audio:1\nTwo. #audio:2\nThree. #audio:3"));
    runner.set_asset_provider(TagAssetProvider::new(cache.clone()));
    let heard = voiced(&mut runner, VoiceSettings::default());

    (0..100).for_each(|_| tick(&mut runner, 16));
    assert_eq!((text(&runner), heard.take()), ("One.", vec![]));

    (0..3).for_each(|_| release.send(()).unwrap());
    eventually(|| !cache.is_busy());
    tick(&mut runner, 16);
    assert_eq!(heard.take(), ["play 1.ogg"]);
    for (line, clip) in [("Two.", "play 2.ogg"), ("Three.", "play 3.ogg")] {
        tick(&mut runner, 100);
        assert_eq!((text(&runner), heard.take()), (line, vec![clip.to_owned()]));
    }
}

#[test]
fn the_first_line_has_its_clip_and_coming_back_loads_nothing_twice() {
    let mut runner =
        started(table("Once. #line:horn\nTwice. #line:horn_again\n-> Again.\n    <<jump Start>>"));
    let (cache, loads) = disk(&["en/horn.ogg", "en/horn_again.ogg"]);
    runner.set_asset_provider(LanguageFolderProvider::new(cache, LanguageFolders::ByLocale));
    runner.add_presenter(OptionsPresenter);
    let heard = voiced(&mut runner, VoiceSettings::default());
    for _ in 0..3 {
        eventually(|| {
            tick(&mut runner, 100);
            runner.choose(0).is_ok()
        });
        assert_eq!(heard.take(), ["play en/horn.ogg", "play en/horn_again.ogg"]);
    }
    assert_eq!(loads.take(), ["en/horn.ogg", "en/horn_again.ogg"]);
}

#[test]
fn a_missing_unreadable_or_unplayable_clip_is_reported_and_the_dialogue_goes_on() {
    let cache = AssetCache::new(|file: &str, _| match file {
        "Locked.ogg" => Err(io::Error::other("locked")),
        "Cursed.ogg" => panic!("this loader has a bug"),
        "Garbled.ogg" | "Fine.ogg" => Ok(Asset::from_bytes(file, vec![0])),
        _ => Err(io::ErrorKind::NotFound.into()),
    });
    let mut runner = started(table(
        "A #audio:Gone\nB #audio:Locked\nC #audio:Cursed\nD #audio:Garbled\nE #audio:Fine",
    ));
    runner.set_asset_provider(TagAssetProvider::new(cache));
    let heard = voiced(&mut runner, VoiceSettings::default());
    eventually(|| {
        tick(&mut runner, 10);
        !runner.is_running()
    });
    assert_eq!(heard.take(), ["play Fine.ogg"]);
    assert_eq!(
        problems(&mut runner),
        [
            "Script.yarn:3: there is no sound at `Gone`",
            "Script.yarn:4: `Locked.ogg` cannot be loaded: locked",
            "Script.yarn:5: `Cursed.ogg` cannot be loaded: the loader panicked",
            "Script.yarn:6: `Garbled.ogg` cannot be played: unknown codec",
        ]
    );
}

fn budgeted(budget: usize) -> (AssetCache, Log) {
    let log = Log::default();
    let loads = log.clone();
    let loader = move |file: &str, _| {
        loads.add(file);
        Ok(Asset::from_bytes(file, vec![0; 100]))
    };
    (AssetCache::with_budget(loader, budget), log)
}

fn path(number: usize) -> AssetPath {
    AssetPath::from_tag(&number.to_string()).unwrap()
}

#[test]
fn a_node_larger_than_the_budget_is_loaded_just_ahead_of_play_and_once() {
    let (cache, loads) = budgeted(300);
    cache.prepare((0..20).map(path), AssetKind::SOUND);
    for number in 0..20 {
        eventually(|| !cache.is_busy());
        assert!(cache.bytes_held() <= 400, "{} at {number}", cache.bytes_held());
        assert!(cache.get(&path(number), AssetKind::SOUND).ready().is_some(), "{number}");
    }
    assert_eq!(loads.take(), (0..20).map(|it| format!("{it}.ogg")).collect::<Vec<_>>());
}

#[test]
fn the_least_recently_used_asset_makes_room() {
    let (cache, loads) = budgeted(200);
    for number in [0, 1, 0, 2, 0, 1] {
        eventually(|| cache.get(&path(number), AssetKind::SOUND).ready().is_some());
        eventually(|| !cache.is_busy());
    }
    assert_eq!(loads.take(), ["0.ogg", "1.ogg", "2.ogg", "1.ogg"]);
}

#[test]
fn clearing_takes_up_files_that_have_changed_even_during_a_load() {
    // The loader says when it has begun, and is then told the file's size, if there is a file.
    let ((begin, begun), (answer, answers)) = (mpsc::channel(), mpsc::channel());
    let answers = Mutex::new(answers);
    let cache = AssetCache::new(move |file: &str, _| {
        begin.send(()).unwrap();
        let size: Option<usize> = answers.lock().unwrap().recv().unwrap();
        size.map(|size| Asset::new(file, (), size)).ok_or(io::Error::other("half written"))
    });
    let size_after = |size| {
        begun.recv_timeout(ms(60_000)).unwrap();
        answer.send(size).unwrap();
        eventually(|| !cache.is_busy());
        cache.get(&path(0), AssetKind::SOUND).ready().map(|asset| asset.size())
    };
    cache.prepare([path(0)], AssetKind::SOUND);
    assert_eq!(size_after(None), None);
    cache.clear();
    assert_eq!(size_after(Some(10)), Some(10));

    cache.clear();
    begun.recv_timeout(ms(60_000)).unwrap();
    cache.clear();
    answer.send(Some(20)).unwrap();
    assert_eq!((size_after(Some(30)), cache.bytes_held()), (Some(30), 30));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_request_is_answered_within_the_budget(
        budget in 0..600usize,
        steps in prop::collection::vec(prop::collection::vec(0..12usize, 1..6), 1..12),
    ) {
        let cache = budgeted(budget).0;
        for numbers in steps {
            cache.prepare(numbers[1..].iter().copied().map(path), AssetKind::SOUND);
            eventually(|| cache.get(&path(numbers[0]), AssetKind::SOUND).ready().is_some());
            eventually(|| !cache.is_busy());
            // Those held before this plan may all be in it.
            prop_assert!(cache.bytes_held() <= budget.max(100 * numbers.len()) + 100);
        }
    }
}
