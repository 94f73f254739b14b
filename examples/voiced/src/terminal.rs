//! The game loop for a person.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use yarnspool_runtime::Locale;
use yarnspool_runtime::present::Runner;

use crate::{Result, scene};

const FRAME: Duration = Duration::from_millis(16);
const HELP: &str = "space: go on   1, 2: choose   e, d, p: English, Deutsch, polski   q: quit";

pub fn play(runner: &mut Runner) -> Result<()> {
    if !io::stdout().is_terminal() {
        return Err("this needs a terminal; without one, pass --unattended".into());
    }
    let mut screen = Screen::open()?;
    let mut last_frame = Instant::now();
    while runner.is_running() {
        let now = Instant::now();
        runner.update(now - last_frame)?;
        last_frame = now;
        screen.draw(format!("{HELP}\n\n{}", scene::parts(runner).join("\n")))?;
        if event::poll(FRAME)?
            && let Some(key) = event::read()?.as_key_press_event()
        {
            press(key, runner)?;
        }
    }
    Ok(())
}

fn press(key: KeyEvent, runner: &mut Runner) -> Result<()> {
    match key.code {
        KeyCode::Char(' ') | KeyCode::Enter if scene::is_typing(runner) => runner.hurry_up(),
        KeyCode::Char(' ') | KeyCode::Enter => runner.next_line(),
        // A number that is no option changes nothing.
        KeyCode::Char(digit @ '1'..='9') => _ = runner.choose(usize::from(digit as u8 - b'1')),
        KeyCode::Char('e') => runner.set_locale(Locale::parse("en")?)?,
        KeyCode::Char('d') => runner.set_locale(Locale::parse("de")?)?,
        KeyCode::Char('p') => runner.set_locale(Locale::parse("pl")?)?,
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => runner.stop(),
        KeyCode::Char('q') | KeyCode::Esc => runner.stop(),
        _ => {}
    }
    Ok(())
}

/// The terminal, until this is dropped.
struct Screen {
    shown: String,
}

impl Screen {
    fn open() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self { shown: String::new() };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide).map(|()| screen)
    }

    fn draw(&mut self, text: String) -> io::Result<()> {
        if text == self.shown {
            return Ok(());
        }
        let mut out = io::BufWriter::new(io::stdout());
        queue!(out, cursor::MoveTo(0, 0))?;
        for row in text.lines() {
            write!(out, " {row}{}\r\n", Clear(ClearType::UntilNewLine))?;
        }
        self.shown = text;
        execute!(out, Clear(ClearType::FromCursorDown))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}
