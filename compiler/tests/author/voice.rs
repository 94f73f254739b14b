//! The voice audit.

use std::fs;

use yarnspool_compiler::author::{AuthorError, VoiceAudit};

use crate::Game;

const SOUND: &[u8] = b"OggS";

fn audit(game: &Game) -> VoiceAudit {
    let mut project = game.project();
    fs::create_dir_all(game.path("Content")).unwrap();
    project.set_asset_root(game.path("Content"));
    VoiceAudit::new(&project, &[]).unwrap()
}

fn findings(game: &Game) -> Vec<String> {
    let audit = audit(game);
    let findings = audit.findings().iter();
    findings
        .map(|it| {
            format!(
                "{:?} {} {} {}",
                it.problem,
                it.locale,
                it.id.as_deref().unwrap_or("-"),
                it.path
            )
        })
        .collect()
}

#[test]
fn a_tagged_line_is_checked_by_its_tag() {
    let body = "A #line:a #audio:/Game/Voice/A\nB #line:b #audio:/Game/Voice/B\nB #shadow:b\n\
        C #line:c #audio:/Game/Voice/C\nD #line:d #audio:/Game/Voice/D\nE #line:e #audio:../E\nF #line:f";
    let game = Game::new("de.csv", body);
    for file in [
        "Voice/A.ogg",
        "Voice/B2.ogg",
        "Voice/C.png",
        "Voice/._A.ogg",
        "Music/Theme.ogg",
        "../E.ogg",
    ] {
        game.write(&format!("Content/{file}"), SOUND);
    }
    game.write("Content/Voice/D.wav", "version https://git-lfs");
    let expected = [
        "Missing en line:b Voice/B",
        "WrongKind en line:c Voice/C.png",
        "WrongKind en line:d Voice/D.wav",
        "Missing en line:e ../E",
        "Orphaned en - Voice/B2.ogg",
    ];
    assert_eq!(findings(&game), expected);
    assert!(matches!(VoiceAudit::new(&game.project(), &[]), Err(AuthorError::NoAssetRoot)));
}

#[test]
fn any_other_line_is_checked_in_each_locales_folder_by_its_exact_id() {
    let body = "A #line:bell\nB #line:bell_again\nB #shadow:bell_again\nC #line:c #audio:C\n-> D #line:d\n-> E #line:e";
    let game = Game::new("de.csv", body);
    game.set_locales(r#""en": { "assets": "Voice" }, "de": { "assets": "Voice/de/" }, "fr": {}"#);
    for file in [
        "bell_again.ogg",
        "bell.ogg.meta",
        "d.ogg",
        "de/bell.WAV",
        "de/bell_again.mp3",
        "../Content/C.ogg",
        "old/x.ogg",
    ] {
        game.write(&format!("Voice/{file}"), SOUND);
    }
    assert_eq!(
        findings(&game),
        ["Missing en line:bell Voice/bell", "Orphaned en - Voice/old/x.ogg"]
    );
}

#[test]
fn a_clip_is_outdated_when_its_own_languages_words_change_until_it_is_accepted() {
    let game =
        Game::new("de.csv", "Hello. #line:a\nBye. #audio:Bye").with_sheet("id,text\na,Hallo.");
    game.set_locales(r#""en": { "assets": "en" }, "de": { "assets": "de", "strings": "de.csv" }"#);
    ["en/a.ogg", "de/a.ogg", "Content/Bye.ogg"].iter().for_each(|file| game.write(file, SOUND));
    assert_eq!(audit(&game).unaccepted(), 3);
    audit(&game).accept().unwrap();
    assert_eq!(audit(&game).unaccepted(), 0);

    game.set_body("[wave]Hello.[/wave] #line:a\nFarewell. #line:b #audio:Bye");
    game.write("de.csv", "id,text\na,Moin.");
    assert_eq!(findings(&game), ["Outdated en line:b Bye.ogg", "Outdated de line:a de/a.ogg"]);

    // Accepting where a clip is absent says nothing about that clip.
    fs::remove_file(game.path("de/a.ogg")).unwrap();
    audit(&game).accept().unwrap();
    game.write("de/a.ogg", SOUND);
    assert_eq!(findings(&game), ["Outdated de line:a de/a.ogg"]);
}

#[test]
fn delivery_data_decides_a_lines_clip_and_adds_texts_to_translate() {
    let game = Game::new("de.csv", "A #line:a #audio:Old\nB #line:b #audio:Silent");
    let guid = "0a9b8c7d-6e5f-4a3b-9c1d-0e1f2a3b4c5d";
    let id = format!(r#"{{ "stableId": "pier", "guid": "{guid}" }}"#);
    game.write("Game.yarnproject", game.read("Game.yarnproject").replacen('{', &format!(
        r#"{{ "spool": {{ "dialogueId": {id}, "textIdentityGuid": "{guid}", "lineDelivery": "d.json" }},"#
    ), 1));
    game.write("d.json", format!(
        r#"{{ "format": "Yarnspool.DeliveryTable", "formatVersion": 1, "ownerDialogueId": {id},
        "ownerTextIdentityGuid": "{guid}", "rows": {{
            "a": {{ "textId": "a", "deliveryMode": "VoiceOnly", "voiceAsset": "/Game/New" }},
            "b": {{ "textId": "b", "deliveryMode": "CaptionOnly", "captionText": "A bell rings." }} }} }}"#
    ));
    assert_eq!(findings(&game), ["Missing en line:a New"]);
    game.update();
    assert_eq!(game.column("original"), ["A", "B", "A bell rings."]);
}
