//! A section of UTF-8 that is checked a block at a time, on first use.
//!
//! Checking all of it would make opening slow, and checking each string as it is read would cost
//! more than the rest of a look-up.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use zerocopy::FromZeros;

use super::error::{Damage, Part};
use crate::span::Span;

const BLOCK: usize = 4096;

pub(crate) struct Strings<'a> {
    bytes: &'a [u8],
    /// Per block: whether the characters that start in it are known to be valid.
    checked: Box<[AtomicBool]>,
}

impl<'a> Strings<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        // Zeroed by the allocator, so that a large section's flags are not touched on opening.
        let checked = <[AtomicBool]>::new_box_zeroed_with_elems(bytes.len() / BLOCK + 1);
        Self { bytes, checked: checked.unwrap_or_default() }
    }

    #[inline(always)]
    pub fn get(&self, span: Span) -> Result<&'a str, Damage> {
        let range = span.range();
        let bytes = self.bytes(span).ok_or(Part::Strings.damaged())?;
        if !self.is_checked(range.start / BLOCK) || (range.start ^ range.end) >= BLOCK {
            self.check_blocks(range.clone())?;
        }
        if !self.is_boundary(range.start) || !self.is_boundary(range.end) {
            return Err(Part::Strings.damaged());
        }
        // SAFETY: the blocks that `range` touches are together one run of valid UTF-8 that holds it,
        // both ends of `range` are character boundaries, and the bytes never change.
        #[allow(unsafe_code)]
        Ok(unsafe { std::str::from_utf8_unchecked(bytes) })
    }

    /// Without the check for UTF-8.
    #[inline(always)]
    pub fn bytes(&self, span: Span) -> Option<&'a [u8]> {
        self.bytes.get(span.range())
    }

    /// For accessors that have no way to fail.
    #[inline(always)]
    pub fn get_or_empty(&self, span: Span) -> &'a str {
        self.get(span).unwrap_or_default()
    }

    #[inline(always)]
    pub fn equals(&self, span: Span, text: &str) -> bool {
        let (Some(stored), text) = (self.bytes(span), text.as_bytes()) else { return false };
        // Most IDs are short, and for those two comparisons are quicker than a call to `memcmp`.
        match text.len() {
            length if length != stored.len() => false,
            8..=16 => same_ends::<8>(stored, text),
            17..=32 => same_ends::<16>(stored, text),
            _ => stored == text,
        }
    }

    #[inline]
    fn is_checked(&self, block: usize) -> bool {
        self.checked.get(block).is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    #[inline]
    fn is_boundary(&self, offset: usize) -> bool {
        self.bytes.get(offset).is_none_or(|byte| byte & 0xC0 != 0x80)
    }

    #[cold]
    fn check_blocks(&self, range: Range<usize>) -> Result<(), Damage> {
        for block in
            (range.start / BLOCK..=range.end / BLOCK).filter(|&block| !self.is_checked(block))
        {
            let bytes = self.bytes.get(self.block_start(block)..self.block_start(block + 1));
            match (bytes.map(simdutf8::basic::from_utf8), self.checked.get(block)) {
                (Some(Ok(_)), Some(flag)) => flag.store(true, Ordering::Relaxed),
                _ => return Err(Part::Strings.damaged()),
            }
        }
        Ok(())
    }

    /// Moves past the end of a character that started in the block before.
    fn block_start(&self, block: usize) -> usize {
        let nominal = block.saturating_mul(BLOCK).min(self.bytes.len());
        (nominal..nominal + 3).find(|&offset| self.is_boundary(offset)).unwrap_or(nominal + 3)
    }
}

#[inline(always)]
fn same_ends<const N: usize>(left: &[u8], right: &[u8]) -> bool {
    left.first_chunk::<N>() == right.first_chunk() && left.last_chunk::<N>() == right.last_chunk()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn equality_looks_at_every_byte() {
        for length in 1..40 {
            let (stored, span) = ("a".repeat(length), Span::new(0..length));
            let strings = Strings::new(stored.as_bytes());
            assert!(strings.equals(span, &stored) && !strings.equals(span, &stored[1..]));
            assert!((0..length).all(|at| {
                !strings.equals(span, &format!("{}b{}", &stored[..at], &stored[at + 1..]))
            }));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn yields_only_valid_text_around_the_edge_of_a_block(
            text in "[aé灯🌊]{8}",
            padding in BLOCK - 12..BLOCK,
            damage in proptest::option::of((0..24usize, any::<u8>())),
        ) {
            let mut bytes = ("x".repeat(padding) + &text).into_bytes();
            if let Some((at, byte)) = damage {
                let at = (padding + at).min(bytes.len() - 1);
                bytes[at] = byte;
            }
            let whole = std::str::from_utf8(&bytes);
            for start in padding..=bytes.len() {
                for end in start..=bytes.len() {
                    let found = Strings::new(&bytes).get(Span::new(start..end)).ok();
                    prop_assert!(found.is_none() || std::str::from_utf8(&bytes[start..end]).is_ok());
                    if let Ok(whole) = whole {
                        prop_assert_eq!(found, whole.get(start..end));
                    }
                }
            }
        }
    }
}
