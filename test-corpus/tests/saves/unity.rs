use serde_json::json;
use yarnspool_runtime::{InvalidUnityVariables, UnityVariables};
use yarnspool_test_corpus::{node, play, started};

const STORY: &str = "<<declare $fee = 0>>\n<<declare $name = \"\">>\nFirst time. <<once>> #line:first\n{$fee} {$name} {visited_count(\"Start\")}";

fn unity(bool_keys: &[&str], bool_values: &[bool]) -> UnityVariables {
    let json = json!({
        "floatKeys": ["$fee", "$Yarn.Internal.Visiting.Start"], "floatValues": [2.5, 3],
        "stringKeys": ["$name"], "stringValues": ["[b]Wren"],
        "boolKeys": bool_keys, "boolValues": bool_values,
    });
    serde_json::from_value(json).unwrap()
}

#[test]
fn an_import_says_which_flags_cannot_carry_over() {
    let flags = ["$Yarn.Internal.Once.line:first", "$Yarn.Internal.Once.1a2b3c4d"];
    let mut dialogue = started(&node(STORY));
    let import = dialogue.import_unity_variables(&unity(&flags, &[true, true])).unwrap();
    assert_eq!(import.not_carried_over, [flags[1]]);
    assert_eq!(play(&mut dialogue, &[]), "2.5 [b]Wren 3\n");

    let mut again = started(&node(STORY));
    again.import_unity_variables(&dialogue.export_unity_variables()).unwrap();
    assert_eq!(play(&mut again, &[]), "2.5 [b]Wren 4\n");
}

#[test]
fn lists_that_do_not_pair_up_change_nothing() {
    let mut dialogue = started(&node(STORY));
    let refused = dialogue.import_unity_variables(&unity(&["$a"], &[]));
    assert_eq!(refused, Err(InvalidUnityVariables::Lengths("bool")));
    assert_eq!(dialogue.variable("$fee").unwrap(), 0.into());
}
