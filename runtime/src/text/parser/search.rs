//! Finds a byte in a short run of text.

/// Where the first byte that `stops` is, or the length if there is none.
///
/// The runs between tags are a few words long, and for those `memchr` spends longer choosing a
/// routine than searching. Here the compiler makes each chunk one vector comparison.
#[inline(always)]
pub(super) fn position(bytes: &[u8], stops: impl Fn(u8) -> bool) -> usize {
    let (chunks, rest) = bytes.as_chunks::<8>();
    for (index, chunk) in chunks.iter().enumerate() {
        let hits = u64::from_le_bytes(chunk.map(|byte| if stops(byte) { 0xFF } else { 0 }));
        if hits != 0 {
            return index * 8 + hits.trailing_zeros() as usize / 8;
        }
    }
    bytes.len() - rest.len() + rest.iter().take_while(|&&byte| !stops(byte)).count()
}
