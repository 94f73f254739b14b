use std::io::{BufRead, BufReader, Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use crate::{node, story};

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
