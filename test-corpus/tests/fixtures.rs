//! One test for each script in the corpus.

use std::path::Path;

use yarnspool_compiler::Project;
use yarnspool_test_corpus::{choices, dialogue, play, play_with, save_and_restore, started, table};

datatest_stable::harness! {
    { test = story, root = "stories", pattern = r"\.yarn$" },
    { test = mistake, root = "mistakes", pattern = r"\.yarn$" },
}

fn story(path: &Path, script: String) -> datatest_stable::Result<()> {
    table(&script).verify()?;
    let transcript = play(&mut started(&script), &choices(&script));
    for line_end in ["\r\n", "\r"] {
        let saved_elsewhere = format!("\u{FEFF}{}", script.replace('\n', line_end));
        assert_eq!(play(&mut started(&saved_elsewhere), &choices(&script)), transcript);
    }
    let resumed = play_with(&mut started(&script), &choices(&script), |played| {
        save_and_restore(played, dialogue(table(&script)));
    });
    assert_eq!(resumed, transcript, "when saved and restored at every event");
    assert_snapshot(path, &transcript);
    Ok(())
}

/// A line such as `// file: Other.yarn` starts another script.
fn mistake(path: &Path, text: String) -> datatest_stable::Result<()> {
    let text = format!("Story.yarn\n{text}");
    let scripts = text.split("// file: ").filter_map(|script| script.split_once('\n'));
    let diagnostics = Project::from_scripts(scripts).check();
    assert!(diagnostics.iter().all(|it| it.help().is_some()), "each should say how to fix it");
    assert_snapshot(path, &diagnostics.to_string());
    Ok(())
}

fn assert_snapshot(script: &Path, actual: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(Path::new("..").join(script.parent().unwrap()));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(script.file_stem().unwrap().to_str(), actual));
}
