//! Lays sections out behind a header and a directory.

use std::collections::BTreeMap;
use std::io::{self, Write};

use rayon::prelude::*;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};
use yarnspool_runtime::internal::{Header, MAGIC, SectionKind, SectionRecord, Span, VERSION};
use yarnspool_runtime::limits;
use zerocopy::{Immutable, IntoBytes};

/// Records of any type, kept in the vector that they were made in.
trait Piece: Send + Sync {
    fn bytes(&self) -> &[u8];
}

impl<R: IntoBytes + Immutable + Send + Sync> Piece for Vec<R> {
    fn bytes(&self) -> &[u8] {
        self.as_bytes()
    }
}

/// By locale and then kind, which is the directory's order.
#[derive(Default)]
pub(super) struct Sections(BTreeMap<(u16, u8), Vec<Box<dyn Piece>>>);

/// The table would be this many bytes, which is past the limit.
pub(crate) struct TooLarge(pub u64);

impl Sections {
    /// Adds to the end of a section.
    pub fn push<R: IntoBytes + Immutable + Send + Sync + 'static>(
        &mut self,
        kind: SectionKind,
        locale: u16,
        records: Vec<R>,
    ) {
        if !records.is_empty() {
            self.0.entry((locale, kind as u8)).or_default().push(Box::new(records));
        }
    }

    pub fn finish(self) -> Result<Image, TooLarge> {
        let measure = |pieces: &Vec<Box<dyn Piece>>| {
            let mut checksum = Xxh3::new();
            pieces.iter().for_each(|piece| checksum.update(piece.bytes()));
            (pieces.iter().map(|piece| piece.bytes().len()).sum::<usize>(), checksum.digest())
        };
        let measures: Vec<_> = self.0.par_iter().map(|(_, pieces)| measure(pieces)).collect();

        let mut length = size_of::<Header>() + self.0.len() * size_of::<SectionRecord>();
        let entries = self.0.keys().zip(measures).map(|(&(locale, kind), (size, checksum))| {
            length += size;
            SectionRecord {
                kind,
                locale: locale.into(),
                bytes: Span::new(length - size..length),
                checksum: checksum.into(),
            }
        });
        let directory: Vec<_> = entries.collect();
        if length as u64 > limits::TABLE_BYTES {
            return Err(TooLarge(length as u64));
        }
        let header = Header {
            magic: MAGIC,
            version: VERSION.into(),
            section_count: (directory.len() as u32).into(),
            file_length: (length as u64).into(),
            directory_checksum: xxh3_64(directory.as_bytes()).into(),
        };
        let front: [Box<dyn Piece>; 2] = [Box::new(vec![header]), Box::new(directory)];
        Ok(Image(front.into_iter().chain(self.0.into_values().flatten()).collect()))
    }
}

/// A whole table, in the pieces that it was made in.
pub(crate) struct Image(Vec<Box<dyn Piece>>);

impl Image {
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.iter().map(|piece| piece.bytes()).collect::<Vec<_>>().concat()
    }

    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        self.0.iter().try_for_each(|piece| out.write_all(piece.bytes()))
    }
}
