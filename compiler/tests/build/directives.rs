use yarnspool_runtime::Table;

use crate::{Package, node};

fn project(settings: &str) -> String {
    format!(r#"{{"projectFileVersion": 3, "baseLanguage": "en", {settings}}}"#)
}

fn watched(package: &Package, input: &str) -> Vec<String> {
    let directives = package.run(package.story(input)).unwrap();
    directives
        .iter()
        .filter_map(|it| it.strip_prefix("rerun-if-changed="))
        .map(Into::into)
        .collect()
}

#[test]
fn a_folder_is_watched_whole_and_names_the_table() {
    let package = Package::with(&[("act.1/deep/A.yarn", &node("A", "Hello."))]);
    assert_eq!(package.run(package.story("act.1")).unwrap(), ["rerun-if-changed=act.1"]);
    assert!(Table::open(package.path("out/act.1.spool")).unwrap().node("A").is_some());
}

#[test]
fn a_project_is_watched_only_where_it_can_change() {
    let settings = r#""sourceFiles": ["scripts/**/*.yarn", "Extra.yarn", "../common/*.yarn"],
        "localisation": {"de": {"strings": "sheets/de.csv"}, "fr": {"strings": "new/fr.csv"}}"#;
    let package = Package::with(&[
        ("story/Game.yarnproject", &project(settings)),
        ("story/Scripts/A.yarn", &node("A", "Hello.")),
        ("story/Extra.yarn", &node("B", "Hello.")),
        ("story/sheets/de.csv", "id,text\n"),
        ("story/new/notes.txt", ""),
        ("story/voice/a.ogg", ""),
        ("common/C.yarn", &node("C", "Hello.")),
    ]);
    let expected =
        ["../common", "Extra.yarn", "Game.yarnproject", "Scripts", "new", "sheets/de.csv"];
    assert_eq!(
        watched(&package, "story/Game.yarnproject"),
        expected.map(|it| format!("story/{it}"))
    );
}

#[test]
fn a_folder_that_holds_the_output_is_not_watched_and_says_so() {
    let package = Package::with(&[
        ("Game.yarnproject", &project(r#""sourceFiles": ["**/*.yarn"]"#)),
        ("A.yarn", &node("A", "Hello.")),
        ("acts/one/B.yarn", &node("B", "Hello.")),
    ]);
    assert_eq!(watched(&package, "Game.yarnproject"), ["A.yarn", "Game.yarnproject", "acts"]);
    let directives = package.run(package.story("Game.yarnproject")).unwrap();
    assert!(directives.last().unwrap().starts_with("warning=A file added directly to"));
}

#[test]
#[cfg(unix)]
fn a_file_name_cannot_become_a_directive() {
    let package = Package::with(&[
        ("Game.yarnproject", &project(r#""sourceFiles": ["story/a\ncargo::rustc-cfg=b.yarn"]"#)),
        ("story/a\ncargo::rustc-cfg=b.yarn", &node("A", "<<jump Gone>>")),
    ]);
    let directives = package.run(package.story("Game.yarnproject")).unwrap();
    assert_eq!(directives[..2], ["rerun-if-changed=Game.yarnproject", "rerun-if-changed=story"]);
    assert!(directives[2].starts_with("warning=story/a?cargo"), "{directives:?}");
    assert_eq!(directives.len(), 3);
}

#[test]
fn a_warning_is_one_line_and_can_be_denied() {
    let package = Package::with(&[("story/A.yarn", &node("Start", "<<jump Stat>>"))]);
    let denied = package.run(package.story("story").deny_warnings(true)).unwrap_err().to_string();
    assert!(denied.contains("<<jump Stat>>") && denied.ends_with("denies warnings."), "{denied}");
    assert!(!package.path("out").exists());

    assert_eq!(
        package.run(package.story("story")).unwrap()[1],
        "warning=story/A.yarn:3:8: warning YS0012: There is no node titled `Stat`. Did you mean `Start`?"
    );
}

#[test]
fn an_error_gives_the_full_report_and_writes_nothing() {
    let package = Package::with(&[("story/A.yarn", &node("Start", "<<if true>>"))]);
    let report = package.run(package.story("story")).unwrap_err().to_string();
    assert!(report.contains("never closed") && report.contains("3 │ <<if true>>"), "{report}");
    assert!(!package.path("out").exists());
}
