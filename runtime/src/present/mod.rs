//! Drives a dialogue from a game loop, and shows and speaks its lines.
//!
//! A [`Runner`] hands each line to its [`Presenter`]s and each command to a handler, and goes on
//! when they have finished.
//!
//! ```
//! use std::time::Duration;
//! use yarnspool_runtime::Dialogue;
//! use yarnspool_runtime::present::{LinePresenter, Runner};
//!
//! # let table = yarnspool_compiler::compile_text("title: Start\n---\n<<ring 2>>\nRosa: Hello.\n===")?;
//! let mut runner = Runner::new(Dialogue::new(table));
//! runner.add_presenter(LinePresenter::default().with_speed(10.0));
//! runner.add_command("ring", |times: u32| println!("Rung {times} times."));
//! runner.start("Start")?;
//!
//! // Once a frame:
//! runner.update(Duration::from_millis(200))?;
//! runner.update(Duration::from_millis(200))?;
//! assert_eq!(runner.presenter::<LinePresenter>().unwrap().typed(), "He");
//!
//! // When the player presses a key:
//! runner.next_line();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod caption;
mod command;
mod line;
mod options;
mod presenter;
mod problem;
mod runner;
mod stage;
mod typewriter;
mod voice;

use std::time::Duration;

pub use self::caption::CaptionPresenter;
pub use self::command::{
    CommandArgument, CommandArguments, CommandError, CommandHandler, CommandResult, Completion,
    Task,
};
pub use self::line::LinePresenter;
pub use self::options::OptionsPresenter;
pub use self::presenter::{Pace, Presenter, Progress};
pub use self::problem::{Problem, ProblemKind};
pub use self::runner::Runner;
pub use self::stage::Stage;
pub use self::voice::{AudioError, AudioOutput, VoiceOverPresenter, VoiceSettings};

/// For numbers from scripts and tables, which may be negative, huge or no number at all.
fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX)
}
