//! Test plans.

#![no_main]

use yarnspool_compiler::playtest::TestPlan;
use yarnspool_runtime::Dialogue;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let plan = TestPlan::from_text("A.testplan", text).checking_tags(true);
    if let Err(failure) = plan.run(&mut Dialogue::new(yarnspool_fuzz::TABLE.clone())) {
        assert!(failure.to_string().contains("A.testplan"));
    }
});
