//! Saving at any event, and restoring into the same build or a patched one.

mod ahead;
mod edits;
mod format;
mod patches;
mod unity;

use yarnspool_compiler::Project;
use yarnspool_runtime::Saliency;
use yarnspool_test_corpus::{conformance_cases, dialogue, play, play_with, save_and_restore};

#[test]
#[ignore = "needs ../shared"]
fn generated_stories_play_the_same_when_restored_at_every_event() {
    for case in conformance_cases("generated") {
        let compiled = Project::load(&[case.join("Story.yarn")]).unwrap().compile().unwrap();
        let expected = std::fs::read(case.join("expected.json")).unwrap();
        let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
        for walk in expected["walks"].as_array().unwrap() {
            let choices: Vec<usize> = serde_json::from_value(walk["choices"].clone()).unwrap();
            let fresh = || {
                let mut fresh = dialogue(compiled.to_table());
                fresh.set_saliency(Saliency::BestLeastRecent);
                fresh
            };
            let started = || {
                let mut started = fresh();
                started.start(walk["node"].as_str().unwrap()).unwrap();
                started
            };
            let resumed = play_with(&mut started(), &choices, |it| save_and_restore(it, fresh()));
            assert_eq!(resumed, play(&mut started(), &choices), "{}", case.display());
        }
    }
}
