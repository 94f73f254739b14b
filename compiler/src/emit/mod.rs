//! Turns a checked program into bytes. Does no I/O.

mod lower;
mod table;
#[cfg(feature = "ysc")]
pub(crate) mod yarnc;

pub(crate) use self::table::*;
