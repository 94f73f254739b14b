//! Key and text tables.

use yarnspool_compiler::author::{self, AuthorError};

use crate::Game;

#[test]
fn a_table_holds_what_players_see_exactly() {
    let body = "-1, then. #line:a\nB #line:b\nB #shadow:b\nC #line:c\nD #line:d";
    let game = Game::new("pt-BR.csv", body).with_sheet("id,text\nb,(NEEDS UPDATE) =Bê\nc,[b]Cê");
    game.write("pt.csv", "id,text\nb,Não\nd,Dê");
    game.set_locales(r#""pt-BR": { "strings": "pt-BR.csv" }, "pt": { "strings": "pt.csv" }"#);
    assert_eq!(
        author::export_table(&game.project(), Some(&game.locale), &game.path("t.csv")).unwrap(),
        2
    );
    assert_eq!(
        game.read("t.csv"),
        "Key,SourceString\r\nline:a,\"-1, then.\"\r\nline:b,=Bê\r\nline:c,C\r\nline:d,Dê\r\n"
    );
    assert_eq!(author::export_table(&game.project(), None, &game.path("t.csv")).unwrap(), 0);
    assert!(game.read("t.csv").ends_with("line:d,D\r\n"));
}

#[test]
fn an_export_never_overwrites_a_sheet() {
    let game = Game::new("de.csv", "A #line:a").with_sheet("id,text\na,Ah");
    let (project, path) = (game.project(), game.path("./de.csv"));
    assert!(matches!(
        author::export_table(&project, None, &path),
        Err(AuthorError::ProjectFile(_))
    ));
    assert!(matches!(
        author::export_pseudo_table(&project, &path),
        Err(AuthorError::ProjectFile(_))
    ));
}

#[test]
fn a_pseudo_locale_is_longer_and_plays_with_its_markup_and_values() {
    let body = r#"Rosa: [wave size=2 note="a]c"]See[/wave] {1} [plural value={2} one="net" other="nets"/] \[a\] \{0\} #line:a"#;
    let game = Game::new("en-XA.csv", body);
    for _ in 0..2 {
        author::export_pseudo_table(&game.project(), &game.path("en-XA.csv")).unwrap();
    }
    assert_eq!(game.findings(), []);
    let (mut localizer, values) = (game.localizer(), [7.into(), 2.into()]);
    let line = localizer.line("line:a", &values).unwrap();
    assert_eq!(line.text(), "Rosa: «Šéé 7 nets [á] {0} ëxträ ë»");
    assert_eq!(line.character(), Some("Rosa"));
    assert_eq!(
        line.marked_text().covered_by(&line.marked_text().attribute("wave").unwrap()),
        "Šéé"
    );
}
