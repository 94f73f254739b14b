use crate::{node, story};

#[test]
fn a_recorded_plan_passes_until_the_story_changes() {
    let folder = story("Rosa: Well?\n-> Go.\n    <<walk \"far off\">>\n-> Stay. <<if false>>");
    folder.spool_with_input("run Story.yarn --record Go.testplan", "1\n").success();
    insta::assert_snapshot!(folder.read("Go.testplan"), @r#"
    node: Start
    line: `Rosa: Well?`
    option: `Go.`
    option: `Stay.` [disabled]
    select: 1
    command: `walk "far off"`
    stop
    "#);
    folder.spool("test Story.yarn Go.testplan").success();

    folder.write("Story.yarn", node("Start", "Rosa: So?"));
    let report = folder.spool("test Story.yarn Go.testplan").failure();
    for part in ["Go.testplan:2:1", "`Rosa: Well?`", "`Rosa: So?`"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn whatever_was_played_can_be_replayed() {
    let groups = "=> a\n=> b\n=> c\n{dice(1000)}\n".repeat(4);
    let folder = story(&format!(
        "<<declare $name = \"\">>\n{{$name}} `x`\n{groups}-> No. <<if false>>\n-\n-> Yes.\n-\n-> Last."
    ));
    let run = "run Story.yarn --json --set $name=`` --locale fr --record All.testplan";
    folder.spool_with_input(run, "1\n0\n").success();
    assert!(folder.read("All.testplan").starts_with("seed: "));
    folder.spool("test Story.yarn All.testplan").success();
}

#[test]
fn hashtags_are_checked_only_when_asked() {
    let folder = story("Rosa: Well? #calm");
    folder.write("A.testplan", "line: `Rosa: Well?` #angry\nstop");
    folder.spool("test Story.yarn A.testplan").success();
    assert!(folder.spool("test Story.yarn A.testplan --tags").failure().contains("#angry"));
}
