//! Line text: one parser makes a template from it, and one renderer fills the template in.
//!
//! The compiler runs the parser and stores the result ([`store`]). A game runs only the renderer,
//! but for the rare lines that [`finisher`] has to parse again.

mod attribute;
mod choice;
pub(crate) mod escape;
mod expand;
mod finisher;
mod marked;
mod nfc;
pub(crate) mod number;
mod parser;
mod plural;
mod problem;
mod process;
mod render;
pub(crate) mod store;
mod tag;
mod template;
#[cfg(test)]
mod tests;

pub use self::attribute::{Attribute, PropertyValue};
pub(crate) use self::finisher::{Finisher, Language};
pub(crate) use self::marked::Speaker;
pub use self::marked::{MarkedString, MarkedText};
pub use self::problem::{MarkupError, MarkupErrorKind, TextProblem};
pub use self::process::{Contents, MarkerProcessor, ProcessorTaken};
pub(crate) use self::template::TemplateRef;

/// The attribute that covers a line's speaker.
const CHARACTER: &str = "character";
