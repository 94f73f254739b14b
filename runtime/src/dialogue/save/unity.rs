//! The saved variables of Yarn Spinner for Unity.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Retyped;
use crate::{Dialogue, Value, limits};

/// Variables in the shape that Yarn Spinner for Unity saves. Read and write it as JSON.
///
/// ```
/// # let table = yarnspool_compiler::compile_text("title: Start\n---\n<<declare $fee = 0>>\n===")?;
/// # let mut dialogue = yarnspool_runtime::Dialogue::new(table);
/// let json = r#"{"floatKeys":["$fee"],"floatValues":[2.0],"stringKeys":[],"stringValues":[],"boolKeys":[],"boolValues":[]}"#;
/// dialogue.import_unity_variables(&serde_json::from_str(json)?)?;
/// assert_eq!(dialogue.variable("$fee")?, 2.into());
/// assert_eq!(serde_json::to_string(&dialogue.export_unity_variables())?, json);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct UnityVariables {
    float_keys: Vec<String>,
    float_values: Vec<f32>,
    string_keys: Vec<String>,
    string_values: Vec<String>,
    bool_keys: Vec<String>,
    bool_values: Vec<bool>,
}

/// Why some [`UnityVariables`] were refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum InvalidUnityVariables {
    #[error("`{0}Keys` and `{0}Values` differ in length")]
    Lengths(&'static str),
    #[error("`{0}` is listed twice")]
    Repeated(String),
    #[error("`{0}` is longer than the limit of {limit} bytes", limit = limits::STRING_BYTES)]
    TooLong(String),
}

/// What an import of [`UnityVariables`] could not use.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UnityImport {
    /// `once` flags and counts that name nothing in this table. Unity names those of `once` blocks,
    /// untagged lines and group members without a subtitle by a hash of the script's path.
    pub not_carried_over: Vec<String>,
    /// These variables have their declared values.
    pub retyped: Vec<Retyped>,
}

impl Dialogue {
    /// The variables that have been set, for Yarn Spinner for Unity to load.
    pub fn export_unity_variables(&self) -> UnityVariables {
        let mut unity = UnityVariables::default();
        let sorted: BTreeMap<_, _> =
            self.world.variables.entries(&self.table).into_iter().collect();
        for (name, value) in sorted {
            match value {
                Value::Number(number) => {
                    unity.float_keys.push(name);
                    unity.float_values.push(number);
                }
                Value::String(text) => {
                    unity.string_keys.push(name);
                    unity.string_values.push(text.to_string());
                }
                Value::Bool(flag) => {
                    unity.bool_keys.push(name);
                    unity.bool_values.push(flag);
                }
            }
        }
        unity
    }

    /// Replaces the variables with those that Yarn Spinner for Unity saved.
    ///
    /// # Errors
    /// If they are inconsistent, in which case nothing changes.
    pub fn import_unity_variables(
        &mut self,
        unity: &UnityVariables,
    ) -> Result<UnityImport, InvalidUnityVariables> {
        // As in Unity, a name that is in two lists takes the later one's value.
        let mut all = BTreeMap::new();
        all.extend(paired(
            "float",
            &unity.float_keys,
            unity.float_values.iter().map(|&it| it.into()),
        )?);
        all.extend(paired(
            "string",
            &unity.string_keys,
            unity.string_values.iter().map(|it| it.as_str().into()),
        )?);
        all.extend(paired(
            "bool",
            &unity.bool_keys,
            unity.bool_values.iter().map(|&it| it.into()),
        )?);

        let is_orphan = |name: &&str| {
            name.starts_with("$Yarn.Internal.") && self.table.variable(name).is_none()
        };
        let not_carried_over = all.keys().copied().filter(is_orphan).map(Into::into).collect();
        let retyped = self.world.variables.replace(&self.table, all.into_iter());
        Ok(UnityImport { not_carried_over, retyped })
    }
}

fn paired<'a>(
    kind: &'static str,
    keys: &'a [String],
    values: impl ExactSizeIterator<Item = Value>,
) -> Result<Vec<(&'a str, Value)>, InvalidUnityVariables> {
    if keys.len() != values.len() {
        return Err(InvalidUnityVariables::Lengths(kind));
    }
    let mut seen = BTreeSet::new();
    let pairs = keys.iter().zip(values).map(|(key, value)| match value.as_str() {
        _ if !seen.insert(key) => Err(InvalidUnityVariables::Repeated(key.clone())),
        Some(text) if text.len() > limits::STRING_BYTES => {
            Err(InvalidUnityVariables::TooLong(key.clone()))
        }
        _ => Ok((key.as_str(), value)),
    });
    pairs.collect()
}
