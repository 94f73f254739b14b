//! The LineDelivery V1 document, which other tools read and write.

use std::path::Path;
use std::sync::Arc;

use super::DeliveryError;
use super::write::{self, Blanks, Quoted};
use crate::Project;
use crate::delivery::header::{self, Claim};
use crate::delivery::json::{self, Reader};
use crate::delivery::read_rows::{Placed, read_rows};
use crate::delivery::table::{DeliveryTable, is_table};
use crate::project::{FileError, Loaded, display_name};
use crate::report::Finding;
use crate::source::{FileId, Sources};

const SCHEMA: &str = "DialogueDirector.LineDelivery";
const SCHEMA_VERSION: u32 = 1;

/// A LineDelivery V1 document that is to be imported.
///
/// Its faults are kept until then, to be reported along with those that only its project can show.
pub struct Document {
    pub(super) sources: Arc<Sources>,
    pub(super) file: FileId,
    pub(super) owner: Claim,
    /// In order of `textId`.
    pub(super) rows: Vec<Placed>,
    pub(super) findings: Vec<Finding>,
}

impl Document {
    /// Reads the document at `path`.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Ok(Self::new(Loaded::read(display_name(path.as_ref()), path.as_ref())?))
    }

    /// A document that is already in memory, with a name for diagnostics to use.
    pub fn from_text(name: impl Into<String>, text: &str) -> Self {
        Self::new(Loaded::decode(name.into(), text.as_bytes()))
    }

    /// The project's own table as a document, whose faults are shown in the table's file.
    pub(super) fn of(project: &Project) -> Result<Self, DeliveryError> {
        let (_, table) = project.sound_table()?;
        let (file, _) = *project.delivery.contents().expect("the table is sound");
        let (sources, rows) = (project.sources.clone(), table.rows.clone());
        Ok(Self { sources, file, owner: Claim::default(), rows, findings: Vec::new() })
    }

    fn new(loaded: Loaded) -> Self {
        let mut sources = Sources::default();
        let (file, unreadable) = loaded.add_to(&mut sources);
        let mut json = Reader::new(file, &sources[file].text);
        let (owner, rows) =
            unreadable.is_none().then(|| read(&mut json)).flatten().unwrap_or_default();
        let findings = unreadable.into_iter().chain(json.findings).collect();
        Self { sources: Arc::new(sources), file, owner, rows, findings }
    }
}

fn read(json: &mut Reader<'_>) -> Option<(Claim, Vec<Placed>)> {
    let (root, members) = json.root()?;
    // Listing every field of some other kind of file as unknown would bury the cause.
    if json::member(&members, "schema").is_none()
        && json::member(&members, "schemaVersion").is_none()
    {
        let help = match is_table(root.raw) {
            true => {
                "It is a delivery table, which `spool delivery export` makes a document of.".into()
            }
            false => format!("One has `\"schema\": \"{SCHEMA}\"`."),
        };
        json.fault(root, "is not a LineDelivery document", help);
        return None;
    }
    let fields =
        ["schema", "schemaVersion", header::DIALOGUE_ID, header::TEXT_GUID, "dataTable", "rows"];
    let [schema, version, dialogue, text, origin, rows] = json.sort(root, &members, fields);
    if let Some(schema) = json.required(root, "schema", schema) {
        json.token(schema, [SCHEMA], |it| it);
    }
    if let Some(version) = json.required(root, "schemaVersion", version) {
        header::is_version(json, version, SCHEMA_VERSION);
    }
    // Where the document came from is checked like the rest, and then of no use.
    if let Some([Some(path)]) = origin.map(|it| json.object(it, ["assetPath"])) {
        json.string(path);
    }
    let owner = Claim::read(json, root, dialogue, text);
    let rows = json.required(root, "rows", rows);
    let rows: Vec<_> = json.array(rows).iter().map(|it| it.raw).collect();
    Some((owner, read_rows(json, &rows)))
}

impl DeliveryTable {
    /// The table as a LineDelivery V1 document, which says that it came from `asset_path`. The same
    /// rows always give the same bytes.
    pub fn export(&self, asset_path: &str) -> String {
        let mut text = write::header("schema", SCHEMA, SCHEMA_VERSION, self.owner());
        text += &format!(
            "  \"dataTable\": {{ \"assetPath\": {} }},\n  \"rows\": [",
            Quoted(asset_path)
        );
        for (index, row) in self.rows().enumerate() {
            text.push_str(write::before_row(index));
            write::row(&mut text, row, Blanks::Written);
        }
        text + "\n  ]\n}\n"
    }
}
