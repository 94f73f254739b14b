//! Scripts, through to playing them.

#![no_main]

use yarnspool_compiler::Project;

libfuzzer_sys::fuzz_target!(|script: &str| {
    yarnspool_fuzz::compile(&Project::from_scripts([("A.yarn", script)]));
});
