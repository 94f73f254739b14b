//! The text of the files that are compiled, and places in it.

use std::ops::{Index, Range};
use std::sync::OnceLock;

/// A range of bytes in one file. Files are limited in size, so 32 bits are enough.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// Where `part`, which must be a slice of `whole`, is in it.
    pub fn of_slice(part: &str, whole: &str) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        debug_assert!(start + part.len() <= whole.len());
        Self::new(start..start + part.len())
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start, end: other.end }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(u32);

impl FileId {
    pub fn at(self, span: Span) -> Location {
        Location { file: self, span }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Location {
    pub file: FileId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) struct SourceFile {
    /// As diagnostics and tables show it.
    pub name: String,
    /// Without any byte-order mark.
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl SourceFile {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, line_starts: OnceLock::new() }
    }

    /// A stray carriage return ends a line without being counted, as in Yarn Spinner, unless the
    /// file has no other kind of line end.
    pub fn line_end(&self) -> u8 {
        if memchr::memchr(b'\n', self.text.as_bytes()).is_some() { b'\n' } else { b'\r' }
    }

    pub fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr_iter(self.line_end(), self.text.as_bytes());
            [0].into_iter().chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }

    /// Counts from 1.
    pub fn line_number(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| start <= offset) as u32
    }

    /// In characters, counting from 1.
    pub fn column(&self, offset: u32) -> u32 {
        let start = self.line_starts()[self.line_number(offset) as usize - 1];
        Span { start, end: offset }.of(&self.text).chars().count() as u32 + 1
    }
}

/// Every file that a diagnostic can point into.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources(Vec<SourceFile>);

impl Sources {
    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.0.push(file);
        FileId(self.0.len() as u32 - 1)
    }
}

impl Index<FileId> for Sources {
    type Output = SourceFile;

    fn index(&self, file: FileId) -> &SourceFile {
        &self.0[file.0 as usize]
    }
}
