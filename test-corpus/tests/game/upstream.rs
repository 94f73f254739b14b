//! Yarn Spinner's own test plans, with the functions that its harness gives them.

use std::fs;

use yarnspool_compiler::Project;
use yarnspool_compiler::playtest::TestPlan;
use yarnspool_runtime::Dialogue;
use yarnspool_test_corpus::conformance_cases;

const PROJECT: &str =
    r#"{ "projectFileVersion": 4, "baseLanguage": "en", "definitions": "Host.ysls.json" }"#;

/// The `dummy_` functions are left out, so that their types must be inferred.
const DEFINITIONS: &str = r#"{ "functions": [
    { "yarnName": "assert", "parameters": [{ "type": "bool" }], "return": { "type": "bool" } },
    { "yarnName": "add_three_operands", "return": { "type": "number" },
      "parameters": [{ "type": "number" }, { "type": "number" }, { "type": "number" }] },
    { "yarnName": "set_objective_complete", "parameters": [{ "type": "string" }], "return": { "type": "bool" } },
    { "yarnName": "is_objective_active", "parameters": [{ "type": "string" }], "return": { "type": "bool" } },
    { "yarnName": "get_quest_status", "parameters": [{ "type": "string" }], "return": { "type": "string" } }
] }"#;

fn add_host_functions(dialogue: &mut Dialogue) {
    dialogue.add_function("assert", |holds: bool| holds.then_some(true).ok_or("it is false"));
    dialogue.add_function("add_three_operands", |a: f32, b: f32, c: f32| {
        [a, b, c].map(f32::round_ties_even).iter().sum::<f32>()
    });
    dialogue.add_function("set_objective_complete", |_: &str| true);
    dialogue.add_function("is_objective_active", |_: &str| true);
    dialogue.add_function("get_quest_status", |_: &str| "InProgress");
    dialogue.add_function("dummy_bool", || true);
    dialogue.add_function("dummy_number", || 1);
    dialogue.add_function("dummy_string", || "string");
}

#[test]
#[ignore = "needs ../shared"]
fn every_plan_passes() {
    let files = conformance_cases("upstream").into_iter().flat_map(|it| it.read_dir().unwrap());
    let paths = files.map(|entry| entry.unwrap().path());
    let plans: Vec<_> =
        paths.filter(|it| it.extension().is_some_and(|it| it == "testplan")).collect();
    assert!(plans.len() >= 32, "only {} plans were found", plans.len());
    for plan in plans {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(plan.with_extension("yarn"), folder.path().join("Story.yarn")).unwrap();
        fs::write(folder.path().join("Host.ysls.json"), DEFINITIONS).unwrap();
        fs::write(folder.path().join("Test.yarnproject"), PROJECT).unwrap();
        let project = Project::load(&[folder.path().join("Test.yarnproject")]).unwrap();
        let compiled = project.compile().unwrap();
        let mut dialogue = Dialogue::new(compiled.to_table());
        add_host_functions(&mut dialogue);
        TestPlan::load(&plan).unwrap().run(&mut dialogue).unwrap();
    }
}
