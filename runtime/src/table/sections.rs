//! Reads a table's header and directory, and casts each section to its records.

use xxhash_rust::xxh3::xxh3_64;
use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, Immutable, IntoBytes};

use super::code::Instruction;
use super::delivery::DeliverySections;
use super::error::{Damage, Part, TableError};
use super::index::Indexed;
use super::manifest::Manifest;
use super::records::{
    CodePosition, FileRecord, FunctionRecord, Header, HeaderRecord, LineRecord, MAGIC, NodeRecord,
    SectionKind, SectionRecord, ShadowRecord, VERSION, VariableRecord,
};
use super::strings::Strings;
use super::texts::LocaleTexts;
use crate::span::Span;

pub(crate) struct Sections<'a> {
    pub(super) directory: Directory<'a>,
    pub manifest: Manifest,
    pub strings: Strings<'a>,
    pub(super) lines: Indexed<'a, LineRecord>,
    pub(super) nodes: Indexed<'a, NodeRecord>,
    pub(super) variables: Indexed<'a, VariableRecord>,
    pub functions: &'a [FunctionRecord],
    pub literals: &'a [Span],
    pub code: &'a [Instruction],
    pub headers: &'a [HeaderRecord],
    pub files: &'a [FileRecord],
    pub line_numbers: &'a [U32],
    /// Sorted by line.
    pub shadows: &'a [ShadowRecord],
    pub code_positions: &'a [CodePosition],
    pub(super) delivery: DeliverySections<'a>,
    /// In the manifest's order.
    pub locales: Vec<LocaleTexts<'a>>,
}

impl<'a> Sections<'a> {
    pub fn read(file: &'a [u8]) -> Result<Self, TableError> {
        use SectionKind as Kind;

        let directory = Directory::read(file)?;
        let manifest = Manifest::decode(directory.records(Kind::Manifest, 0)?)?;
        let locales = (0..=u16::MAX).zip(&manifest.locales).map(|(locale, _)| {
            Ok(LocaleTexts {
                records: directory.records(Kind::Texts, locale)?,
                strings: Strings::new(directory.records(Kind::TextStrings, locale)?),
                markup: directory.records(Kind::Markup, locale)?,
                sources: directory.records(Kind::Sources, locale)?,
                source_strings: Strings::new(directory.records(Kind::SourceStrings, locale)?),
            })
        });
        Ok(Self {
            locales: locales.collect::<Result<_, Damage>>()?,
            strings: Strings::new(directory.records(Kind::Strings, 0)?),
            lines: directory.indexed(Kind::Lines, Kind::LineIndex)?,
            nodes: directory.indexed(Kind::Nodes, Kind::NodeIndex)?,
            variables: directory.indexed(Kind::Variables, Kind::VariableIndex)?,
            functions: directory.records(Kind::Functions, 0)?,
            literals: directory.records(Kind::Literals, 0)?,
            code: directory.records(Kind::Code, 0)?,
            headers: directory.records(Kind::Headers, 0)?,
            files: directory.records(Kind::Files, 0)?,
            line_numbers: directory.records(Kind::LineNumbers, 0)?,
            shadows: directory.records(Kind::Shadows, 0)?,
            code_positions: directory.records(Kind::CodePositions, 0)?,
            delivery: DeliverySections {
                by_line: directory.records(Kind::LineDeliveries, 0)?,
                rows: directory.records(Kind::Deliveries, 0)?,
                texts: directory.records(Kind::DeliveryTexts, 0)?,
                timings: directory.records(Kind::CultureTimings, 0)?,
                cultures: directory.records(Kind::Cultures, 0)?,
            },
            manifest,
            directory,
        })
    }
}

pub(super) struct Directory<'a> {
    pub file: &'a [u8],
    /// Sorted by locale and then kind.
    pub entries: &'a [SectionRecord],
}

impl<'a> Directory<'a> {
    fn read(file: &'a [u8]) -> Result<Self, TableError> {
        if !file.starts_with(&MAGIC) {
            return Err(TableError::NotATable);
        }
        let damaged = Part::Directory.damaged();
        let (header, rest) = Header::ref_from_prefix(file).map_err(|_| damaged)?;
        match header.version.get() {
            0 => return Err(damaged.into()),
            found if found > VERSION => return Err(TableError::TooNew { found, newest: VERSION }),
            _ => {}
        }
        let (expected, found) = (header.file_length.get(), file.len() as u64);
        if expected != found {
            return Err(TableError::WrongLength { expected, found });
        }
        let count = header.section_count.get() as usize;
        let (entries, _) =
            <[SectionRecord]>::ref_from_prefix_with_elems(rest, count).map_err(|_| damaged)?;
        if xxh3_64(entries.as_bytes()) != header.directory_checksum.get() {
            return Err(damaged.into());
        }
        Ok(Self { file, entries })
    }

    /// A section that the table lacks reads as empty, which is how the format grows.
    fn records<R>(&self, kind: SectionKind, locale: u16) -> Result<&'a [R], Damage>
    where
        R: FromBytes + Immutable,
    {
        let key = |entry: &SectionRecord| (entry.locale.get(), entry.kind);
        let found = self.entries.binary_search_by_key(&(locale, kind as u8), key).ok();
        let Some(entry) = found.and_then(|index| self.entries.get(index)) else { return Ok(&[]) };
        let bytes = self.file.get(entry.bytes.range());
        bytes.and_then(|bytes| <[R]>::ref_from_bytes(bytes).ok()).ok_or(Part::Directory.damaged())
    }

    fn indexed<R>(&self, kind: SectionKind, index: SectionKind) -> Result<Indexed<'a, R>, Damage>
    where
        R: FromBytes + Immutable,
    {
        Ok(Indexed::new(self.records(kind, 0)?, self.records(index, 0)?))
    }
}
