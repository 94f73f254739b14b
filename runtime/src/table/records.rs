//! The fixed-size records of a table. `docs/table-format.md` describes each field.

#![allow(missing_docs, reason = "public only for the compiler")]

use zerocopy::little_endian::{F64, U16, U32, U64};

use crate::ValueType;
use crate::span::Span;

/// The high byte and the line end make damage by a text-mode copy show at once.
pub const MAGIC: [u8; 8] = *b"\x89SPOOL\r\n";
pub const VERSION: u32 = 1;

/// Stands where an index has nothing to point at.
pub const NONE: u32 = u32::MAX;

/// Declares records that are read in place, and pins the size of each.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident ($size:literal) { $($fields:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug)]
        #[derive(zerocopy::FromBytes, zerocopy::IntoBytes, zerocopy::Unaligned)]
        #[derive(zerocopy::KnownLayout, zerocopy::Immutable)]
        #[repr(C)]
        pub struct $name { $($fields)* }
        const _: () = assert!(size_of::<$name>() == $size);
    )*};
}
pub(crate) use records;

/// Declares enums that are stored as one byte.
macro_rules! byte_enums {
    ($($(#[$doc:meta])* $name:ident { $($variants:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, zerocopy::TryFromBytes)]
        #[repr(u8)]
        pub enum $name { $($variants)* }

        impl $name {
            #[inline]
            pub fn from_byte(byte: u8) -> Option<Self> {
                zerocopy::try_transmute!(byte).ok()
            }
        }
    )*};
}
pub(crate) use byte_enums;

records! {
    Header(32) {
        pub magic: [u8; 8],
        pub version: U32,
        pub section_count: U32,
        pub file_length: U64,
        pub directory_checksum: U64,
    }

    SectionRecord(19) {
        /// A [`SectionKind`]. Readers pass over kinds that they do not know.
        pub kind: u8,
        /// For the per-locale kinds, an index into the manifest's locales; otherwise 0.
        pub locale: U16,
        pub bytes: Span,
        pub checksum: U64,
    }

    LineRecord(16) {
        pub id: Span,
        /// A list of words.
pub tags: Span,
    }

    /// A line that shows another's text. Each locale has a copy of that line's text record for it.
    ShadowRecord(8) {
        pub line: U32,
        pub source: U32,
    }

    NodeRecord(49) {
        pub name: Span,
        /// A [`NodeKind`].
        pub kind: u8,
        pub code: Span,
        pub lines: Span,
        pub headers: Span,
        /// The variable that counts visits, or [`NONE`].
        pub visits: U32,
        /// For a member of a node group, the group; otherwise [`NONE`].
        pub group: U32,
        pub file: U32,
        pub line_number: U32,
    }

    HeaderRecord(16) {
        pub key: Span,
        pub value: Span,
    }

    FileRecord(16) {
        pub name: Span,
        /// The file's own tags, as a list of words.
        pub tags: Span,
    }

    VariableRecord(14) {
        pub name: Span,
        /// A [`VariableKind`].
        pub kind: u8,
        /// A [`TypeCode`].
        pub value_type: u8,
        /// A number's bits, 0 or 1, a literal's index, or where a smart variable's code starts.
        pub initial: U32,
    }

    /// A function, once for each number of arguments that it is called with.
    FunctionRecord(13) {
        pub name: Span,
        pub arguments: U32,
        /// A [`TypeCode`].
        pub result: u8,
    }

    /// Where in the scripts the code from `instruction` on comes from.
    CodePosition(12) {
        pub instruction: U32,
        pub file: U32,
        pub line_number: U32,
    }

    /// One line's text in one locale.
    TextRecord(16) {
        /// The finished text, or the strings that a template refers to.
        pub text: Span,
        /// Where the line's attributes or template start in the markup section, or [`NONE`].
        pub markup: U32,
        /// A [`TextKind`].
        pub kind: u8,
        /// The bytes before the speaker's colon, or 0 if there is none.
        pub speaker_name: U16,
        /// The bytes of the colon and the whitespace after it, or 0 if there is no speaker.
        /// A template whose ops find the speaker has 1.
        pub speaker_gap: u8,
    }

    /// A line's text as it was written, where that differs from its finished text.
    SourceRecord(12) {
        pub line: U32,
        pub text: Span,
    }

    TimingRecord(16) {
        pub start: F64,
        pub duration: F64,
    }

    /// A row of the delivery table.
    DeliveryRecord(53) {
        /// A [`DeliveryMode`](crate::DeliveryMode).
        pub mode: u8,
        /// Empty if the mode plays none.
        pub voice_asset: Span,
        /// Where each locale keeps the written text, or [`NONE`] if it is the line's own.
        pub written: U32,
        /// The same for the caption.
        pub caption: U32,
        /// How many values the line has in its script.
        pub own_values: U32,
        /// The variables whose values the bytecode pushes after those, as a list of words.
        pub variables: Span,
        pub timing: TimingRecord,
        pub culture_timings: Span,
    }

    /// A written or caption text. Each locale keeps these after its lines.
    DeliveryTextRecord(20) {
        /// Its ID is the translation key.
        pub line: LineRecord,
        pub row: U32,
    }

    CultureTimingRecord(20) {
        /// An index into the cultures section.
        pub culture: U32,
        pub timing: TimingRecord,
    }
}

byte_enums! {
    SectionKind {
        Manifest = 1,
        Strings = 2,
        Lines = 3,
        LineIndex = 4,
        Nodes = 5,
        NodeIndex = 6,
        Variables = 7,
        VariableIndex = 8,
        Functions = 9,
        Literals = 10,
        Code = 11,
        Headers = 12,
        Files = 13,
        LineNumbers = 14,
        CodePositions = 15,
        Texts = 16,
        TextStrings = 17,
        Markup = 18,
        Sources = 19,
        SourceStrings = 20,
        LineDeliveries = 21,
        Deliveries = 22,
        DeliveryTexts = 23,
        CultureTimings = 24,
        Cultures = 25,
        Shadows = 26,
    }

    NodeKind {
        Plain = 0,
        Group = 1,
        Member = 2,
    }

    VariableKind {
        Stored = 0,
        Smart = 1,
        /// A `once` flag, a visit count or a view count.
        Generated = 2,
    }

    TypeCode {
        Any = 0,
        Number = 1,
        Bool = 2,
        String = 3,
    }

    TextKind {
        Untranslated = 0,
        Finished = 1,
        Template = 2,
        /// A value is part of a tag's name, so the source is parsed when the line is shown.
        Unparsed = 3,
    }
}

impl TypeCode {
    pub fn value_type(self) -> Option<ValueType> {
        match self {
            Self::Any => None,
            Self::Number => Some(ValueType::Number),
            Self::Bool => Some(ValueType::Bool),
            Self::String => Some(ValueType::String),
        }
    }
}

impl From<Option<ValueType>> for TypeCode {
    fn from(value_type: Option<ValueType>) -> Self {
        match value_type {
            None => Self::Any,
            Some(ValueType::Number) => Self::Number,
            Some(ValueType::Bool) => Self::Bool,
            Some(ValueType::String) => Self::String,
        }
    }
}
