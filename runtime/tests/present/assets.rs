//! Which file each provider picks.

use std::fs;

use yarnspool_runtime::*;

use crate::kit::*;

fn all(
    provider: &mut dyn AssetProvider,
    table: &Table,
    kind: AssetKind,
    code: &str,
) -> Vec<String> {
    fetch_all(provider, table, AssetQuery::new(kind, &locale(code)))
}

#[test]
fn a_shadow_uses_its_sources_tag_unless_it_has_its_own() {
    let table =
        table("Hi. #line:hi #audio:/Game/V/Hi\nHi. #shadow:hi\nHi. #shadow:hi #audio:V/Sad\nHm.");
    let mut provider = TagAssetProvider::new(disk(&["V/Hi.wav", "V/Sad.OGG"]).0);
    assert_eq!(
        all(&mut provider, &table, AssetKind::SOUND, "en"),
        ["V/Hi.wav", "V/Hi.wav", "V/Sad.OGG", "none"]
    );
}

#[test]
fn an_asset_of_another_kind_is_no_answer() {
    const LIPS: AssetKind = AssetKind::new("lip sync", &["tsv"]);
    let table = table("A #audio:Hi\nB #audio:Chart.png");
    let mut provider = TagAssetProvider::new(disk(&["Hi.ogg", "Hi.tsv", "Chart.png"]).0);
    assert_eq!(
        all(&mut provider, &table, AssetKind::SOUND, "en"),
        ["Hi.ogg", "there is no sound at `Chart.png`"]
    );
    assert_eq!(all(&mut provider, &table, AssetKind::PICTURE, "en"), ["none", "Chart.png"]);
    assert_eq!(all(&mut provider, &table, LIPS, "en")[0], "Hi.tsv");
}

#[test]
fn the_tags_name_is_a_setting() {
    let table = table("A #audio:Old #vo:New #face:Rosa");
    let provider = TagAssetProvider::new(disk(&["Old.ogg", "New.ogg", "Rosa.png"]).0);
    let mut provider = provider.with_tag("vo").with_tag_for(AssetKind::PICTURE, "face");
    assert_eq!(all(&mut provider, &table, AssetKind::SOUND, "en"), ["New.ogg"]);
    assert_eq!(all(&mut provider, &table, AssetKind::PICTURE, "en"), ["Rosa.png"]);
    let mut provider = provider.with_tag_for(AssetKind::PICTURE, "vo");
    assert_eq!(
        all(&mut provider, &table, AssetKind::PICTURE, "en"),
        ["there is no picture at `New`"]
    );
}

#[test]
fn no_tag_or_id_reaches_outside_the_root() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("root/en/Folder.ogg")).unwrap();
    fs::write(folder.path().join("root/en/ok.ogg"), "OggS").unwrap();
    fs::write(folder.path().join("out.ogg"), "OggS").unwrap();
    let cache = AssetCache::new(FileLoader::new(folder.path().join("root")));
    let table = table(
        "A #line:../../out #audio:/Game/../out\nB #line:ok #audio:/en/ok\nC #line:Folder #audio:en/Folder",
    );

    let mut tagged = TagAssetProvider::new(cache.clone());
    let mut by_id = LanguageFolderProvider::new(cache, LanguageFolders::ByLocale);
    for provider in [&mut tagged as &mut dyn AssetProvider, &mut by_id] {
        let found = all(provider, &table, AssetKind::SOUND, "en");
        assert!(found[0].ends_with("is not a path inside the asset root"), "{found:?}");
        assert_eq!(found[1..], ["en/ok.ogg", "there is no sound at `en/Folder`"]);
    }
}

#[test]
fn an_id_matches_only_its_exact_name() {
    let table = table("Once. #line:horn\nTwice. #line:horn_again");
    let mut provider =
        LanguageFolderProvider::new(disk(&["en/horn_again.ogg"]).0, LanguageFolders::ByLocale);
    assert_eq!(
        all(&mut provider, &table, AssetKind::SOUND, "en"),
        ["there is no sound at `en/horn`", "en/horn_again.ogg"]
    );
}

#[test]
fn voices_fall_back_line_by_line_and_only_those_that_will_play_are_loaded() {
    let table = table("A #line:a\nB #line:b\nC #line:c\nD #line:d\nD #shadow:d");
    let files = [
        "pt-BR/a.ogg",
        "pt/a.ogg",
        "pt/b.ogg",
        "es/b.ogg",
        "es/c.ogg",
        "en/a.ogg",
        "en/c.ogg",
        "en/d.ogg",
    ];
    let (cache, loads) = disk(&files);
    let mut provider = LanguageFolderProvider::new(cache.clone(), LanguageFolders::ByLocale);
    let (brazil, spanish) = (locale("pt_br"), Fallback::Through(locale("es")));
    let mut query = AssetQuery::new(AssetKind::SOUND, &brazil);
    query.fallback = &spanish;

    provider.prepare(&mut table.lines(), query);
    eventually(|| !cache.is_busy());
    let wanted = ["pt-BR/a.ogg", "pt/b.ogg", "es/c.ogg", "en/d.ogg", "en/d.ogg"];
    assert_eq!(loads.take(), wanted[..4]);
    assert_eq!(fetch_all(&mut provider, &table, query), wanted);

    query.fallback = &Fallback::Off;
    assert_eq!(fetch_all(&mut provider, &table, query)[2], "there is no sound at `pt-BR/c`");
    assert!(loads.take().is_empty());
}

#[test]
fn preparing_a_shadow_loads_its_sources_clip() {
    let table = table("Hi. #shadow:hi\n===\ntitle: Other\n---\nHi. #line:hi");
    let (cache, loads) = disk(&["en/hi.ogg"]);
    let mut provider = LanguageFolderProvider::new(cache.clone(), LanguageFolders::ByLocale);
    provider.prepare(
        &mut table.node("Start").unwrap().lines(),
        AssetQuery::new(AssetKind::SOUND, &locale("en")),
    );
    eventually(|| !cache.is_busy());
    assert_eq!(loads.take(), ["en/hi.ogg"]);
}

#[test]
fn the_project_can_name_the_folders() {
    let settings =
        r#""localisation": {"en": {"assets": "VO/English/"}, "de": {"assets": "../German"}}"#;
    let table = project("A #line:a\nB #line:b", settings, &[]);
    let cache = disk(&["../German/a.ogg", "VO/English/a.ogg", "VO/English/b.ogg"]).0;
    let mut provider = LanguageFolderProvider::new(cache, LanguageFolders::FromProject);
    assert_eq!(
        all(&mut provider, &table, AssetKind::SOUND, "de-CH"),
        ["../German/a.ogg", "VO/English/b.ogg"]
    );
}
