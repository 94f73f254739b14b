//! The identity and the table's path, under the `spool` key of a `.yarnproject`.

use jsonc_parser::ast::{Object, Value};
use yarnspool_runtime::{Guid, Identity};

use super::header::parse_guid;
use crate::project::json::{JsonReader, field};
use crate::report::{Code, Finding};
use crate::source::{FileId, Location};

pub(super) const OURS: &str = "spool";
pub(super) const DIALOGUE_ID: &str = "dialogueId";
pub(super) const TEXT_GUID: &str = "textIdentityGuid";
pub(super) const TABLE: &str = "lineDelivery";

#[derive(Default)]
pub(super) struct Settings {
    pub identity: Option<Identity>,
    /// From the project's folder, with `/`.
    pub table: Option<(String, Location)>,
}

impl Settings {
    /// Gives `None` if the file is not JSON.
    pub fn read(file: FileId, text: &str, findings: &mut Vec<Finding>) -> Option<Self> {
        let json = &mut JsonReader { file, code: Code::InvalidProject, findings };
        let root = json.parse(text)?;
        let Some(ours) = field(&root, OURS).and_then(|it| json.object(it)) else {
            return Some(Self::default());
        };
        let table = field(ours, TABLE)
            .and_then(|it| Some((json.string(it)?.replace('\\', "/"), json.location(it))))
            .filter(|(path, _)| !path.is_empty());
        let has_identity = field(ours, DIALOGUE_ID).or(field(ours, TEXT_GUID)).is_some();
        if let Some((_, place)) = table.as_ref().filter(|_| !has_identity) {
            let finding = Finding::new(
                Code::InvalidProject,
                "This project has no identity, so it cannot own a delivery table",
                *place,
                "it names one here",
            );
            json.findings.push(finding.help("Copy the table's `ownerDialogueId` and `ownerTextIdentityGuid` here, as `dialogueId` and `textIdentityGuid`."));
        }
        Some(Self { identity: has_identity.then(|| identity(json, ours)).flatten(), table })
    }
}

fn identity(json: &mut JsonReader<'_>, ours: &Object<'_>) -> Option<Identity> {
    const HELP: &str = "A project's identity is `stableId` and `guid` in `dialogueId`, and `textIdentityGuid`. Its delivery table has all three.";
    let text_guid = json.required(ours, TEXT_GUID, HELP).and_then(|it| guid(json, it));
    let dialogue = json.required(ours, DIALOGUE_ID, HELP).and_then(|it| json.object(it))?;
    let guid = json.required(dialogue, "guid", HELP).and_then(|it| guid(json, it));
    let name = json.required(dialogue, "stableId", HELP)?;
    let stable_id = json.string(name)?.to_owned();
    if stable_id.trim().is_empty() {
        json.report(name, "`stableId` is empty".into(), HELP);
        return None;
    }
    Some(Identity { stable_id, guid: guid?, text_guid: text_guid? })
}

fn guid(json: &mut JsonReader<'_>, value: &Value<'_>) -> Option<Guid> {
    let parsed = parse_guid(json.string(value)?);
    parsed.map_err(|help| json.report(value, "This is not a GUID".into(), help)).ok()
}
