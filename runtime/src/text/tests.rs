use super::*;
use crate::{Value, YarnString};

fn finish_with(
    finisher: &mut Finisher,
    locale: &str,
    source: &str,
    values: &[Value],
) -> (MarkedString, Vec<TextProblem>) {
    let (mut out, mut problems) = Default::default();
    finisher.parse_and_render(
        source,
        values,
        Language { locale, wide_colon: false },
        &mut out,
        &mut problems,
    );
    (out, problems)
}

fn describe((out, problems): (MarkedString, Vec<TextProblem>)) -> String {
    let problems: String = problems.iter().map(|problem| format!(" ! {problem}")).collect();
    format!("{:?}{problems}", out.as_text()).replace(" trimwhitespace=True", "")
}

#[track_caller]
fn check(source: &str, values: &[Value], expected: &str) {
    assert_eq!(describe(finish_with(&mut Finisher::default(), "en", source, values)), expected);
}

fn markup(text: &str) -> Value {
    YarnString::markup(text).into()
}

#[test]
fn tags_overlap_and_close_in_any_order() {
    check("[x]a[y]b[/x]c[/y]", &[], r#""abc" x(0..2) y(1..3)"#);
    check("[x][y]a[/x][/y]", &[], r#""a" x(0..1) y(0..1)"#);
    check("[x]a[x]b[/x]c[/]d", &[], r#""abcd" x(0..3) x(1..2)"#);
}

#[test]
fn properties_are_typed_by_how_they_look() {
    check(
        r#"[ t = 007 f=1. big=99999999999 on=true word=a_b q="say \"hi\" \\ [x]" /]"#,
        &[],
        r#""" t(0..0 t=7 f=1 big=1E+11 on=True word="a_b" q="say \"hi\" \\ [x]")"#,
    );
    let values = [5.into(), "two words".into(), true.into()];
    check(
        r#"[p={0}00 w={1} b={2} q="{0}"/]"#,
        &values,
        r#""" p(0..0 p=500 w="two words" b=True q="5")"#,
    );
}

#[test]
fn a_self_closing_tag_trims_one_space_directly_after_it() {
    check("a [p/]  b", &[], r#""a  b" p(2..2)"#);
    check("a [p/]{0}{1}", &["".into(), " b".into()], r#""a b" p(2..2)"#);
    check("[p/][select value=k k=v/] b", &[], r#""v b" p(0..0)"#);
    check("a [p trimwhitespace=false/] b", &[], r#""a  b" p(2..2 trimwhitespace=False)"#);
}

#[test]
fn the_speaker_is_found_outside_tags_and_values() {
    check(r"Dr\: Ng:  hi", &[], r#""Dr: Ng:  hi" character(0..9 name="Dr: Ng")"#);
    check(
        r#"[u to="a:b"]Ng[/]: hi"#,
        &[],
        r#""Ng: hi" character(0..4 name="Ng") u(0..2 to="a:b")"#,
    );
    check("[nomarkup]a: [[/nomarkup]", &[], r#""a: [" nomarkup(0..4)"#);
    check("Ng: {0} hi", &["".into()], r#""Ng:  hi" character(0..5 name="Ng")"#);
    check("{0} bows", &["King: kneel".into()], r#""King: kneel bows""#);
}

#[test]
fn backslashes_escape_only_what_would_be_syntax() {
    check(
        r"\o/ \\ \[x\] \\[b/] \{0\} \\{0} \{x",
        &[1.into()],
        r#""\\o/ \\\\ [x] \\{0} \\1 \\{x" b(12..12)"#,
    );
}

#[test]
fn broken_markup_is_shown_as_written() {
    check(
        r"Ng: [b]oops \[ {0}",
        &[1.into()],
        r#""Ng: [b]oops \\[ 1" character(0..4 name="Ng") ! this tag is never closed"#,
    );
    check("[note: x]", &[], r#""[note: x]" ! the tag should end here, with `]`"#);
    check("[a p]x[/a]", &[], r#""[a p]x[/a]" ! this property has no value"#);
    check("[a p=1 p=2/]", &[], r#""[a p=1 p=2/]" ! the tag already has this property"#);
    check("[a p=1.2.3/]", &[], r#""[a p=1.2.3/]" ! this is not a number"#);
    check("[//]x", &[], r#""[//]x" ! a tag needs a name made of letters and digits"#);
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| "[a]".repeat(depth) + "[/]";
    assert_eq!(finish_with(&mut Finisher::default(), "en", &nested(200), &[]).1, []);
    let refused = describe(finish_with(&mut Finisher::default(), "en", &nested(201), &[]));
    assert!(refused.ends_with("! tags are nested more than 200 deep, which is the limit"));
}

#[test]
fn choices_fall_back_to_other_and_then_to_the_value() {
    check(r#"[plural value={0} other="% \% of {1}"/]"#, &[1.into(), "x".into()], r#""1 % of x""#);
    check("[select value={0} FIG=a other=b][/select]", &["fig".into()], r#""a""#);
    check(
        "[select value=value a=b/]",
        &[],
        r#""value" ! it has no case for `value`, and no `other`"#,
    );
    check(r#"[plural value=x other="%!"/]"#, &[], r#""x!" ! a plural needs a number, not `x`"#);
}

#[test]
fn plurals_follow_the_locale_and_the_digits() {
    let line = r#"[plural value={0} one="% o" few="% f" many="% m" other="% x"/]"#;
    let cases = [
        ("pl", 22.0, "22 f"),
        ("pl", 1.5, "1.5 x"),
        ("pt", 0.0, "0 o"),
        ("pt-PT", 0.0, "0 x"),
        ("sr-Latn", 1021.0, "1021 o"),
        ("en", -1.0, "-1 o"),
    ];
    for (locale, count, expected) in cases {
        let (out, _) = finish_with(&mut Finisher::default(), locale, line, &[count.into()]);
        assert_eq!(out.as_text().as_str(), expected, "{locale}");
    }
}

#[test]
fn only_authored_parts_of_a_value_are_markup() {
    let joined =
        YarnString::markup("[c=").join(&"a b]".into()).join(&YarnString::markup("]{0}[/c]"));
    check("<{0}>", &[joined.into()], r#""<{0}>" c(1..4 c="a b]")"#);
    check("{0}x[/b]", &[markup("Ng: [b]")], r#""Ng: x" character(0..4 name="Ng") b(4..5)"#);
    check(
        "[t at={0}/][nomarkup]{0}[/nomarkup]",
        &[markup("[b]")],
        r#""[b]" t(0..0 at="[b]") nomarkup(0..3)"#,
    );
}

#[test]
fn a_value_can_name_a_tag_but_not_leave_it() {
    check("[{0}]x[/{0}]", &["wave".into()], r#""x" wave(0..1)"#);
    check(
        "[{0}/]",
        &["a/]x[b".into()],
        r#""[a/]x[b/]" ! this value cannot be part of a tag's name"#,
    );
}

#[test]
fn text_and_values_come_out_composed() {
    check("e\u{301} {0}", &["o\u{308}".into()], "\"é ö\"");
    check("a {1}", &[], r#""a {1}" ! it has no value for {1}"#);
}

#[track_caller]
fn check_processed(source: &str, expected: &str) -> MarkedString {
    fn bold(_: Attribute<'_>, contents: &mut Contents<'_>) {
        contents.wrap_invisible("<b>", "</b>");
    }
    fn shout(_: Attribute<'_>, contents: &mut Contents<'_>) {
        contents.set(&format!("{}!", contents.as_str().to_uppercase()));
        contents.add_attribute("bang", contents.as_str().len() - 1..contents.as_str().len());
        contents.keep_attribute();
    }
    let mut finisher = Finisher::default();
    finisher.add_processor("b", Box::new(bold)).unwrap();
    finisher.add_processor("shout", Box::new(shout)).unwrap();
    let finished = finish_with(&mut finisher, "en", source, &[]);
    assert_eq!(describe(finished.clone()), expected);
    finished.0
}

#[test]
fn processors_move_the_attributes_inside_them() {
    let out = check_processed("[i][b]ab[p/]c[/b][/i]", r#""<b>abc</b>" i(0..10) p(5..5)"#);
    assert_eq!(out.as_text().visible_offset(5), 2);
    check_processed("[shout]a[i]b[/i]c[/shout]", r#""ABC!" shout(0..4) i(1..2) bang(3..4)"#);
    check_processed("[shout/] a", r#""! a" shout(0..1) bang(0..1)"#);
}

#[test]
fn a_processor_gets_each_piece_of_a_split_tag() {
    check_processed("[i]a[b]b[/i]c[/b]", r#""a<b>b</b><b>c</b>" i(0..9)"#);
    let out =
        check_processed("[b]Ng: hi[/b]", r#""<b>Ng: </b><b>hi</b>" character(0..11 name="Ng")"#);
    assert_eq!(out.as_text().without_character(), "<b>hi</b>");
}

#[test]
fn a_processor_can_take_the_speaker() {
    let mut finisher = Finisher::default();
    let rename = |tag: Attribute<'_>, contents: &mut Contents<'_>| {
        contents.set(&format!("({}) ", tag.property("name").unwrap()));
    };
    finisher.add_processor("character", Box::new(rename)).unwrap();
    assert!(finisher.add_processor("character", Box::new(rename)).is_err());
    assert_eq!(
        describe(finish_with(&mut finisher, "en", "Ingrid: [i]hi[/i]", &[])),
        r#""(Ingrid) hi" i(9..11)"#
    );
    assert!(finisher.remove_processor("character"));
}

#[test]
fn deleting_a_range_moves_cuts_or_drops_the_other_attributes() {
    let source = "[a]1[b]2[p/][x][c]3[q/][/a]4[/c][d]5[/x][r/]6[/b][/d]";
    let (out, _) = finish_with(&mut Finisher::default(), "en", source, &[]);
    let deleted = out.as_text().delete_range(&out.as_text().attribute("x").unwrap());
    assert_eq!(describe((deleted, vec![])), r#""126" a(0..2) b(1..3) p(2..2) d(2..3) r(2..2)"#);
}

#[test]
fn offsets_convert_for_engines() {
    let (out, _) = finish_with(&mut Finisher::default(), "en", "é🌊x", &[]);
    assert_eq!((out.as_text().char_offset(6), out.as_text().utf16_offset(6)), (2, 3));
}
