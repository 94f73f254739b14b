//! Yarnspool's runtime as a C library. `include/yarnspool.h` is generated from this crate.
//!
//! # Safety
//!
//! Every function has the same contract. A pointer is null, or points to as much as its type or
//! length says. Text that came from this library is used only within its stated lifetime. A
//! callback does not unwind.

#![allow(unsafe_code, reason = "this is the C boundary")]
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc, reason = "the contract is above")]
#![allow(missing_docs, reason = "documentation goes into the header, which has no need of more")]

mod assets;
mod dialogue;
mod event;
mod functions;
mod handle;
mod line;
mod markup;
mod output;
mod saves;
mod settings;
mod status;
mod table;
mod text;
mod value;

pub use self::assets::*;
pub use self::dialogue::*;
pub use self::event::*;
pub use self::functions::*;
pub use self::line::*;
pub use self::markup::*;
pub use self::saves::*;
pub use self::settings::*;
pub use self::status::*;
pub use self::table::*;
pub use self::text::*;
pub use self::value::*;
