//! What the official runtimes read besides instructions.

use std::fmt::Write;

use yarnspool_compiler::{Code, Project, ysc};
use yarnspool_runtime::Value;

use crate::compile;
use crate::decode::Program;

#[test]
fn the_string_tables_have_yarn_spinners_rows() {
    let output = compile(
        r#"title: Quay
---
Rosa: No ferry. #line:a #sad
Rosa: Pay {1 + 1}, "friend". #line:b
-> =Fine \{ \[ok\] \#1 #line:c
Rosa: No ferry. #shadow:a
==="#,
    );
    let table = output.compiled().to_table();
    let shadow = table.lines().find(|it| it.shadow_source().is_some()).unwrap().id();
    let lines = format!(
        r#"id,text,file,node,lineNumber
line:a,Rosa: No ferry.,Script.yarn,Quay,3
line:b,"Rosa: Pay {{0}}, ""friend"".",Script.yarn,Quay,4
line:c,=Fine {{ \[ok\] #1,Script.yarn,Quay,5
{shadow},,Script.yarn,Quay,6
"#
    );
    assert_eq!(str::from_utf8(output.lines_csv()).unwrap(), lines.replace('\n', "\r\n"));
    let metadata = format!(
        "id,node,lineNumber,tags\r\nline:a,Quay,3,line:a sad\r\nline:b,Quay,4,line:b lastline\r\n\
         {shadow},Quay,6,shadow:a\r\n"
    );
    assert_eq!(str::from_utf8(output.metadata_csv()).unwrap(), metadata);
}

#[test]
fn a_group_has_a_hub_members_and_conditions() {
    let output = compile(
        "title: Bark\ncolour: red\nsubtitle: wet\nwhen: once if $rain and true\nwhen: always\n---
<<declare $rain = false>>\n<<declare $name = \"\">>\n<<declare $dry = not $rain>>\n{$dry}{$name}\n===",
    );
    let program = Program::decode(output.program());
    let conditions = [0, 1].map(|index| format!("$Yarn.Internal.Bark.Bark.wet.Condition.{index}"));
    assert_eq!(program.names, ["Bark.wet", &conditions[0], &conditions[1], "Bark", "$dry"]);
    assert_eq!(program.language_version, 4);

    let (hub, member) = (&program.nodes["Bark"], &program.nodes["Bark.wet"]);
    assert_eq!((hub.header("$Yarn.Internal.NodeGroupHub"), hub.header("title")), (Some("1"), None));
    assert_eq!(member.headers[..2], [("title", "Bark.wet"), ("colour", "red")]);
    assert_eq!(member.header("$Yarn.Internal.NodeGroup"), Some("Bark"));
    assert_eq!(member.header("$Yarn.Internal.ContentSaliencyComplexity"), Some("3"));
    let listed = member.header("$Yarn.Internal.ContentSaliencyVariables");
    assert_eq!(listed, Some(conditions.join(";").as_str()));

    let initial = |name| program.initial_values.get(name).cloned();
    assert_eq!(initial("$rain"), Some(Value::Bool(false)));
    assert_eq!(initial("$name"), Some("".into()));
    assert_eq!(initial("$Yarn.Internal.Once.Bark.wet"), Some(Value::Bool(false)));
    assert_eq!(initial("$dry"), None);
}

#[test]
fn an_empty_node_has_two_instructions() {
    let output = compile("title: Empty\n---\n===");
    assert_eq!(Program::decode(output.program()).nodes["Empty"].instructions.len(), 2);
}

#[test]
fn smart_variables_that_double_at_each_step_are_refused() {
    let mut script = String::from("title: Start\n---\n<<declare $v0 = 1>>\n");
    for step in 1..=80 {
        writeln!(script, "<<declare $v{step} = $v{0} + $v{0}>>", step - 1).unwrap();
    }
    let project = Project::from_scripts([("Script.yarn", script + "{$v80}\n===")]);
    let diagnostics = ysc::compile(&project).err().unwrap();
    assert_eq!(diagnostics.iter().map(|it| it.code()).collect::<Vec<_>>(), [Code::PastLimit]);
}
