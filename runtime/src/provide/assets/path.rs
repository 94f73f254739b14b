//! The one way from a tag or a line ID to a file.

use std::fmt;
use std::path::Path;

use super::{AssetError, AssetKind};
use crate::Line;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// Where an asset is: a relative path with `/`, which usually has no extension yet.
///
/// ```
/// use yarnspool_runtime::{AssetKind, AssetPath};
///
/// let path = AssetPath::from_tag("/Game/Dialogue/Voice/HelloAgain")?;
/// assert_eq!(path.files(AssetKind::SOUND).next().unwrap(), "Dialogue/Voice/HelloAgain.ogg");
/// assert!(AssetPath::from_tag("/Game/../secrets").is_err());
/// # Ok::<(), yarnspool_runtime::AssetError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AssetPath(String);

impl AssetPath {
    /// Reads the value of an `#audio:` tag. A leading `/Game/` or `/` stands for the asset root,
    /// and Unreal's `Hello.Hello` is `Hello`.
    ///
    /// # Errors
    /// If it could lead out of the root.
    pub fn from_tag(value: &str) -> Result<Self, AssetError> {
        let mut path = Self::default();
        path.set_to_tag(value).map(|()| path)
    }

    /// The file in `folder` that is named by a line's ID, or by its source's for a shadow line.
    ///
    /// # Errors
    /// If the ID could lead out of the folder.
    pub fn from_line(folder: &str, line: Line<'_>) -> Result<Self, AssetError> {
        let mut path = Self::default();
        path.set_to_line(folder, line).map(|()| path)
    }

    /// The path.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The files that the asset may be, in the order to try them.
    pub fn files(&self, kind: AssetKind) -> impl Iterator<Item = String> {
        let path = self.as_str();
        let written = kind.extensions().iter().map(move |it| format!("{path}.{it}"));
        let capitals =
            kind.extensions().iter().map(move |it| format!("{path}.{}", it.to_uppercase()));
        kind.matches(path).then(|| path.to_owned()).into_iter().chain(written).chain(capitals)
    }

    /// The first of its [`files`](Self::files) that is in `root`. This waits for the disk, so it is
    /// for tools and not for a game's frame.
    pub fn find(&self, root: &Path, kind: AssetKind) -> Option<String> {
        self.files(kind).find(|file| root.join(file).is_file())
    }

    pub(super) fn set_to_tag(&mut self, value: &str) -> Result<(), AssetError> {
        self.0.clear();
        let mounted = value.strip_prefix(SEPARATORS).and_then(|it| it.split_once(SEPARATORS));
        let mounted = mounted.filter(|(mount, _)| mount.eq_ignore_ascii_case("Game"));
        let path = mounted.map_or(value, |(_, rest)| rest);
        let object = path.rsplit_once('.');
        let object =
            object.filter(|(package, name)| package.rsplit(SEPARATORS).next() == Some(name));
        self.push(object.map_or(path, |(package, _)| package))
            .ok_or_else(|| AssetError::OutsideRoot(value.into()))
    }

    pub(super) fn set_to_line(&mut self, folder: &str, line: Line<'_>) -> Result<(), AssetError> {
        let id = line.shadow_source().unwrap_or(line).id();
        folder.trim_end_matches('/').clone_into(&mut self.0);
        self.push(id.strip_prefix("line:").unwrap_or(id))
            .ok_or_else(|| AssetError::OutsideRoot(id.into()))
    }

    fn push(&mut self, relative: &str) -> Option<()> {
        let before = self.0.len();
        for name in relative.split(SEPARATORS).filter(|name| !matches!(*name, "" | ".")) {
            // Windows reads `.. ` as `..`, and a colon as a drive or a stream.
            let climbs = name.bytes().all(|byte| matches!(byte, b'.' | b' '));
            if climbs || name.bytes().any(|byte| byte == b':' || byte.is_ascii_control()) {
                return None;
            }
            if !self.0.is_empty() {
                self.0.push('/');
            }
            self.0.push_str(name);
        }
        (self.0.len() > before).then_some(())
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_tag_gives_one_path() {
        let spellings = [
            "/Game/Voice/Hello",
            "/game/Voice/Hello",
            "/Game/Voice/Hello.Hello",
            r"\Game\Voice\Hello",
            "/Voice/Hello",
            "./Voice//Hello",
        ];
        for spelling in spellings {
            assert_eq!(AssetPath::from_tag(spelling).unwrap().as_str(), "Voice/Hello");
        }
        assert_eq!(AssetPath::from_tag("/Gameplay/v1.2").unwrap().as_str(), "Gameplay/v1.2");
    }

    #[test]
    fn nothing_leads_out_of_the_root() {
        for value in ["..", "/Game/../a", r"a\..\..\b", "a/.. /b", "C:/a", "a\0", "/Game/", "."] {
            assert!(AssetPath::from_tag(value).is_err(), "{value}");
        }
    }
}
