use std::io;
use std::path::PathBuf;

/// Why a table could not be opened or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file could not be opened or mapped.
    #[error("cannot open {}: {source}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The bytes are some other kind of file.
    #[error("this is not a Yarnspool table; make one with `spool compile`")]
    NotATable,
    /// A later Yarnspool wrote the table.
    #[error("this table uses format {found}, but the newest readable is {newest}; update the game")]
    TooNew {
        /// The table's format version.
        found: u32,
        /// The newest version that this runtime reads.
        newest: u32,
    },
    /// The file was cut short or added to.
    #[error("this table should be {expected} bytes long but is {found}; copy or compile it again")]
    WrongLength {
        /// The length that the header records.
        expected: u64,
        /// The length of the file.
        found: u64,
    },
    /// Part of the table does not hold what it should.
    #[error(transparent)]
    Damaged(#[from] Damage),
}

/// Part of a table does not hold what it should.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the table is damaged in its {0}; copy or compile it again")]
pub struct Damage(pub(crate) Part);

/// The parts of a table, as an error names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Directory,
    Manifest,
    Strings,
    Lines,
    Texts,
    Nodes,
    Variables,
    Code,
    Delivery,
}

impl Part {
    pub(crate) const fn damaged(self) -> Damage {
        Damage(self)
    }
}

impl std::fmt::Display for Part {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Directory => "directory",
            Self::Manifest => "manifest",
            Self::Strings => "strings",
            Self::Lines => "list of lines",
            Self::Texts => "line texts",
            Self::Nodes => "list of nodes",
            Self::Variables => "list of variables",
            Self::Code => "bytecode",
            Self::Delivery => "delivery data",
        })
    }
}
