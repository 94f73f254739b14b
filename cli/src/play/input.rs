//! What a player waits for: a line of standard input, or an edit to the story.

use std::io::{self, BufRead};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::watch::Changes;

pub enum Reply {
    /// Trimmed.
    Typed(String),
    Ended,
    StoryChanged,
}

pub enum Input {
    Direct,
    Watching(Receiver<io::Result<Reply>>),
    Ended,
}

impl Input {
    pub fn watching(mut changes: Changes) -> Self {
        let (typed, replies) = mpsc::sync_channel(0);
        let changed = typed.clone();
        thread::spawn(move || while typed.send(read_line()).is_ok() {});
        thread::spawn(move || {
            changes.wait();
            while changed.send(Ok(Reply::StoryChanged)).is_ok() {
                changes.wait();
            }
        });
        Self::Watching(replies)
    }

    pub fn wait(&mut self) -> io::Result<Reply> {
        let reply = match self {
            Self::Direct => read_line()?,
            Self::Watching(replies) => replies.recv().unwrap_or(Ok(Reply::Ended))?,
            Self::Ended => Reply::Ended,
        };
        if let Reply::Ended = reply {
            // A terminal would go on reading after Ctrl-D.
            *self = Self::Ended;
        }
        Ok(reply)
    }
}

fn read_line() -> io::Result<Reply> {
    let mut line = Vec::new();
    if io::stdin().lock().read_until(b'\n', &mut line)? == 0 {
        return Ok(Reply::Ended);
    }
    Ok(Reply::Typed(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().into()))
}
