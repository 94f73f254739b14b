//! Tables: opening, verifying and playing.

#![no_main]

use xxhash_rust::xxh3::xxh3_64;
use yarnspool_runtime::Table;
use yarnspool_runtime::internal::{Header, SectionRecord};
use yarnspool_test_corpus::exercise;
use zerocopy::{FromBytes, IntoBytes};

/// Puts the length and checksums right, as a crafted table would have them.
fn sealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut copy = bytes.to_vec();
    let (header, rest) = Header::mut_from_prefix(&mut copy).ok()?;
    let count = header.section_count.get() as usize;
    let (sections, _) = <[SectionRecord]>::mut_from_prefix_with_elems(rest, count).ok()?;
    for section in &mut *sections {
        section.checksum.set(bytes.get(section.bytes.range()).map_or(0, xxh3_64));
    }
    header.file_length.set(bytes.len() as u64);
    header.directory_checksum.set(xxh3_64(sections.as_bytes()));
    Some(copy)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(table) = Table::from_bytes(sealed(bytes).unwrap_or_else(|| bytes.into())) {
        _ = table.verify();
        exercise::table(&table);
    }
});
