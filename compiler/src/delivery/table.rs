//! The delivery table, and its file.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use yarnspool_runtime::Identity;

use super::header::{self, Claim};
use super::json::{self, Reader};
use super::read_rows::{Placed, read_rows};
use super::row::Row;

use crate::report::{Code, Finding};
use crate::source::FileId;

pub(super) const FORMAT: &str = "Yarnspool.DeliveryTable";
pub(super) const FORMAT_VERSION: u32 = 1;

/// A project's delivery data: its owner's identity, and a row for each line that has any.
#[derive(Clone)]
pub struct DeliveryTable {
    pub(super) owner: Identity,
    /// In order of `textId`, with their places in the table's text.
    pub(super) rows: Vec<Placed>,
    /// The name of each row. They mean nothing, and only the file has them.
    pub(super) names: Vec<SmolStr>,
}

impl DeliveryTable {
    /// The identity of the project that the table belongs to.
    pub fn owner(&self) -> &Identity {
        &self.owner
    }

    /// The rows in order of `textId`, bytewise.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &Row> + Clone {
        self.rows.iter().map(|it| &it.row)
    }

    /// The row for the line whose ID is `line:` and then `text_id`.
    pub fn row(&self, text_id: &str) -> Option<&Row> {
        let index = self.rows.binary_search_by_key(&text_id, |it| &it.row.text_id).ok()?;
        Some(&self.rows[index].row)
    }

    /// Reads as much as it can. With `owner`, the table must be that project's.
    pub(super) fn read(
        file: FileId,
        text: &str,
        owner: Option<&Identity>,
        findings: &mut Vec<Finding>,
    ) -> Option<Self> {
        let mut json = Reader::new(file, text);
        let table = Self::read_with(&mut json, owner);
        findings.append(&mut json.findings);
        table
    }

    fn read_with(json: &mut Reader<'_>, owner: Option<&Identity>) -> Option<Self> {
        let (root, members) = json.root()?;
        if !has_format(&members) {
            let help = match json::member(&members, "schema") {
                Some(_) => {
                    "It looks like a document, which `spool delivery import` makes a table of."
                }
                None => "Make one with `spool delivery init`.",
            };
            json.fault(root, "is not a delivery table", help);
            return None;
        }
        // A later version may have any fields, so it is refused before they are looked at.
        let version =
            json::member(&members, "formatVersion").map(|it| root.child("formatVersion", it));
        let version = json.required(root, "formatVersion", version)?;
        if !header::is_version(json, version, FORMAT_VERSION) {
            return None;
        }
        let fields = ["format", "formatVersion", header::DIALOGUE_ID, header::TEXT_GUID, "rows"];
        let [_, _, dialogue, text, rows] = json.sort(root, &members, fields);
        let claim = Claim::read(json, root, dialogue, text);
        json.findings.extend(owner.into_iter().flat_map(|owner| claim.mismatches(owner)));

        let field = json.required(root, "rows", rows)?;
        let named = json.members(field)?;
        let mut seen = FxHashMap::default();
        let mut names = Vec::with_capacity(named.len());
        for &(key, raw) in &named {
            let name = SmolStr::from(json.name(field.at(key)).unwrap_or_default());
            if let Some(first) = seen.insert(name.clone(), key) {
                let message = format!("Two rows are named `{name}`");
                let finding = Finding::new(
                    Code::InvalidDelivery,
                    message,
                    json.location(key),
                    "it is used again here",
                );
                let finding = finding.also(json.location(first), "it is first used here");
                json.findings
                    .push(finding.help("Give one of them any name that no other row has."));
            }
            names.push((json.span(raw).start, name));
        }
        let rows = read_rows(json, &named.iter().map(|&(_, raw)| raw).collect::<Vec<_>>());
        let name_of =
            |row: &Placed| names[names.partition_point(|it| it.0 < row.span.start)].1.clone();
        Some(Self { owner: claim.identity()?, names: rows.iter().map(name_of).collect(), rows })
    }
}

fn has_format(members: &json::Members<'_>) -> bool {
    json::member(members, "format").and_then(json::string).is_some_and(|it| it == FORMAT)
}

/// Whether `text` says that it is a delivery table, sound or not.
#[cfg(feature = "delivery")]
pub(super) fn is_table(text: &str) -> bool {
    // One that is not JSON any more, as after a merge, is still someone's table.
    json::members(text).map_or_else(|_| text.contains(FORMAT), |members| has_format(&members))
}

/// Two tables are equal if their files would be.
impl PartialEq for DeliveryTable {
    fn eq(&self, other: &Self) -> bool {
        self.owner == other.owner && self.names == other.names && self.rows().eq(other.rows())
    }
}

impl std::fmt::Debug for DeliveryTable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rows: Vec<_> = self.rows().collect();
        formatter
            .debug_struct("DeliveryTable")
            .field("owner", &self.owner)
            .field("rows", &rows)
            .finish()
    }
}
