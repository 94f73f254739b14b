//! Recording scripts.

use yarnspool_compiler::author::{AuthorError, Casting, RecordingScript};

use crate::Game;

fn extract(game: &Game, casting: &Casting, columns: &[&str]) -> String {
    let project = game.project();
    RecordingScript::new(&project, casting)
        .unwrap()
        .write_csv(&game.path("out.csv"), columns)
        .unwrap();
    game.read("out.csv").strip_prefix('\u{feff}').unwrap().replace("\r\n", "\n")
}

#[test]
fn runs_stay_together_and_each_line_has_its_cue_and_notes() {
    let body = "Rosa: [b]Well[/b]? #line:a // impatient
<<wait 1>>
Rosa: Coming? #line:b
-> Yes. #line:c
    Rosa: Well? #line:d
    Rosa: [b]Well[/b]? #shadow:a
    Pilot: -Quiet. #line:e
-> No. #line:f
    <<stop>>
Rosa: Good. #line:g";
    let casting = Casting { default_name: "Player".into(), ..Casting::default() };
    assert_eq!(
        extract(&Game::new("de.csv", body), &casting, &RecordingScript::COLUMNS),
        "character,text,id,previous,notes
Rosa,Well?,line:a,,impatient
Rosa,Coming?,line:b,Rosa: Well?,
,,,,
Player,Yes.,line:c,Rosa: Coming?,
Rosa,Well?,line:d,Yes.,
Pilot,'-Quiet.,line:e,Rosa: Well?,
,,,,
Player,No.,line:f,Rosa: Coming?,
,,,,
Rosa,Good.,line:g,Pilot: -Quiet.,
,,,,
"
    );
}

#[test]
fn values_and_every_case_of_a_choice_are_shown() {
    let body = r#"At 5\: [plural value={1} one="a gull" other="% gulls"/], {2}. #line:a #calm"#;
    let columns = ["text", "line", "file", "node", "tags", "take"];
    assert_eq!(
        extract(&Game::new("de.csv", body), &Casting::default(), &columns).lines().nth(1),
        Some("\"At 5: (a gull / {0} gulls), {1}.\",3,Pier.yarn,Start,calm,")
    );
}

#[test]
fn one_character_in_another_language() {
    let body = "Pilot: Ready? #line:a\nRosa: Yes. #line:b\nRosa: Go. #line:c";
    let game = Game::new("ja.csv", body).with_sheet("id,text\na,水先人：いい？\nb,ローザ：はい。");
    let mut casting = Casting {
        locale: Some(game.locale.clone()),
        character: Some("rosa".into()),
        ..Casting::default()
    };
    assert_eq!(
        extract(&game, &casting, &["character", "text", "previous"]),
        "character,text,previous\nローザ,はい。,水先人: いい？\nRosa,Go.,ローザ: はい。\n,,\n"
    );
    let project = game.project();
    assert_eq!(RecordingScript::new(&project, &casting).unwrap().untranslated(), 1);

    casting.character = Some("Rose".into());
    let error = RecordingScript::new(&project, &casting).err().unwrap();
    assert!(matches!(error, AuthorError::UnknownCharacter(_, Some(like)) if like == "Rosa"));
}
