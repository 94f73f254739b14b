//! Taking back CSV and PO files.

use yarnspool_compiler::Code;
use yarnspool_compiler::author::ChangeKind::{Added, Changed, Commented, Superseded, Unknown};
use yarnspool_compiler::author::{self, AuthorError};
use yarnspool_runtime::Locale;

use crate::Game;

#[test]
fn an_import_merges_by_id_and_never_empties_a_cell() {
    let body = "A #line:a\nB #line:b\nC #line:c\nD #line:d";
    let game =
        Game::new("de.csv", body).with_sheet("id,text,comment\nb,Be,Ours\nc,Ce,\nd,De,\nold,Alt,");
    game.write(
        "back.csv",
        "Text;ID;Comment\nEx;x;\nBee;b;Theirs\n;c;Why?\nAh;line:a;\nDe;d;\nUralt;old;",
    );
    let kinds =
        [("line:a", Added), ("b", Changed), ("c", Commented), ("x", Unknown), ("old", Changed)];
    assert_eq!(game.import("back.csv"), kinds.map(|(id, kind)| (id.to_owned(), kind)));
    assert_eq!(game.column("text"), ["Ah", "Bee", "Ce", "De", "Uralt"]);
    assert_eq!(game.column("comment"), ["", "Ours\nTheirs", "Why?", "", ""]);
    assert_eq!(game.import("back.csv"), [("x".to_owned(), Unknown)]);
}

#[test]
fn a_translation_of_an_older_text_is_stale_and_never_replaces_a_current_one() {
    let game = Game::new("de.csv", "New A #line:a\nNew B #line:b").with_sheet("id,text\nb,Neu");
    game.write("back.csv", "id,text,original\na,Alt,Old A\nb,Alt,Old B");
    assert_eq!(
        game.import("back.csv"),
        [("line:a".to_owned(), Added), ("b".to_owned(), Superseded)]
    );
    assert_eq!(
        [game.column("text"), game.column("previousOriginal")],
        [["Alt", "Neu"], ["Old A", ""]]
    );
    assert_eq!(game.status(), [1, 0, 1, 0, 0]);
}

#[test]
fn a_fuzzy_entry_stays_stale() {
    let game = Game::new("de.csv", "A #line:a").with_sheet("id,text,status\na,Alt,stale");
    game.write("back.po", "#, fuzzy\nmsgctxt \"line:a\"\nmsgid \"A\"\nmsgstr \"Neu?\"");
    game.import("back.po");
    assert_eq!([game.column("text"), game.column("status")], [["Neu?"], ["stale"]]);
}

#[test]
fn a_file_without_statuses_confirms_nothing() {
    let game = Game::new("de.csv", "A #line:a").with_sheet("id,text,status\na,Alt,stale");
    game.write("back.csv", "id,text\na,Alt");
    assert_eq!(game.import("back.csv"), []);
    assert_eq!(game.status(), [0, 0, 1, 0, 0]);
}

#[test]
fn broken_translations_and_columns_that_were_not_taken_are_reported() {
    let game = Game::new("de.csv", "A #line:a");
    game.write("back.csv", "id,text,Query,Unused\n\na,[b]Ah,Formal?,");
    let imported =
        author::import_translations(&game.project(), &game.path("back.csv"), None).unwrap();
    let found = imported[0].diagnostics.iter().map(|it| (it.code(), it.place().line()));
    assert_eq!(found.collect::<Vec<_>>(), [(Code::BrokenMarkup, 3)]);
    assert_eq!(imported[0].ignored_columns, ["Query"]);
}

#[test]
fn a_file_goes_only_into_the_sheet_of_its_own_language() {
    let game = Game::new("de.csv", "A #line:a");
    game.set_locales(r#""de": { "strings": "de.csv" }, "fr": { "strings": "fr.csv" }"#);
    let import = |name: &str, text: &str, locale: Option<&str>| {
        game.write(name, text);
        let locale = locale.map(|it| Locale::parse(it).unwrap());
        let imported =
            author::import_translations(&game.project(), &game.path(name), locale.as_ref());
        imported.map(|it| it[0].update.locale.to_string())
    };
    let french = "language,id,text\nfr,a,Ah";
    assert!(matches!(import("x.csv", french, Some("de")), Err(AuthorError::OtherLocale { .. })));
    assert!(matches!(import("x.csv", "id,text\na,Ah", None), Err(AuthorError::UnstatedLocale(_))));
    assert!(matches!(import("x.csv", french, Some("it")), Err(AuthorError::UnknownLocale(..))));
    assert!(!game.path("de.csv").exists());
    assert_eq!(import("x.csv", french, None).unwrap(), "fr");
    assert_eq!(import("x.csv", "language,id,text\nen,a,Ah", Some("de")).unwrap(), "de");
    let po = "msgid \"\"\nmsgstr \"\"\n\"X-Source-Language: en\\n\"\n\"Language: fr_FR\\n\"";
    let po = format!("{po}\n\nmsgctxt \"a\"\nmsgid \"A\"\nmsgstr \"Ah\"");
    assert_eq!(import("x.po", &po, None).unwrap(), "fr");
}

#[test]
fn a_spreadsheets_error_never_replaces_a_translation() {
    let game = Game::new("de.csv", "- Who? #line:a").with_sheet("id,text\na,- Wer?\nold,- Alt");
    game.write("back.csv", "id,text\na,#NAME?\nold,#NAME?");
    let imported = author::import_translations(&game.project(), &game.path("back.csv"), None);
    let codes: Vec<_> = imported.unwrap()[0].diagnostics.iter().map(|it| it.code()).collect();
    assert_eq!(codes, [Code::LostTranslation]);
    assert_eq!(game.column("text"), ["- Wer?", "- Alt"]);
}

#[test]
fn a_file_without_ids_is_refused() {
    let game = Game::new("de.csv", "A #line:a");
    for (name, text) in
        [("back.csv", ""), ("back.csv", "id,text\n,Ah"), ("back.po", "msgid \"A\"\nmsgstr \"Ah\"")]
    {
        game.write(name, text);
        let error = author::import_translations(&game.project(), &game.path(name), None);
        assert!(matches!(error, Err(AuthorError::NothingToImport(_))), "{text}");
    }
}

#[test]
fn a_sheet_past_the_limit_is_refused_unread() {
    for name in ["de.csv", "de.po"] {
        let game = Game::new(name, "A #line:a");
        for file in [name.replace("de", "back"), name.into()] {
            std::fs::File::create(game.path(&file)).unwrap().set_len((256 << 20) + 1).unwrap();
            let error = author::import_translations(&game.project(), &game.path(&file), None);
            assert!(error.unwrap_err().to_string().contains("larger than the limit of 256 MiB"));
        }
        assert_eq!(game.findings(), [(Code::PastLimit, 1)]);
    }
}
