//! Opening a table, and what it can tell with no dialogue.

use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, DialogueErrorKind, LineError, TableError};

use crate::handle::{Registry, patiently};
use crate::output::{List, required};
use crate::status::{Error, guarded};
use crate::text::array;
use crate::{Status, Text};

/// A handle to a compiled story.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub id: u64,
}

static TABLES: Registry<runtime::Table> = Registry::new();

impl Table {
    pub(crate) fn get(self) -> Result<runtime::Table, Error> {
        patiently(|| TABLES.with(self.id, |table| Ok(table.clone())))
    }

    pub(crate) unsafe fn with_line(
        self,
        id: Text,
        work: impl FnOnce(runtime::Line<'_>) -> Result<(), Error>,
    ) -> Status {
        guarded(|| {
            let (table, id) = (self.get()?, id.read()?);
            work(table.line(id).ok_or_else(|| LineError::Unknown(id.into()))?)
        })
    }

    unsafe fn with_node(
        self,
        name: Text,
        work: impl FnOnce(runtime::Node<'_>) -> Result<(), Error>,
    ) -> Status {
        guarded(|| {
            let (table, name) = (self.get()?, name.read()?);
            work(table.node(name).ok_or_else(|| DialogueErrorKind::UnknownNode(name.into()))?)
        })
    }
}

fn open(
    table: Option<&mut MaybeUninit<Table>>,
    open: impl FnOnce() -> Result<Result<runtime::Table, TableError>, Error>,
) -> Status {
    guarded(|| {
        required(table)?.write(Table { id: TABLES.insert(open()??) });
        Ok(())
    })
}

/// Maps the file at `path`, which is UTF-8 on every system. While it is open, replace the file only
/// by renaming another over it, as the compiler does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_open(
    path: Text,
    table: Option<&mut MaybeUninit<Table>>,
) -> Status {
    open(table, || Ok(runtime::Table::open(path.read()?)))
}

/// Opens a copy of `bytes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_from_bytes(
    bytes: *const u8,
    length: usize,
    table: Option<&mut MaybeUninit<Table>>,
) -> Status {
    open(table, || Ok(runtime::Table::from_bytes(array(bytes, length)?.into())))
}

/// Opens `bytes` in place, at any alignment. They must stay unchanged until the table, and every
/// dialogue that has had it, is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_borrow_bytes(
    bytes: *const u8,
    length: usize,
    table: Option<&mut MaybeUninit<Table>>,
) -> Status {
    open(table, || Ok(runtime::Table::from_static(array(bytes, length)?)))
}

/// Frees the handle. Dialogues that have the table keep it open.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_table_free(table: Table) -> Status {
    guarded(|| patiently(|| TABLES.remove(table.id)).map(drop))
}

/// Checks every byte, which opening does not.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_table_verify(table: Table) -> Status {
    guarded(|| Ok(table.get()?.verify()?))
}

/// Lists the locales, the base language first. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_locales(
    table: Table,
    locales: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guarded(|| List::new(locales, capacity, count)?.fill(table.get()?.locales()))
}

/// Lists the names of the nodes. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_nodes(
    table: Table,
    names: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guarded(|| List::new(names, capacity, count)?.fill(table.get()?.nodes().map(|it| it.name())))
}

/// Lists the IDs of a node's lines and options: those to prepare when it starts. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_node_lines(
    table: Table,
    node: Text,
    ids: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    table.with_node(node, |node| {
        List::new(ids, capacity, count)?.fill(node.lines().map(|it| it.id()))
    })
}

/// Gives the value of a node's header, or empty text. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_node_header(
    table: Table,
    node: Text,
    key: Text,
    value: Option<&mut MaybeUninit<Text>>,
) -> Status {
    table.with_node(node, |node| {
        required(value)?.write(node.header(key.read()?).into());
        Ok(())
    })
}

/// Lists a line's hashtags, without `#`. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_line_tags(
    table: Table,
    line_id: Text,
    tags: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    table.with_line(line_id, |line| List::new(tags, capacity, count)?.fill(line.tags()))
}

/// Gives the value of a line's first `#key:value` tag, or empty text. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_line_metadata(
    table: Table,
    line_id: Text,
    key: Text,
    value: Option<&mut MaybeUninit<Text>>,
) -> Status {
    table.with_line(line_id, |line| {
        required(value)?.write(line.metadata(key.read()?).into());
        Ok(())
    })
}
