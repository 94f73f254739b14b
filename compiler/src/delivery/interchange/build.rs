//! Makes a table from rows.

use rustc_hash::FxHashSet;
use smol_str::{SmolStr, format_smolstr};
use xxhash_rust::xxh3::xxh3_64_with_seed;
use yarnspool_runtime::Identity;

use super::write::{self, Blanks, Quoted};
use crate::delivery::read_rows::Placed;
use crate::delivery::table::{FORMAT, FORMAT_VERSION};
use crate::delivery::{DeliveryTable, Row};
use crate::source::Span;

/// A table and the text of its file.
pub(super) struct Built {
    pub table: DeliveryTable,
    pub text: String,
}

impl Built {
    /// `rows` are in order. Those that `earlier` has too keep their names, and no other gets a name
    /// that it had.
    pub fn new(
        owner: Identity,
        rows: impl ExactSizeIterator<Item = Row>,
        earlier: Option<&DeliveryTable>,
    ) -> Self {
        let mut used: FxHashSet<_> = earlier.iter().flat_map(|it| &it.names).cloned().collect();
        let mut earlier = earlier.iter().flat_map(|it| it.rows().zip(&it.names)).peekable();
        let mut text = write::header("format", FORMAT, FORMAT_VERSION, &owner) + "  \"rows\": {";
        let placed = rows.enumerate().map(|(index, row)| {
            while earlier.next_if(|(old, _)| old.text_id < row.text_id).is_some() {}
            let name = match earlier.next_if(|(old, _)| old.text_id == row.text_id) {
                Some((_, name)) => name.clone(),
                None => unused_name(&row.text_id, &mut used),
            };
            text.extend([write::before_row(index), &Quoted(&name).to_string(), ": "]);
            let start = text.len();
            write::row(&mut text, &row, Blanks::LeftOut);
            (Placed { row, span: Span::new(start..text.len()) }, name)
        });
        let (rows, names) = placed.unzip();
        Self { table: DeliveryTable { owner, rows, names }, text: text + "\n  }\n}\n" }
    }
}

/// It comes from the `textId` and not from a count, so that rows added on two branches do not clash.
fn unused_name(text_id: &str, used: &mut FxHashSet<SmolStr>) -> SmolStr {
    let name = |attempt| {
        format_smolstr!("row-{:012x}", xxh3_64_with_seed(text_id.as_bytes(), attempt) >> 16)
    };
    (0..).map(name).find(|name| used.insert(name.clone())).expect("there are more names than rows")
}
