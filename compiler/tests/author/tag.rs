//! Giving lines their IDs.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use yarnspool_compiler::Project;
use yarnspool_compiler::author::{TagStyle, Tagging};
use yarnspool_runtime::Table;

use crate::{Game, shared, utf16};

fn tag(game: &Game, input: &str, style: TagStyle) -> Tagging {
    let tagging = Tagging::plan(&[game.path(input)], style).unwrap();
    tagging.scripts.iter().for_each(|script| script.save().unwrap());
    tagging
}

fn tagged(body: &str) -> String {
    let game = Game::new("de.csv", body);
    tag(&game, "Game.yarnproject", TagStyle::Descriptive);
    game.read("Pier.yarn").replace("title: Start\n---\n", "").replace("\n===\n", "")
}

fn table(inputs: &[PathBuf]) -> Table {
    Project::load(inputs).unwrap().compile().unwrap().to_table()
}

/// All that the table says about each line, but for the tag that gives its ID.
fn lines(table: &Table) -> Vec<(String, String, Vec<String>, u32)> {
    let lines = table.lines().map(|line| {
        let tags = line.tags().filter(|tag| !tag.starts_with("line:")).map(str::to_owned);
        (line.id().into(), line.raw_text().into(), tags.collect(), line.line_number())
    });
    lines.collect()
}

#[test]
fn the_id_goes_after_the_condition_and_tags_and_before_the_comment() {
    let body = "//\nRosa: In {1 + 1} days. // warmly\n-> Row. <<if true>> #oars  // rare\n-> Stay. #line:stay\n=> Hm.  ";
    let expected = "//\nRosa: In {1 + 1} days. #line:Start_0100_Rosa // warmly\n\
        -> Row. <<if true>> #oars #line:Start_0200  // rare\n-> Stay. #line:stay\n=> Hm. #line:Start_0400  ";
    assert_eq!(tagged(body), expected);
}

#[test]
fn a_tag_swallows_neither_a_touching_comment_nor_a_wide_space() {
    assert_eq!(
        tagged("Go.// now\n行く。\u{3000}"),
        "Go. #line:Start_0100 // now\n行く。\u{3000} #line:Start_0200"
    );
}

#[test]
fn shadows_are_left_alone() {
    let body = "Hush. #line:hush\n-> Out.\n    Hush. #shadow:hush";
    assert_eq!(tagged(body), body.replace("Out.", "Out. #line:Start_0200"));
}

