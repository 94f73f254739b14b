//! Diagnostics as data, and their rendering for people.

mod code;
mod diagnostic;
mod render;
mod suggest;

pub use self::code::{Code, Severity};
pub(crate) use self::diagnostic::Finding;
pub use self::diagnostic::{Diagnostic, Diagnostics, Label};
pub use self::render::{Colors, printable};
pub(crate) use self::suggest::Suggester;
