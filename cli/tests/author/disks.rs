//! What each command that writes leaves behind when the disk fails, and what it never writes over.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::thread;

use crate::common::Folder;
use crate::{SCRIPT, game};

/// Commands in an order that gives each something to write, with a file that it writes.
const WRITERS: [(&str, &str); 16] = [
    ("tag Game.yarnproject --style descriptive", "act/Pier.yarn"),
    ("strings update Game.yarnproject", "de.csv"),
    ("strings import Game.yarnproject back.csv --locale pt-BR", "po/pt.po"),
    ("strings export Game.yarnproject -o out.xlsx", "out.xlsx"),
    ("strings export Game.yarnproject -o out.csv", "out.csv"),
    ("extract Game.yarnproject", "lines.csv"),
    ("voice Game.yarnproject --accept", "Game.voice.json"),
    ("delivery init Game.yarnproject", "Game.yarnproject"),
    ("delivery export Game.yarnproject -o out.json", "out.json"),
    ("clone Game.yarnproject ../copy/Copy.yarnproject", "../copy/Copy.yarnproject"),
    ("create-proj New", "New.yarnproject"),
    ("compile Game.yarnproject", "Game.spool"),
    ("compile Game.yarnproject --emit ysc", "Game.yarnc"),
    ("graph Game.yarnproject", "dialogue.dot"),
    ("run Game.yarnproject -a --save save.json", "save.json"),
    ("run Game.yarnproject -a --record a.testplan", "a.testplan"),
];

/// A game in the folder `game`, with an older version of each file that may be replaced.
fn played_game() -> Folder {
    let folder = Folder::with(&[
        ("game/Game.yarnproject", &game().read("Game.yarnproject")),
        ("game/act/Pier.yarn", SCRIPT),
        ("game/de.csv", "id,text\ngone,Warten."),
        ("game/back.csv", "id,text\nStart_0200,Esperar."),
        ("game/voice/de/Start_0100_Rosa.ogg", "OggS"),
        ("game/Game.voice.json", "{}"),
    ]);
    let paths = WRITERS.iter().map(|(_, name)| folder.path("game").join(name));
    for path in paths.filter(|it| it.parent() == Some(&folder.path("game")) && !it.exists()) {
        match path.extension().unwrap().to_str() {
            Some("yarnproject") => {}
            // An export keeps a workbook that it cannot read.
            Some("xlsx") => fs::write(path, "").unwrap(),
            _ => fs::write(path, "old").unwrap(),
        }
    }
    folder
}

/// Runs `spool` in the game's folder, after a shell has done `setup`.
fn spool_after(setup: &str, folder: &Folder, arguments: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("{setup} exec \"$0\" {arguments}"));
    shell.arg(env!("CARGO_BIN_EXE_spool")).current_dir(folder.path("game")).output().unwrap()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| match path.is_dir() {
        true => contents(&path),
        false => [(path.clone(), fs::read(path).unwrap())].into(),
    });
    files.collect()
}

#[test]
fn a_failed_write_changes_nothing_and_names_the_file() {
    let folder = played_game();
    for (command, _) in WRITERS {
        let before = contents(&folder.path(""));
        let ran = spool_after("trap '' XFSZ; ulimit -f 0;", &folder, command);
        let message = String::from_utf8(ran.stderr).unwrap();
        assert!(ran.status.code() == Some(1) && message.contains("cannot write "), "{message}");
        assert_eq!(contents(&folder.path("")), before, "{command}");
        assert!(spool_after("", &folder, command).status.success(), "{command}");
    }
}

#[test]
fn a_kill_while_writing_leaves_every_file_as_it_was_and_the_command_can_be_run_again() {
    let folder = played_game();
    let visible = || {
        let mut files = contents(&folder.path(""));
        files.retain(|path, _| !path.file_name().unwrap().to_str().unwrap().starts_with(".spool-"));
        files
    };
    for (command, _) in WRITERS {
        let before = visible();
        let ran = spool_after("ulimit -c 0; ulimit -f 0;", &folder, command);
        assert!(ran.status.signal().is_some(), "{command}");
        assert_eq!(visible(), before, "{command}");
        assert!(spool_after("", &folder, command).status.success(), "{command}");
    }
}

#[test]
fn a_file_is_replaced_through_its_link_and_keeps_its_permissions_and_owner() {
    let folder = played_game();
    for (index, (command, name)) in WRITERS.into_iter().enumerate() {
        let (link, real) = (folder.path("game").join(name), folder.path(&index.to_string()));
        if fs::rename(&link, &real).is_err() {
            continue;
        }
        symlink(&real, &link).unwrap();
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        // Only root can do this, or would take a file from its owner.
        _ = std::os::unix::fs::chown(&real, Some(1234), Some(1234));
        let state = || {
            let it = fs::metadata(&real).unwrap();
            ((it.mode(), it.uid(), it.gid()), fs::read(&real).unwrap())
        };
        let before = state();
        assert!(spool_after("", &folder, command).status.success(), "{command}");
        let after = state();
        assert!(link.is_symlink() && after.0 == before.0 && after.1 != before.1, "{command}");
    }
}

#[test]
fn a_link_to_a_sheet_that_is_yet_to_be_made_is_followed() {
    let game = crate::tagged();
    symlink("shared/de.csv", game.path("de.csv")).unwrap();
    game.spool("strings update Game.yarnproject").success();
    assert!(game.path("de.csv").is_symlink() && game.read("shared/de.csv").contains("Low tide."));

    symlink("loop.dot", game.path("loop.dot")).unwrap();
    assert!(game.spool("graph act -o loop.dot").failure().contains("cannot write loop.dot"));
}

#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    let game = game();
    let pipe = game.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = thread::spawn(move || fs::read_to_string(pipe).unwrap());
    game.spool("graph act -o pipe").success();
    assert!(fs::metadata(game.path("pipe")).unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().starts_with("digraph"));
}

#[test]
fn no_output_takes_the_place_of_a_script_or_sheet() {
    let folder = played_game();
    symlink("de.csv", folder.path("game/link.csv")).unwrap();
    let before = contents(&folder.path(""));
    for command in [
        "graph act -o act/Pier.yarn",
        "graph act -o Game.yarnproject",
        "graph Game.yarnproject -o link.csv",
        "extract act -o Game.yarnproject",
        "extract Game.yarnproject -o de.csv",
        "run act -a --save act/Pier.yarn",
        "run act -a --record Game.yarnproject",
        "compile Game.yarnproject --emit ysc -t de.csv",
    ] {
        assert!(!spool_after("", &folder, command).status.success(), "{command}");
        assert_eq!(contents(&folder.path("")), before, "{command}");
    }
}
