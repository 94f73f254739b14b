//! The one variable-length record of a table, and the only caller of bincode.

#![allow(missing_docs, reason = "public only for the compiler")]

use bincode::config::{self, Config};
use serde::{Deserialize, Serialize};

use super::error::{Damage, Part};
use super::identity::Identity;

/// Keeps a damaged length from asking for gigabytes.
const SIZE_LIMIT: usize = 1 << 20;

/// What a table says about its project. Its fields are fixed: anything new goes in a section.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    /// The base language first.
    pub locales: Vec<LocaleEntry>,
    pub identity: Option<Identity>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocaleEntry {
    /// A BCP 47 tag in canonical form.
    pub code: String,
    /// The locale's `assets` folder, relative to the project's, with `/`.
    pub assets: Option<String>,
}

fn encoding() -> impl Config {
    config::standard().with_limit::<SIZE_LIMIT>()
}

impl Manifest {
    pub fn encode(&self) -> Vec<u8> {
        // Writing strings to a vector cannot fail; an empty manifest would be refused on opening.
        bincode::serde::encode_to_vec(self, encoding()).unwrap_or_default()
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, Damage> {
        match bincode::serde::decode_from_slice::<Self, _>(bytes, encoding()) {
            Ok((manifest, _)) if !manifest.locales.is_empty() => Ok(manifest),
            _ => Err(Part::Manifest.damaged()),
        }
    }
}
