//! Line providers, and changing them under a runner.

use yarnspool_runtime::*;

use crate::kit::*;

fn strings(code: &str, texts: &[(&str, &str)]) -> StringTable {
    let mut table = StringTable::new(locale(code));
    table.extend(texts.iter().copied());
    table
}

fn shown(localizer: &mut Localizer) -> Vec<String> {
    let table = localizer.table().clone();
    let show = |line: Line<'_>| {
        let line = localizer.line(line.id(), &[]).unwrap();
        let mark = if line.problems().contains(&TextProblem::Untranslated) { "?" } else { "" };
        format!("{} {}{mark}", line.text(), line.locale())
    };
    table.lines().map(show).collect()
}

#[test]
fn a_string_table_serves_shadows_and_falls_back_for_gaps() {
    let mut localizer =
        Localizer::new(table("A #line:a\nA #shadow:a\nB #line:b\nC #line:c\nD #line:d\nE #line:e"));
    let texts = [
        ("a", "[b]Ä[/b]"),
        ("line:b", "(NEEDS UPDATE) (NEEDS UPDATE) Be"),
        ("c", "(NEEDS UPDATE) "),
        ("e", "Rosa: (NEEDS UPDATE) Eh (NEEDS UPDATE)"),
    ];
    localizer.set_provider(strings("de", &texts));
    assert_eq!(shown(&mut localizer), ["Ä de", "Ä de", "Be de", "C en", "D en", "Rosa: Eh de"]);
}

#[test]
fn locale_tables_and_built_in_text_are_tried_nearest_first() {
    let body = "A #line:a\nB #line:b\nC #line:c\nD #line:d\nE #line:e";
    let mut localizer = Localizer::new(translated(body, "pt", "line:b,built\nline:c,built"));
    let tables = [
        strings("es", &[("c", "C"), ("d", "D")]),
        strings("pt", &[("a", "A"), ("b", "B")]),
        strings("pt-BR", &[("a", "A")]),
    ];
    localizer.set_provider(LocaleTables::from_iter(tables));
    localizer.set_locale(locale("pt-BR"));
    localizer.set_fallback(Fallback::Through(locale("es")));
    assert_eq!(shown(&mut localizer), ["A pt-BR", "B pt", "built pt", "D es?", "E en?"]);
    localizer.set_fallback(Fallback::Off);
    assert_eq!(shown(&mut localizer)[3], "line:d pt-BR?");
    localizer.set_locale(locale("es"));
    assert_eq!(shown(&mut localizer)[2], "C es");
}

#[test]
fn a_string_tables_locale_picks_the_plural_forms() {
    let mut localizer = Localizer::new(table("{0} #line:n"));
    let text = r#"[plural value={0} one="% łódź" few="% łodzie" many="% łodzi" other="% łodzi"/]"#;
    localizer.set_provider(strings("pl-PL", &[("n", text)]));
    let texts =
        [1, 3, 5].map(|count| localizer.line("line:n", &[count.into()]).unwrap().text().to_owned());
    assert_eq!(texts, ["1 łódź", "3 łodzie", "5 łodzi"]);
}

#[test]
fn a_csv_reads_the_same_however_it_was_saved() {
    let files = [
        "key,text\na,\"Ja, so\"\n",
        "\u{feff}Text;ID;Note\r\nJa, so;line:a;\r\n;;\r\nJa, so;a;again\r\n",
        "German\n\nKey\tSourceString\n a \tJa, so\n",
        "Key; Source String\na; Ja, so",
    ];
    for file in files {
        assert_eq!(
            StringTable::from_csv(locale("de"), file).unwrap().get("a"),
            Some("Ja, so"),
            "{file}"
        );
    }
}

#[test]
fn a_quoted_text_may_have_several_lines() {
    let file = "key,text\r\na,\"Ja,\r\n\"\"so\"\"\"\r\nb,Nein";
    let strings = StringTable::from_csv(locale("de"), file).unwrap();
    assert_eq!([strings.get("a"), strings.get("b")], [Some("Ja,\r\n\"so\""), Some("Nein")]);
}

#[test]
fn an_ambiguous_csv_is_refused_with_its_cause() {
    let cases = [
        ("a,b\n", "no row names both"),
        ("key,text\na,Ja\nline:a,Nein\n", "row 3 gives `line:a` a second"),
        ("key,text\na,Ja, so\n", "row 2 has more cells"),
        ("key,text\na,\"Ja\nb,Nein\n", "closing quote"),
        ("key,text\na,\"Ja\nb,\"Nein\"\n", "closing quote"),
        ("key,text,note\na,Ja,\"Why?\nb,Nein,\n", "closing quote"),
    ];
    for (file, cause) in cases {
        let error = StringTable::from_csv(locale("de"), file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn changing_language_makes_the_line_or_options_again_without_advancing() {
    let body = "Take {7} nets to {\"Wren\"}. #line:take\n-> Aye. #line:aye";
    let mut runner =
        started(translated(body, "de", "line:take,Zur {1} kommen {0} Netze.\nline:aye,Jo."));
    let log = Spy::join(&mut runner, true);
    tick(&mut runner, 0);
    runner.set_locale(locale("de")).unwrap();
    assert_eq!(log.take().pop().unwrap(), "now Zur Wren kommen 7 Netze.");
    runner.next_line();
    tick(&mut runner, 0);
    runner.set_locale(locale("en")).unwrap();
    assert_eq!(log.take(), ["line over", "Jo.", "prepare Start 2", "Aye."]);
}

#[test]
fn untranslated_lines_are_reported_on_request() {
    for (report, expected) in
        [(false, &[][..]), (true, &["Script.yarn:4: `line:b`: it has no translation"])]
    {
        let mut runner = started(translated("A #line:a\nB #line:b", "es", "line:a,Á\nline:b,"));
        runner.set_report_untranslated(report);
        runner.set_locale(locale("es")).unwrap();
        (0..2).for_each(|_| tick(&mut runner, 0));
        assert_eq!(text(&runner), "B");
        assert_eq!(problems(&mut runner), expected);
    }
}

struct Announced(Log, StringTable);

impl LineProvider for Announced {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        self.1.localize(request)
    }

    fn prepare(&mut self, node: Node<'_>, locale: &Locale) {
        self.0.add(format!("{} {locale}", node.name()));
    }
}

#[test]
fn a_provider_swapped_in_mid_line_is_told_of_nodes_and_keeps_the_processors() {
    let mut runner =
        started(table("[loud]hi[/loud] #line:hi\n<<jump Next>>\n===\ntitle: Next\n---\nBye."));
    let loud = |_: Attribute<'_>, text: &mut Contents<'_>| text.set(&text.as_str().to_uppercase());
    runner.dialogue_mut().localizer_mut().add_processor("loud", loud).unwrap();
    tick(&mut runner, 0);
    let log = Log::default();
    runner
        .set_line_provider(Announced(log.clone(), strings("fr", &[("hi", "[loud]salut[/loud]")])))
        .unwrap();
    assert_eq!(text(&runner), "SALUT");
    tick(&mut runner, 0);
    assert_eq!(log.take(), ["Start en", "Next en"]);
}
