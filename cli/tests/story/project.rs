use crate::{Folder, node, texts};

fn project(settings: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(files);
    let project = format!(r#"{{ "projectFileVersion": 4, "baseLanguage": "en", {settings} }}"#);
    folder.write("game/Game.yarnproject", project);
    folder
}

fn column(folder: &Folder, command: &str, key: &str) -> Vec<String> {
    let rows = folder.spool(&format!("{command} game/Game.yarnproject --json")).json();
    rows.iter().map(|row| row[key].as_str().unwrap().to_owned()).collect()
}

#[test]
fn patterns_ignore_case_and_may_leave_the_folder() {
    let names =
        ["game/a.yarn", "game/Act 1/[b].YARN", "game/drafts/c.yarn", "common/d.yarn", "e.yarn"];
    let settings =
        r#""sourceFiles": ["**/*.yarn", "..\\common\\*.yarn"], "excludeFiles": ["Drafts/**"]"#;
    let folder = project(settings, &[]);
    for (index, name) in names.iter().enumerate() {
        folder.write(name, node(&format!("Node{index}"), "Hello."));
    }
    assert_eq!(column(&folder, "lines", "file"), ["../common/d.yarn", "Act 1/[b].YARN", "a.yarn"]);
}

#[test]
fn a_project_reads_the_same_as_people_save_it() {
    let folder = Folder::with(&[("Story.yarn", &node("Start", "Hello."))]);
    let text =
        "\u{FEFF}// Ours.\r\n{ \"ProjectFileVersion\": 2, /* x */ \"BASELANGUAGE\": \"de\", }\r\n";
    let utf_16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf_16] {
        folder.write("Game.yarnproject", bytes);
        let ran = folder.spool("run Game.yarnproject --json");
        assert_eq!((&*texts(&ran)[0], ran.json()[0]["locale"].as_str()), ("Hello.", Some("de")));
    }
}

#[test]
fn the_old_kind_of_project_is_told_what_to_do() {
    let folder = Folder::with(&[("Game.yarnproject", &node("Project", "<<declare $oil = 0>>"))]);
    assert!(folder.spool("check Game.yarnproject").failure().contains("create-proj"));
}

#[test]
fn severities_can_be_raised_and_turned_off() {
    let settings =
        r#""compilerOptions": { "diagnosticsSeverity": { "YS0012": "error", "YS0003": "none" } }"#;
    let folder = project(settings, &[("game/A.yarn", &node("Start", "{$oil + 1}\n<<jump Gone>>"))]);
    assert_eq!(column(&folder, "check", "code"), ["YS0012"]);
    folder.spool("compile game/Game.yarnproject").failure();
}

#[test]
fn an_old_language_version_refuses_new_features() {
    let folder = Folder::with(&[
        ("game/Game.yarnproject", r#"{ "projectFileVersion": 2, "baseLanguage": "en" }"#),
        ("game/A.yarn", &node("Start", "<<once>>\nHello.\n<<endonce>>")),
    ]);
    assert!(column(&folder, "check", "code").contains(&"YS0036".into()));
}

#[test]
fn both_generations_of_definitions_check_commands_and_functions() {
    let old = r#"{ "Commands": [{ "YarnName": "walk", "Parameters": [{ "Name": "to", "Type": "string" }] }],
        "Functions": [{ "YarnName": "tide", "ReturnType": "number", "Parameters": [] }] }"#;
    let new = r#"{ "version": 1, "commands": [{ "yarnName": "walk", "parameters": [{ "name": "to", "type": "string" }] }],
        "functions": [{ "yarnName": "tide", "return": { "type": "number" }, "parameters": [] }] }"#;
    let script =
        node("Start", "<<walk \"far off\">>\n<<wait 1>>\n<<wlak home>>\n<<walk>>\n{tide(1)}");
    for definitions in [old, new] {
        let files = [("game/A.yarn", &*script), ("game/Game.ysls.json", definitions)];
        let folder = project(r#""definitions": "Game.ysls.json""#, &files);
        assert_eq!(column(&folder, "check", "code"), ["YS0060", "YS0061", "YS0014"]);
        assert!(
            folder.spool("check game/Game.yarnproject").failure().contains("Did you mean `walk`?")
        );
    }
}
