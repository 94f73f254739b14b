//! Plays [Yarn](https://yarnspinner.dev) dialogue from a `.spool` table, which
//! `yarnspool-compiler` or the `spool` command makes.
//!
//! Open a [`Table`], start a [`Dialogue`] on it, and pull one [`Event`] at a time:
//!
//! ```
//! use yarnspool_runtime::{Dialogue, Event};
//!
//! # let table = yarnspool_compiler::compile_text("title: Start\n---
//! # Rosa: The lamp has been dark for {days_since_lamp_lit()} days.
//! # -> Light it.
//! #     <<light lamp>>
//! # ===")?;
//! // let table = Table::open("game.spool")?;
//! let mut dialogue = Dialogue::new(table);
//! dialogue.add_function("days_since_lamp_lit", || 3.0);
//! dialogue.start("Start")?;
//!
//! while let Some(event) = dialogue.advance()? {
//!     match event {
//!         Event::Line(line) => {
//!             assert_eq!(line.character(), Some("Rosa"));
//!             assert_eq!(line.text_without_character(), "The lamp has been dark for 3 days.");
//!         }
//!         Event::Options(_) => dialogue.choose(0)?,
//!         Event::Command(command) => assert_eq!(command.name(), "light"),
//!         _ => {}
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Localizer`] gives single lines by ID, with no dialogue running.

// Tables and saves come from players' disks, so no data may cause a panic.
#![cfg_attr(
    not(test),
    deny(
        clippy::expect_used,
        clippy::indexing_slicing,
        clippy::panic,
        clippy::string_slice,
        clippy::unreachable,
        clippy::unwrap_used
    )
)]

mod dialogue;
mod embed;
pub mod limits;
pub mod present;
mod provide;
mod span;
mod table;
mod text;
mod value;

pub use self::dialogue::{
    Argument, Candidate, Command, Content, Dialogue, DialogueError, DialogueErrorKind,
    DialogueOption, Event, FunctionError, FunctionResult, GameFunction, IfLost,
    InvalidUnityVariables, LostPlace, Options, OptionsIter, OwnedCommand, OwnedOptions, Random,
    RestoreError, Restored, Retyped, Saliency, SaliencyStrategy, SharedVariables, Snapshot,
    UnityImport, UnityVariables, Upcoming, VariableStorage,
};
pub use self::embed::*;
pub use self::provide::*;
pub use self::table::{
    Damage, Delivery, DeliveryMode, Guid, Identity, InvalidGuid, Line, Node, Table, TableError,
    Timing, Variable,
};
pub use self::text::{
    Attribute, Contents, MarkedString, MarkedText, MarkerProcessor, MarkupError, MarkupErrorKind,
    ProcessorTaken, PropertyValue, TextProblem,
};
pub use self::value::{Value, ValueType, YarnString};

/// What the compiler shares with the runtime, so that each is defined once. Not a public API.
#[doc(hidden)]
pub mod internal {
    pub use crate::dialogue::{COMMAND_VALUE, STANDARD_FUNCTIONS, StandardFunction};
    pub use crate::provide::stale::{STALE_MARKER, without_stale_marker};
    pub use crate::span::{Span, narrow};
    pub use crate::table::code::{Instruction, Opcode};
    pub use crate::table::index::{build_index, hash_key};
    pub use crate::table::manifest::{LocaleEntry, Manifest};
    pub use crate::table::named::number_placeholders;
    pub use crate::table::records::*;
    pub use crate::table::words::{push_word, push_words};
    pub use crate::text::escape::{is_escapable, placeholder};
    pub use crate::text::store::{CompiledText, TextCompiler};
}
