use crate::{Folder, node, story};

#[test]
fn reports_coverage_unreached_lines_and_dead_ends() {
    let start = "-> Row.\n    -> Sail. <<if false>>\n-> Drift.\n    <<jump Fog>>\n-> Stay.";
    let script =
        node("Start", start) + &node("Fog", "Grey.\n<<jump Fog>>") + &node("Cut", "Unused.");
    let out =
        Folder::with(&[("Story.yarn", &script)]).spool("explore Story.yarn --runs 3").success();
    let lines: Vec<_> = out.lines().filter(|it| !it.contains("--seed")).collect();
    insta::assert_snapshot!(lines.join("\n"), @r"
           3 of 4  Start
           1 of 1  Fog
        never run  Cut
    Story.yarn:4: never reached: Sail.
    Story.yarn:16: never reached: Unused.
    Story.yarn:4: dead end: none of these options is available
    Story.yarn:9: dead end: `Fog` loops with no choice and no end
    Reached 4 of 6 lines in 3 routes, of which 2 came to an end.
    ");
}

#[test]
fn an_error_deep_in_the_story_comes_with_a_route_that_reproduces_it() {
    let gates = "-> Give up.\n    <<stop>>\n-> Go on.\n<<set $sum += dice(6)>>\n".repeat(40);
    let folder = story(&format!("<<declare $sum = 0>>\n{gates}{{$sum}}\n{{1 % 0}}"));
    let ran = folder.spool("explore Story.yarn --json --runs 100");
    assert_eq!(ran.code, 1);
    let rows = ran.json();
    let error = rows.iter().find(|row| row["kind"] == "error").unwrap();
    assert_eq!(error["line"], 165);
    assert_eq!(rows.iter().filter(|row| row["kind"] == "unreached").count(), 1);

    let choices: String =
        error["choices"].as_array().unwrap().iter().map(|it| format!("{it}\n")).collect();
    let run = format!("run Story.yarn --json --seed {}", error["seed"]);
    assert!(folder.spool_with_input(&run, &choices).failure().contains("Story.yarn:165"));
}

#[test]
fn a_menu_with_no_way_out_is_cut_off_and_a_seed_repeats() {
    let folder = story("{dice(6)}\n-> Ask.\n-> Ask more.\n<<jump Start>>");
    let explore = || folder.spool("explore Story.yarn --runs 5 --seed 9 --json");
    assert_eq!(explore().json().last().unwrap()["reached"], 3);
    assert_eq!(explore().success(), explore().success());
}
