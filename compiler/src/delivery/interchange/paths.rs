//! Compares and relates paths whose files may not exist yet.

use std::path::{Component, Path, PathBuf};

use crate::project::display_name;

/// The one absolute spelling of `path`, with links followed as far as it exists.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let start = Path::new(".").canonicalize().unwrap_or_default();
    path.components().fold(start, |mut resolved, component| {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(component),
        }
        resolved.canonicalize().unwrap_or(resolved)
    })
}

pub(super) fn is_same(one: &Path, other: &Path) -> bool {
    resolved(one) == resolved(other)
}

/// Whether anything has this name, even a link that leads nowhere.
pub(super) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok() || resolved(path).exists()
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}

/// How a project in `folder` names `path`.
pub(super) fn name_from(folder: &Path, path: &Path) -> String {
    let (folder, path) = (resolved(folder), resolved(path));
    // On another drive there is no way from one to the other.
    let Some((up, rest)) =
        folder.ancestors().enumerate().find_map(|(up, it)| Some((up, path.strip_prefix(it).ok()?)))
    else {
        return display_name(&path);
    };
    let name: PathBuf =
        std::iter::repeat_n(Component::ParentDir, up).chain(rest.components()).collect();
    if name.as_os_str().is_empty() { ".".into() } else { display_name(&name) }
}
