//! The commands that stand in for those of `ysc`.

#[path = "../common/mod.rs"]
mod common;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use common::Folder;

const TOWN: &str = "title: Quay\nposition: 4,9\n---\nRosa: Hello. #line:hello
<<detour end>>\n<<jump Inn>>\n<<jump {\"I\" + \"nn\"}>>\n===\ntitle: end\n---\nBye.\n===\n";
const INN: &str = "title: Inn\n---\nWarm.\n===\n";

fn town() -> Folder {
    Folder::with(&[("Town.yarn", TOWN), ("inside/Inn & Bar.yarn", INN)])
}

fn names(folder: &Folder, inside: &str) -> Vec<String> {
    let entries = fs::read_dir(folder.path(inside)).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn compile_writes_the_formats_asked_for() {
    let folder = town();
    folder.spool("compile Town.yarn --emit ysc -o one").success();
    assert_eq!(names(&folder, "one"), ["Town-Lines.csv", "Town-Metadata.csv", "Town.yarnc"]);
    assert!(folder.read("one/Town-Lines.csv").contains("line:hello,Rosa: Hello.,Town.yarn,Quay,4"));

    folder.spool("compile Town.yarn inside --emit spool,ysc -o two -t a.csv -m b.csv").success();
    assert_eq!(names(&folder, "two"), ["Output.spool", "Output.yarnc", "a.csv", "b.csv"]);
}

#[test]
fn a_copy_named_ysc_writes_its_formats_by_default() {
    let folder = town();
    let home = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let ysc = home.path().join(format!("ysc{EXE_SUFFIX}"));
    fs::hard_link(env!("CARGO_BIN_EXE_spool"), &ysc).unwrap();
    let arguments = ["compile", "Town.yarn", "-o", "out", "-n", "Output"];
    let ran = Command::new(ysc).args(arguments).current_dir(folder.path("")).output().unwrap();
    assert!(ran.status.success());
    assert_eq!(names(&folder, "out"), ["Town-Lines.csv", "Town-Metadata.csv", "Town.yarnc"]);
}

#[test]
fn a_failed_compile_writes_nothing() {
    let folder = town();
    folder.write("Broken.yarn", "title: A\n---\n<<if true>>\n===");
    assert!(
        folder.spool("compile Broken.yarn --emit ysc -o out").failure().contains("never closed")
    );
    assert_eq!(folder.spool("compile Town.yarn --emit ysc -o out -t a -m a").code, 2);
    assert_eq!(folder.spool("compile Town.yarn -o out -t a").code, 2);
    assert!(!folder.path("out").exists());
}

#[test]
fn a_table_is_never_written_over_a_script() {
    let folder = town();
    let ran = folder.spool("compile Town.yarn --emit ysc -t Town.yarn");
    assert_eq!((ran.code, folder.read("Town.yarn").as_str()), (2, TOWN));
}

#[test]
fn a_dot_graph_has_jumps_detours_and_clusters() {
    let folder = town();
    folder.spool("graph Town.yarn inside -c").success();
    insta::assert_snapshot!(folder.read("dialogue.dot").replace('\t', "  "), @r#"
    digraph dialogue {
      "Quay" [pos = "4,9"];
      "end";
      "Inn";
      "{\"I\" + \"nn\"}";
      "Quay" -> "end" [style = dashed];
      "Quay" -> "Inn";
      "Quay" -> "{\"I\" + \"nn\"}";
      subgraph cluster0 {
        label = "Town.yarn";
        "Quay";
        "end";
      }
      subgraph cluster1 {
        label = "inside/Inn &amp; Bar.yarn";
        "Inn";
      }
    }
    "#);
}

#[test]
fn a_mermaid_graph_keeps_names_from_reading_as_syntax() {
    let folder = town();
    folder.spool("graph Town.yarn inside -f mermaid -o out/town.mmd").success();
    insta::assert_snapshot!(folder.read("out/town.mmd").replace('\t', "  "), @r##"
    flowchart TB
      Quay
      n1["end"]
      Inn
      n3["#123;#34;I#34; #43; #34;nn#34;#125;"]
      Quay-.->n1
      Quay-->Inn
      Quay-->n3
    "##);
}

#[test]
fn a_new_project_lists_its_scripts_and_is_never_overwritten() {
    let folder = town();
    folder.write("Samples~/Old.yarn", INN);
    folder.spool("create-proj Town.v2 -u").success();
    let listed = folder.spool("list-sources Town.v2.yarnproject").success();
    assert_eq!(listed, "Town.yarn\ninside/Inn & Bar.yarn\n");
    folder.spool("check Town.v2.yarnproject").success();

    let before = folder.read("Town.v2.yarnproject");
    assert!(folder.spool("create-proj Town.v2").failure().contains("Town.v2.yarnproject"));
    assert_eq!(folder.read("Town.v2.yarnproject"), before);
}

#[test]
fn dump_code_lists_each_node() {
    let listing = town().spool("dump-code Town.yarn inside -p").success();
    assert!(listing.starts_with("Node Quay:\n    title: Quay\n"), "{listing}");
    assert!(listing.contains("0  RunLine \"line:hello\" values=0\n       1  DetourToNode \"end\""));
    assert!(listing.contains("Node Inn:"));
}

#[test]
fn version_and_completions_print() {
    let folder = town();
    assert!(folder.spool("version").success().contains(env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(folder.spool(&format!("completions {shell}")).success().contains("list-sources"));
    }
}

#[test]
fn what_is_left_out_says_so() {
    for call in [
        "print-tree Town.yarn -j",
        "print-tokens Town.yarn -o out",
        "browse-binary Town.yarnc",
        "generate-definitions . -e Unity",
        "compile Town.yarn --stdout",
    ] {
        let ran = town().spool(call);
        assert_eq!(ran.code, 2);
        assert!(ran.err.contains("is not supported by Yarnspool"), "{}", ran.err);
    }
}
