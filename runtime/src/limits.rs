//! The sizes past which Yarnspool refuses its input.

/// Bytes in one script, sheet or interchange file.
pub const FILE_BYTES: u64 = 256 << 20;

/// Bytes in a table. Every offset in one is 32 bits wide.
pub const TABLE_BYTES: u64 = u32::MAX as u64;

/// Depth of blocks, expressions or markup.
pub const NESTING: usize = 200;

/// Bytes in one line of a script, or in one string value.
pub const STRING_BYTES: usize = 1 << 20;

/// Detours that have not yet returned.
pub const PENDING_DETOURS: usize = 10_000;

/// Instructions without reaching a line, options or a command, unless the game sets another limit.
pub const INSTRUCTIONS: u64 = 10_000_000;
