use proptest::prelude::*;
use proptest::sample::select;
use yarnspool_runtime::{LocalizedLine, Localizer, Value};
use yarnspool_test_corpus::exercise::{self, FixedText};
use yarnspool_test_corpus::{node, table};

const PIECES: &[&str] = &[
    "Rosa",
    "灯台",
    "e\u{301}",
    " ",
    "  ",
    ": ",
    ":",
    "\\[",
    "\\]",
    "\\:",
    "\\{0\\}",
    "\\\\",
    "{$a}",
    "{$b}",
    "[b]",
    "[/b]",
    "[i]",
    "[/i]",
    "[/]",
    "[wave size=2 tint=\"deep blue\"]",
    "[/wave]",
    "[pause=500/]",
    "[x/] ",
    "[hint by={$b}/]",
    "[hint by=\"a {$b}\"/]",
    "[nomarkup][b][/nomarkup]",
    "[plural value={$a} one=\"% gull\" other=\"% gulls\"/]",
    "[select value={$b} fog=\"grey\" other=\"%\"/]",
];

/// What a player might type to look like markup, a placeholder or a speaker.
const HOSTILE: &[&str] =
    &["[b]", "[/b]", "[/]", "]", "{0}", "{1}", "King: ", ":", "\\", "\"", "%", "[x/]", "="];

fn joined(pieces: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 1..most).prop_map(|pieces| pieces.concat())
}

fn localizer(text: &str) -> Localizer {
    let declared = "<<declare $a = 0>>\n<<declare $b = \"\">>";
    Localizer::new(table(&node(&format!("{declared}\nw{text} #line:a"))))
}

fn values(text: &str, a: f32, b: &str) -> Vec<Value> {
    let names = text.match_indices("{$").map(|(at, _)| &text[at + 2..at + 3]);
    names.map(|name| if name == "a" { a.into() } else { b.into() }).collect()
}

fn attribute_names(line: LocalizedLine<'_>) -> Vec<String> {
    let names = |it: yarnspool_runtime::Attribute<'_>| {
        it.properties().fold(it.name().to_owned(), |all, (name, _)| all + " " + name)
    };
    line.attributes().map(names).collect()
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn a_stored_line_is_the_same_as_its_text_parsed_at_run_time(
        text in joined(PIECES, 10),
        a in select(&[0.0, 1.0, 2.5, -3.0, 1e20][..]),
        b in select(&["fog", "", " x", "\u{301}", "[b]"][..]),
    ) {
        let (mut stored, values) = (localizer(&text), values(&text, a, b));
        let mut parsed = Localizer::new(stored.table().clone());
        parsed.set_provider(FixedText(stored.table().line("line:a").unwrap().raw_text().into()));
        let [stored, parsed] = [&mut stored, &mut parsed].map(|it| it.line("line:a", &values).unwrap());
        prop_assert_eq!(stored.marked_text(), parsed.marked_text());
        prop_assert_eq!(stored.text_without_character(), parsed.text_without_character());
    }

    #[test]
    fn a_value_from_the_game_changes_only_the_characters_shown(
        text in joined(PIECES, 10),
        hostile in joined(HOSTILE, 5),
    ) {
        let hostile = format!("q{hostile}q");
        let [tame_values, hostile_values] = ["QQ", &hostile].map(|it| values(&text, 2.0, it));
        let [mut first, mut second] = [(); 2].map(|()| localizer(&text));
        let tame = first.line("line:a", &tame_values).unwrap();
        let shown = second.line("line:a", &hostile_values).unwrap();
        let swapped = |text: &str| text.replace("QQ", &hostile);
        prop_assert_eq!(shown.text(), swapped(tame.text()));
        prop_assert_eq!(shown.character().map(str::to_owned), tame.character().map(swapped));
        prop_assert_eq!(attribute_names(shown), attribute_names(tame));
    }

    #[test]
    fn any_text_gives_attributes_that_fit_it(text in r#"([\[\]/=:"\\%{}01 bé]|\[b\]|\[/b\]|plural|value){0,24}"#) {
        let values = [1.into(), yarnspool_runtime::YarnString::markup("[b]: ").into()];
        exercise::markup(&table(&node("Hello.")), &text, &values);
    }
}
