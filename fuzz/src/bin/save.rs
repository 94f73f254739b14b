//! Saves in JSON and in a binary format, and Unity's variables.

#![no_main]

use yarnspool_fuzz::TABLE;
use yarnspool_runtime::Dialogue;
use yarnspool_test_corpus::exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let config = bincode::config::standard().with_limit::<1_000_000>();
    let binary = bincode::serde::decode_from_slice(bytes, config).ok().map(|(it, _)| it);
    if let Some(snapshot) = binary.or_else(|| serde_json::from_slice(bytes).ok()) {
        exercise::snapshot(&TABLE, &snapshot);
    }
    if let Ok(variables) = serde_json::from_slice(bytes) {
        _ = Dialogue::new(TABLE.clone()).import_unity_variables(&variables);
    }
});
