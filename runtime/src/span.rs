#![allow(missing_docs, reason = "public only for the compiler")]

use std::ops::Range;

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

/// A half-open range of bytes or records, as a table stores it.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, KnownLayout, Immutable, Unaligned)]
#[repr(C)]
pub struct Span {
    pub start: U32,
    pub end: U32,
}

impl Span {
    #[inline]
    pub fn new(range: Range<usize>) -> Self {
        Self { start: narrow(range.start), end: narrow(range.end) }
    }

    /// Appends `text` to `pool` and returns where it went.
    #[inline]
    pub fn append(pool: &mut String, text: &str) -> Self {
        let start = pool.len();
        pool.push_str(text);
        Self::new(start..pool.len())
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start.get() as usize..self.end.get() as usize
    }

    /// The same range in a pool that has `by` more items before it.
    #[inline]
    pub fn shifted(self, by: usize) -> Self {
        Self::new(self.range().start + by..self.range().end + by)
    }

    /// The part of `pool` that this covers, or nothing if it does not fit.
    #[inline]
    pub(crate) fn of(self, pool: &str) -> &str {
        pool.get(self.range()).unwrap_or_default()
    }
}

/// Saturates, so that an oversized offset fails its bounds check instead of pointing elsewhere.
#[inline]
pub fn narrow(offset: usize) -> U32 {
    U32::new(u32::try_from(offset).unwrap_or(u32::MAX))
}
