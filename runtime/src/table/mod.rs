//! The `.spool` file: its records, opening it, and finding things in it.

pub(crate) mod code;
mod delivery;
mod error;
mod identity;
pub(crate) mod index;
mod line;
pub(crate) mod manifest;
pub(crate) mod named;
mod node;
pub(crate) mod records;
mod sections;
mod strings;
mod texts;
mod variable;
mod verify;
pub(crate) mod words;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use memmap2::Mmap;

use self::code::Opcode;
pub use self::delivery::{Delivery, DeliveryMode, Timing};
pub(crate) use self::error::Part;
pub use self::error::{Damage, TableError};
pub use self::identity::{Guid, Identity, InvalidGuid};
pub use self::line::Line;
pub use self::node::Node;
use self::records::{LineRecord, TypeCode};
use self::sections::Sections;
pub(crate) use self::texts::StoredText;
pub use self::variable::Variable;
use crate::ValueType;

type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

self_cell::self_cell! {
    struct Opened {
        owner: Bytes,
        #[covariant]
        dependent: Sections,
    }
}

/// A compiled game: its lines in every language, its nodes and its bytecode.
///
/// Opening takes the same time for any size of table, and a clone shares the bytes.
///
/// ```
/// # let table = yarnspool_compiler::compile_text(
/// #     "title: Start\n---\nRosa: Look. #line:look #picture:lamp\n===")?;
/// let line = table.line("line:look").unwrap();
/// assert_eq!(line.raw_text(), "Rosa: Look.");
/// assert_eq!(line.metadata("picture"), Some("lamp"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Table(Arc<Opened>);

