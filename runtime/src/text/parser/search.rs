//! Finds a byte in a short run of text.

const ONES: u64 = u64::MAX / 0xFF;

/// Where the first of `stops` is, or the length if there is none.
///
/// The runs between tags are a few words long, and for those `memchr` spends longer choosing a
/// routine than searching. This looks at eight bytes at a time, inline.
#[inline(always)]
pub(super) fn position<const N: usize>(bytes: &[u8], stops: [u8; N]) -> usize {
    let (chunks, rest) = bytes.as_chunks::<8>();
    for (index, chunk) in chunks.iter().enumerate() {
        let word = u64::from_le_bytes(*chunk);
        let hits =
            stops.iter().fold(0, |hits, &stop| hits | zeros(word ^ (ONES * u64::from(stop))));
        if hits != 0 {
            return index * 8 + hits.trailing_zeros() as usize / 8;
        }
    }
    let goes_on = |byte: &&u8| stops.iter().all(|stop| stop != *byte);
    bytes.len() - rest.len() + rest.iter().take_while(goes_on).count()
}

/// Sets the high bit of the lowest byte that is zero, and perhaps of some above it.
#[inline(always)]
fn zeros(word: u64) -> u64 {
    word.wrapping_sub(ONES) & !word & (ONES << 7)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_stop_at_each_position_among_every_other_byte() {
        for other in (0..=u8::MAX).filter(|it| !b"[{".contains(it)) {
            for at in 0..=20 {
                let bytes: Vec<_> = (0..20).map(|it| if it < at { other } else { b'{' }).collect();
                assert_eq!(position(&bytes, *b"[{"), at);
            }
        }
    }
}
