//! Project and definition files: the input is tried as each.

#![no_main]

use yarnspool_compiler::Project;
use yarnspool_fuzz::{SCRIPT, compile, write};

const WITH_DEFINITIONS: &str =
    r#"{ "projectFileVersion": 4, "baseLanguage": "en", "definitions": "Game.ysls.json" }"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    write("Story.yarn", format!("{SCRIPT}title: Calls\n---\n<<walk far 2>>\n{{tide(1)}}\n==="));
    write("Game.ysls.json", bytes);
    for project in [bytes, WITH_DEFINITIONS.as_bytes()] {
        if let Ok(project) = Project::load(&[write("Game.yarnproject", project)]) {
            compile(&project);
        }
    }
});
