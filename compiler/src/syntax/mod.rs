//! Turns a script into a tree. Does no I/O, and always gives a tree.
//!
//! Yarn is read a line at a time: [`nodes`] reads headers, and [`statements`] and [`text`] read
//! bodies, with the modes in [`lexer`]. What stands in `<< >>` and `{ }` goes to the [`grammar`].
//! [`blocks`] then nests the statements by indentation and by `<<if>>`. A mistake therefore spoils
//! no more than its own line, and recovery cannot take longer than parsing.

mod blocks;
mod code;
mod grammar;
mod lexer;
mod nodes;
mod parser;
mod statements;
mod stored;
mod text;
mod tree;

pub(crate) use self::parser::{is_statement, parse};
pub(crate) use self::tree::*;
