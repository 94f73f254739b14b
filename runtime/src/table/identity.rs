//! What tells one project from another, whatever its files are called.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A project's identity, from the `spool` key of its `.yarnproject`. Two projects are the same only
/// if all three values are.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    /// The name that people know the project by.
    pub stable_id: String,
    /// What tells projects of one name apart.
    pub guid: Guid,
    /// What the translation keys of its written and caption texts start with.
    pub text_guid: Guid,
}

/// A globally unique ID. It is read with or without hyphens and braces, in either case.
///
/// ```
/// use yarnspool_runtime::Guid;
///
/// let guid: Guid = "{3D0B7E52C1A94F6688D07B1E95A2C4F1}".parse()?;
/// assert_eq!(guid.to_string(), "3d0b7e52-c1a9-4f66-88d0-7b1e95a2c4f1");
/// # Ok::<(), yarnspool_runtime::InvalidGuid>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Guid([u8; 16]);

/// The text is not a GUID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a GUID is 32 hexadecimal digits, with or without hyphens and braces")]
#[non_exhaustive]
pub struct InvalidGuid;

/// How many digits stand between the hyphens.
const GROUPS: [usize; 5] = [8, 4, 4, 4, 12];

impl Guid {
    /// The GUID with these bytes, in the order that they are written.
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(bytes)
    }

    /// The bytes, in the order that they are written.
    pub const fn to_bytes(self) -> [u8; 16] {
        self.0
    }
}

impl FromStr for Guid {
    type Err = InvalidGuid;

    fn from_str(text: &str) -> Result<Self, InvalidGuid> {
        let bare = text.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(text);
        let lengths = || bare.split('-').map(str::len);
        if !lengths().eq(GROUPS) && !lengths().eq([32]) {
            return Err(InvalidGuid);
        }
        let mut digits = bare.chars().filter(|&it| it != '-');
        let number = digits.try_fold(0, |high, it| Some(high << 4 | u128::from(it.to_digit(16)?)));
        number.map(|it| Self(u128::to_be_bytes(it))).ok_or(InvalidGuid)
    }
}

/// In lower case, with hyphens.
impl fmt::Display for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = self.0.iter();
        for (group, digits) in GROUPS.into_iter().enumerate() {
            formatter.write_str(if group == 0 { "" } else { "-" })?;
            bytes.by_ref().take(digits / 2).try_for_each(|byte| write!(formatter, "{byte:02x}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Guid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl super::Table {
    /// The identity of the project that the table was made from, if it has one.
    pub fn identity(&self) -> Option<&Identity> {
        self.sections().manifest.identity.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CANONICAL: &str = "3d0b7e52-c1a9-4f66-88d0-7b1e95a2c4f1";

    #[test]
    fn reads_a_guid_with_or_without_hyphens_and_braces_in_either_case() {
        for bare in [CANONICAL.to_owned(), CANONICAL.replace('-', ""), CANONICAL.to_uppercase()] {
            for text in [format!("{{{bare}}}"), bare] {
                assert_eq!(text.parse::<Guid>().unwrap().to_string(), CANONICAL);
            }
        }
    }

    #[test]
    fn refuses_what_is_nearly_a_guid() {
        let wrong = [
            String::new(),
            CANONICAL[1..].to_owned(),
            format!("{{{CANONICAL}"),
            CANONICAL.replacen('-', "", 1),
            CANONICAL.replace('3', "+"),
            CANONICAL.replace("3d", "é"),
        ];
        assert!(wrong.iter().all(|text| text.parse::<Guid>() == Err(InvalidGuid)));
    }
}
