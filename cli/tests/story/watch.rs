use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::{Folder, node, story};

/// Stops the command even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Lines(Receiver<String>);

impl Lines {
    fn of(stream: impl Read + Send + 'static) -> Self {
        let (sender, lines) = mpsc::channel();
        let mut read = BufReader::new(stream).lines().map_while(Result::ok);
        thread::spawn(move || read.try_for_each(|line| sender.send(line)));
        Self(lines)
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        while !self.0.recv_timeout(Duration::from_secs(60)).expect(text).contains(text) {}
    }
}

#[test]
fn run_stays_on_its_options_through_an_edit_and_keeps_the_last_good_table() {
    let script =
        |reply: &str| format!("<<set $n += 1>>\n-> Knock. #line:knock\n    {reply} {{$n}}");
    let folder = story(&script("Old."));
    let mut run = Running(folder.command("run Story.yarn --watch").spawn().unwrap());
    let out = Lines::of(run.0.stdout.take().unwrap());
    let err = Lines::of(run.0.stderr.take().unwrap());
    out.wait_for("1. Knock.");

    // As an editor saves.
    folder.write("draft", node("Start", &script("New.").replace("Knock.", "Ring.")));
    fs::rename(folder.path("draft"), folder.path("Story.yarn")).unwrap();
    out.wait_for("1. Ring.");
    folder.write("Story.yarn", node("Start", "<<if>>"));
    err.wait_for("as it was");
    writeln!(run.0.stdin.as_ref().unwrap(), "1").unwrap();
    out.wait_for("New. 1");
}

#[test]
fn compile_rebuilds_for_a_new_script_and_for_a_sheet_elsewhere() {
    let project = r#"{ "projectFileVersion": 4, "baseLanguage": "en", "localisation": { "de": { "strings": "../text/de.csv" } } }"#;
    let folder = Folder::with(&[
        ("game/Game.yarnproject", project),
        ("game/A.yarn", &node("Start", "Hello. #line:a")),
        ("text/de.csv", "id,text\n"),
    ]);
    let compile = folder.command("compile game/Game.yarnproject -o game --watch").spawn();
    let mut compile = Running(compile.unwrap());
    let err = Lines::of(compile.0.stderr.take().unwrap());
    let wait_for_line = |text: &str| loop {
        err.wait_for("Wrote");
        if folder.spool("lines game/Game.spool --locale de").success().contains(text) {
            break;
        }
    };
    wait_for_line("Hello.");
    folder.write("game/B.yarn", "title: Broken\n---\n<<endif>>\n===");
    err.wait_for("Error");
    folder.write("game/B.yarn", node("More", "Goodbye."));
    wait_for_line("Goodbye.");
    folder.write("text/de.csv", "id,text\nline:a,Hallo.\n");
    wait_for_line("Hallo.");
}
