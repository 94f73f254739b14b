//! Turns a checked program into bytes. Does no I/O.

mod lower;
mod table;

pub(crate) use self::table::*;