#[test]
fn descriptive_numbers_fall_between_their_neighbours() {
    let ids = |body: &str| {
        tagged(body)
            .lines()
            .map(|it| it.split_once("Start_").unwrap().1.to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ids("A #line:Start_0100\nB\nC\nD #line:Start_0200"),
        ["0100", "0135", "0170", "0200"]
    );
    assert_eq!(ids("A #line:Start_0130\nB"), ["0130", "0300"]);
    assert_eq!(ids("A\nB #line:Start_0100"), ["0050", "0100"]);
    assert_eq!(ids("A #line:Start_0100\nB\nC #line:Start_0101"), ["0100", "0101_g1", "0101"]);
    assert_eq!(ids("A #line:Start_0300\nB\nC #line:Start_0100"), ["0300", "0400", "0100"]);
    assert_eq!(
        ids("Guard_2: A #line:Start_0500_Guard_2\n[b]Old Ness[/b]: B"),
        ["0500_Guard_2", "0600_OldNess"]
    );
}

#[test]
fn an_id_that_a_sheet_holds_is_not_used_again() {
    for style in [TagStyle::Hash, TagStyle::Descriptive] {
        let game = Game::new("de.csv", "Low tide.");
        tag(&game, "Pier.yarn", style);
        game.update();
        game.set_body("Low tide.");
        let displaced = tag(&game, "Pier.yarn", style).scripts[0].displaced;
        assert_eq!(displaced, usize::from(style == TagStyle::Hash));
        assert_eq!(game.status(), [0, 1, 0, 0, 1]);
    }
}

#[test]
fn one_file_gets_ids_that_the_rest_of_its_project_lacks() {
    for (style, rest) in
        [(TagStyle::Hash, ""), (TagStyle::Descriptive, ""), (TagStyle::Hash, "<<if")]
    {
        let game = Game::new("de.csv", "Low tide.");
        tag(&game, "Pier.yarn", style);
        let moved = game
            .read("Pier.yarn")
            .replace("title: Start\n---\n", &format!("title: Inn\n---\n{rest}"));
        game.write("inland/Inn.yarn", format!("{moved}title: Bar\n---\nUntagged.\n==="));
        let before = game.read("inland/Inn.yarn");
        game.set_body("Low tide.");
        assert!(tag(&game, "Pier.yarn", style).mistakes.is_empty());
        let script = game.read("Pier.yarn");
        let id = script.split_whitespace().find(|word| word.starts_with("#line:")).unwrap();
        assert!(!moved.contains(id), "{id}");
        assert_eq!(game.read("inland/Inn.yarn"), before);
    }
}

#[test]
fn only_a_syntax_error_keeps_a_file_from_being_tagged() {
    let game = Game::new("de.csv", "Fine.\n<<set $coins to 1 + true>>");
    let broken = "title: Inn\n---\nFine too.\n<<if true>>\n===";
    game.write("Inn.yarn", broken);
    game.write("Old.yarn", b"title: Old\n---\nCaf\xe9.\n===");
    let tagging = tag(&game, "", TagStyle::Hash);
    let files = tagging.mistakes.iter().flat_map(|it| it.iter()).map(|it| it.place().file());
    assert_eq!(
        files.map(|it| it.rsplit('/').next().unwrap()).collect::<Vec<_>>(),
        ["Old.yarn", "Inn.yarn"]
    );
    assert_eq!(game.read("Inn.yarn"), broken);
    assert!(game.read("Pier.yarn").contains("Fine. #line:"));
}

#[test]
fn an_unreadable_sheet_stops_tagging_since_its_ids_are_unknown() {
    let game = Game::new("de.csv", "Low tide.").with_sheet("no,header");
    assert!(Tagging::plan(&[game.path("Pier.yarn")], TagStyle::Hash).is_err());
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_permissions_and_a_second_run_rewrites_nothing() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let game = Game::new("de.csv", "Low tide.");
    fs::set_permissions(game.path("Pier.yarn"), fs::Permissions::from_mode(0o640)).unwrap();
    let [first, second] = [(); 2].map(|()| {
        tag(&game, "Pier.yarn", TagStyle::Hash);
        fs::metadata(game.path("Pier.yarn")).unwrap()
    });
    assert_eq!((first.mode() & 0o777, first.ino()), (0o640, second.ino()));
}

fn any_line() -> impl Strategy<Value = String> {
    let starts = select(&["", "  ", "\t", "-> ", "=> ", "<<wait 1>>"][..]);
    let texts = select(
        &["Rosa: Hi.", "Hi.", r"a \# b \\", "{1 + 2}", "[b]é[/b] /", "行く\u{3000}", r"\{0\} <"][..],
    );
    let trailers =
        select(&["", " <<if true>>", "<<once>>", " #calm", "#a #b", " <<if true>> #a"][..]);
    let ends = select(&["", " ", "\t ", " // why #line:no", "\n", "\n// note"][..]);
    (starts, texts, trailers, ends).prop_map(|(a, b, c, d)| [a, b, c, d].concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn removing_the_new_tags_gives_back_the_original_bytes(
        body in prop::collection::vec(any_line(), 1..12),
        line_end in select(&["\n", "\r\n"][..]),
        last in select(&["", "\n"][..]),
        encoding in 0..4,
    ) {
        let encode = |text: &str| match encoding {
            0 => text.as_bytes().to_vec(),
            1 => format!("\u{feff}{text}").into_bytes(),
            2 => utf16(text, u16::to_le_bytes),
            _ => utf16(text, u16::to_be_bytes),
        };
        let script = format!("title: Start\n---\n{}\n==={last}", body.join("\n")).replace('\n', line_end);
        let game = Game::new("de.csv", "");
        game.write("Pier.yarn", encode(&script));
        let Ok(before) = game.project().compile() else { return Err(TestCaseError::reject("")) };
        let before = lines(&before.to_table());

        let tagging = tag(&game, "Pier.yarn", TagStyle::Hash);
        let text = tagging.scripts[0].text();
        prop_assert_eq!(fs::read(game.path("Pier.yarn")).unwrap(), encode(text));
        prop_assert_eq!(tagging.scripts[0].tagged_lines.len(), body.len());
        let stripped = before.iter().fold(text.to_owned(), |text, line| text.replace(&format!(" #{}", line.0), ""));
        prop_assert_eq!(stripped, script);
        prop_assert_eq!(lines(&table(&[game.path("Pier.yarn")])), before);
        prop_assert!(tag(&game, "Pier.yarn", TagStyle::Hash).scripts[0].tagged_lines.is_empty());
    }
}

#[test]
#[ignore = "needs ../shared"]
fn tagging_a_real_game_changes_nothing_but_ids() {
    let mut count = 0;
    let folders = fs::read_dir(shared("conformance/games")).unwrap().map(|it| it.unwrap().path());
    for project in folders.filter(|it| it.is_dir()) {
        let before = lines(&table(std::slice::from_ref(&project)));
        for style in [TagStyle::Hash, TagStyle::Descriptive] {
            let out = tempfile::tempdir().unwrap();
            let scripts = Tagging::plan(&[&project], style).unwrap().scripts;
            let copies: Vec<_> = scripts.iter().map(|it| it.save_in(out.path()).unwrap()).collect();
            let again = Tagging::plan(&copies, style).unwrap();
            assert!(again.scripts.iter().all(|it| it.tagged_lines.is_empty()), "{project:?}");
            let mut after = lines(&table(&copies));
            assert_eq!(after.iter().map(|it| &it.0).collect::<HashSet<_>>().len(), before.len());
            if style == TagStyle::Descriptive {
                after.iter_mut().zip(&before).for_each(|(line, old)| line.0.clone_from(&old.0));
            }
            assert_eq!(after, before, "{project:?}");
        }
        count += 1;
    }

    assert!(count > 0);
}