impl Table {
    /// Maps the table at `path` into memory.
    ///
    /// While it is open, replace the file only by renaming another over it, as the compiler does.
    /// If something may write into the file itself, read it and use [`Table::from_bytes`].
    ///
    /// # Errors
    /// If the file cannot be read, is not a table, is from a later version, or was cut short.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        let map = map_file(path).map_err(|source| TableError::Io { path: path.into(), source })?;
        Self::new(Box::new(map))
    }

    /// Opens a table that is already in memory.
    ///
    /// # Errors
    /// As [`Table::open`].
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, TableError> {
        Self::new(Box::new(bytes))
    }

    /// Opens a table that is part of the program, without copying it.
    ///
    /// # Errors
    /// As [`Table::open`].
    pub fn from_static(bytes: &'static [u8]) -> Result<Self, TableError> {
        Self::new(Box::new(bytes))
    }

    fn new(bytes: Bytes) -> Result<Self, TableError> {
        let opened = Opened::try_new(bytes, |bytes| Sections::read((**bytes).as_ref()))?;
        Ok(Self(Arc::new(opened)))
    }

    /// The whole file.
    pub fn as_bytes(&self) -> &[u8] {
        self.sections().directory.file
    }

    /// The language that the scripts are written in.
    pub fn base_locale(&self) -> &str {
        self.locale_code(0)
    }

    /// Every locale that the project names, the base language first.
    pub fn locales(&self) -> impl ExactSizeIterator<Item = &str> {
        self.sections().manifest.locales.iter().map(|locale| locale.code.as_str())
    }

    /// The line with this ID, which includes `line:`.
    #[inline(always)]
    pub fn line(&self, id: &str) -> Option<Line<'_>> {
        let Sections { lines, strings, .. } = self.sections();
        let (index, record) = lines.find(id, strings, |line| line.id)?;
        Some(Line { table: self, index, record })
    }

    /// Every line, by file and then position.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = Line<'_>> + Clone {
        let records = self.sections().lines.records.iter().enumerate();
        records.map(|(index, record)| Line { table: self, index: index as u32, record })
    }

    /// The node or node group with this name.
    pub fn node(&self, name: &str) -> Option<Node<'_>> {
        let Sections { nodes, strings, .. } = self.sections();
        let (index, record) = nodes.find(name, strings, |node| node.name)?;
        Some(Node { table: self, index, record })
    }

    /// Every node, by file and then position, and then every node group.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        let records = self.sections().nodes.records.iter().enumerate();
        records.map(|(index, record)| Node { table: self, index: index as u32, record })
    }

    /// The variable with this name, which includes `$`.
    pub fn variable(&self, name: &str) -> Option<Variable<'_>> {
        let Sections { variables, strings, .. } = self.sections();
        let (index, record) = variables.find(name, strings, |variable| variable.name)?;
        Some(Variable { table: self, index, record })
    }

    /// Every variable, the generated ones included.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = Variable<'_>> {
        let records = self.sections().variables.records.iter().enumerate();
        records.map(|(index, record)| Variable { table: self, index: index as u32, record })
    }

    /// The type that scripts use this function's result as. `None` if they only show it or drop it,
    /// or never call it.
    pub fn result_type(&self, function: &str) -> Option<ValueType> {
        let Sections { functions, strings, .. } = self.sections();
        let record = functions.iter().find(|it| strings.equals(it.name, function))?;
        TypeCode::from_byte(record.result)?.value_type()
    }

    #[inline]
    pub(crate) fn sections(&self) -> &Sections<'_> {
        self.0.borrow_dependent()
    }

    /// Whether both are clones of one opened table.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    #[inline]
    pub(crate) fn locale_code(&self, locale: usize) -> &str {
        self.sections().manifest.locales.get(locale).map_or("", |locale| &locale.code)
    }

    /// The text of a line in a locale, if it is translated.
    #[inline(always)]
    pub(crate) fn text_at(&self, locale: usize, line: u32) -> Option<StoredText<'_>> {
        self.sections().locales.get(locale)?.get(line)
    }

    #[inline]
    pub(crate) fn line_at(&self, index: u32) -> Result<Line<'_>, Damage> {
        let record = self.sections().lines.records.get(index as usize);
        Ok(Line { table: self, index, record: record.ok_or(Part::Lines.damaged())? })
    }

    /// A line, or a written or caption text, that the table has already given once.
    #[inline]
    pub(crate) fn known_line(&self, index: u32) -> Line<'_> {
        const BLANK: &LineRecord = &zerocopy::transmute!([0u8; size_of::<LineRecord>()]);
        let line = self.line_at(index).ok().or_else(|| self.delivery_text_at(index));
        line.unwrap_or(Line { table: self, index, record: BLANK })
    }

    #[inline]
    pub(crate) fn node_at(&self, index: u32) -> Result<Node<'_>, Damage> {
        let record = self.sections().nodes.records.get(index as usize);
        Ok(Node { table: self, index, record: record.ok_or(Part::Nodes.damaged())? })
    }

    #[inline]
    pub(crate) fn variable_at(&self, index: u32) -> Result<Variable<'_>, Damage> {
        let record = self.sections().variables.records.get(index as usize);
        Ok(Variable { table: self, index, record: record.ok_or(Part::Variables.damaged())? })
    }

    #[inline]
    pub(crate) fn instruction(&self, at: usize) -> Option<(Opcode, u32)> {
        let instruction = self.sections().code.get(at)?;
        Some((Opcode::from_byte(instruction.opcode)?, instruction.operand.get()))
    }

    pub(crate) fn function_name(&self, index: usize) -> &str {
        let Sections { functions, strings, .. } = self.sections();
        functions.get(index).map_or("", |function| strings.get_or_empty(function.name))
    }

    pub(crate) fn literal(&self, index: u32) -> Result<&str, Damage> {
        let Sections { literals, strings, .. } = self.sections();
        strings.get(*literals.get(index as usize).ok_or(Part::Code.damaged())?)
    }

    /// The file and line number of the statement that an instruction belongs to.
    pub(crate) fn position_of(&self, instruction: usize) -> Option<(&str, u32)> {
        let Sections { code_positions, files, strings, .. } = self.sections();
        let after =
            code_positions.partition_point(|it| it.instruction.get() as usize <= instruction);
        let position = code_positions.get(after.checked_sub(1)?)?;
        let file = files.get(position.file.get() as usize)?;
        Some((strings.get_or_empty(file.name), position.line_number.get()))
    }
}

fn map_file(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    if file.metadata()?.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // SAFETY: a map is sound while nothing writes to its file. Our tools replace tables by
    // renaming, which leaves the mapped bytes alone, and `Table::open` asks the same of others.
    #[allow(unsafe_code)]
    unsafe {
        Mmap::map(&file)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Table")
            .field("lines", &self.lines().len())
            .field("nodes", &self.nodes().len())
            .field("locales", &self.locales().collect::<Vec<_>>())
            .finish()
    }
}
