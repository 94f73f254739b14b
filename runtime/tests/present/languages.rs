//! The built-in line provider, under a runner.

use yarnspool_runtime::present::{OptionsPresenter, Runner};
use yarnspool_runtime::*;

use crate::kit::*;

fn read_through(runner: &mut Runner) -> Vec<String> {
    runner.start("Start").unwrap();
    let next = || {
        tick(runner, 0);
        runner.line().map(|line| format!("{} {}", line.text(), line.locale()))
    };
    std::iter::from_fn(next).collect()
}

#[test]
fn each_line_tries_the_locale_its_parent_the_fallback_locale_and_the_base_language() {
    let settings = r#""localisation": {
        "pt-BR": {"strings": "br.csv"}, "pt": {"strings": "pt.csv"}, "es": {"strings": "es.csv"}}"#;
    let sheets = [
        ("br.csv", "id,text\na,A\n"),
        ("pt.csv", "id,text\na,A\nb,B\n"),
        ("es.csv", "id,text\na,A\nb,B\nc,C\n"),
    ];
    let mut runner = started(project(
        "a #line:a\nb #line:b\nc #line:c\nd #line:d\nb #shadow:b",
        settings,
        &sheets,
    ));
    runner.set_locale(locale("pt-BR")).unwrap();
    assert_eq!(read_through(&mut runner), ["A pt-BR", "B pt", "c en", "d en", "B pt"]);
    runner.set_fallback(Fallback::Through(locale("es"))).unwrap();
    assert_eq!(read_through(&mut runner), ["A pt-BR", "B pt", "C es", "d en", "B pt"]);
    runner.set_fallback(Fallback::Off).unwrap();
    assert_eq!(read_through(&mut runner)[1..4], ["B pt", "line:c pt-BR", "line:d pt-BR"]);
}

#[test]
fn a_regional_locale_has_its_languages_plural_forms() {
    let body = r#"<<declare $n = 0>>
[plural value={$n} one="% oar" other="% oars"/] #line:oars"#;
    let row = r#"oars,"[plural value={0} one=""% wiosło"" few=""% wiosła"" many=""% wioseł"" other=""% wiosła""/]""#;
    for sheet in ["pl", "pl-PL"] {
        let mut runner = started(translated(body, sheet, row));
        runner.set_locale(locale("pl-PL")).unwrap();
        for (count, expected) in [(1, "1 wiosło"), (3, "3 wiosła"), (5, "5 wioseł")] {
            runner.dialogue_mut().set_variable("$n", count).unwrap();
            assert_eq!(read_through(&mut runner), [format!("{expected} {sheet}")]);
        }
    }
}

#[test]
fn a_localized_shadow_has_its_sources_text_and_its_own_tags() {
    let body = "Rosa: [b]2[/b] oars. #shadow:oars #tired\nRosa: [b]2[/b] oars. #line:oars #calm";
    let mut runner = started(translated(body, "de", "oars,Rosa: Riemen: [b]2[/b]."));
    runner.set_locale(locale("de")).unwrap();
    tick(&mut runner, 0);
    let line = runner.line().unwrap();
    assert_eq!(line.raw_text(), "Rosa: Riemen: [b]2[/b].");
    assert_eq!((line.character(), line.text_without_character()), (Some("Rosa"), "Riemen: 2."));
    assert_eq!(line.marked_text().attribute("b").unwrap().range(), 14..15);
    assert!(line.tags().any(|tag| tag == "tired") && !line.tags().any(|tag| tag == "calm"));
    assert_eq!(line.shadow_source().unwrap().id(), "line:oars");
}

#[test]
fn options_that_a_change_of_language_leaves_untranslated_are_reported() {
    let mut runner = started(translated("-> A #line:a\n-> B #line:b", "es", "a,Á"));
    runner.add_presenter(OptionsPresenter);
    runner.set_report_untranslated(true);
    tick(&mut runner, 0);
    runner.set_locale(locale("es")).unwrap();
    assert_eq!(problems(&mut runner), ["Script.yarn:4: `line:b`: it has no translation"]);
}
