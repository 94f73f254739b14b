//! What a table and a document both start with: a version, and the owner's identity.

use yarnspool_runtime::{Guid, Identity};

use super::json::{Field, Reader};
use crate::report::{Code, Finding};
use crate::source::Location;

pub(super) const DIALOGUE_ID: &str = "ownerDialogueId";
pub(super) const TEXT_GUID: &str = "ownerTextIdentityGuid";

/// What a file says its owner is: each of the three values that could be read, and its place.
#[derive(Clone, Default)]
pub(super) struct Claim([Option<(String, Location)>; 3]);

/// The three values in canonical form, each with the field that holds it.
fn values(identity: &Identity) -> [(&'static str, String); 3] {
    [
        ("`stableId` in `ownerDialogueId`", identity.stable_id.clone()),
        ("`guid` in `ownerDialogueId`", identity.guid.to_string()),
        ("`ownerTextIdentityGuid`", identity.text_guid.to_string()),
    ]
}

impl Claim {
    pub fn read<'a>(
        json: &mut Reader<'a>,
        root: Field<'a>,
        dialogue: Option<Field<'a>>,
        text: Option<Field<'a>>,
    ) -> Self {
        let dialogue = json.required(root, DIALOGUE_ID, dialogue);
        let [stable_id, guid] =
            dialogue.map_or([None; 2], |it| json.object(it, ["stableId", "guid"]));
        let stable_id =
            stable_id.and_then(|it| Some((json.name(it)?.into(), json.location(it.raw))));
        let [guid, text] = [guid, json.required(root, TEXT_GUID, text)].map(|field| {
            let (field, parsed) = (field?, parse_guid(&json.string(field?)?));
            let guid = parsed.map_err(|help| json.fault(field, "is not a GUID", help)).ok()?;
            Some((guid.to_string(), json.location(field.raw)))
        });
        Self([stable_id, guid, text])
    }

    pub fn identity(&self) -> Option<Identity> {
        let [stable_id, guid, text] =
            self.0.each_ref().map(|it| it.as_ref().map(|(value, _)| value));
        Some(Identity {
            stable_id: stable_id?.clone(),
            guid: guid?.parse().ok()?,
            text_guid: text?.parse().ok()?,
        })
    }

    /// A fault for each value that is not the owner's.
    pub fn mismatches(&self, owner: &Identity) -> impl Iterator<Item = Finding> {
        self.0.iter().zip(values(owner)).filter_map(|(claimed, (field, expected))| {
            let (_, place) = claimed.as_ref().filter(|(value, _)| *value != expected)?;
            let message = format!("{field} is another project's");
            let label = format!("this project has `{expected}`");
            Some(Finding::new(Code::WrongDeliveryOwner, message, *place, label).help(
                "Delivery data belongs to the project whose three identity values all match. To copy a project, use `spool clone`.",
            ))
        })
    }
}

/// The error says what to write.
pub(super) fn parse_guid(text: &str) -> Result<Guid, &'static str> {
    match text.parse::<Guid>() {
        Ok(guid) if guid.to_bytes() == [0; 16] => {
            Err("All zeros stands for none. Make a real one.")
        }
        Ok(guid) => Ok(guid),
        Err(_) => Err("Write 32 hexadecimal digits, with or without hyphens and braces."),
    }
}

/// Whether the file is of the one version that there is.
pub(super) fn is_version<'a>(json: &mut Reader<'a>, field: Field<'a>, known: u32) -> bool {
    let Some(found) = json.number(field) else { return false };
    if found != f64::from(known) {
        let help = if found > f64::from(known) { "Update Yarnspool." } else { "Correct it." };
        json.fault(field, format_args!("is {}, but only {known} can be read", field.raw), help);
    }
    found == f64::from(known)
}
