//! The file patterns of a `.yarnproject`, which are .NET's.

use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::files::{FileError, display_name};

/// `*` matches within a name and `**` any number of folders. Letter case never matters, and every
/// other character stands for itself.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// Where it starts, from the project's folder: some `..`, or a whole absolute path.
    base: PathBuf,
    /// In lower case.
    segments: Vec<String>,
}

const ANY_FOLDERS: &str = "**";

impl Pattern {
    /// `None` if it has a `..` after its start.
    pub fn parse(text: &str) -> Option<Self> {
        if Path::new(text).is_absolute() && Path::new(text).is_file() {
            return Some(Self { base: text.into(), segments: Vec::new() });
        }
        let mut pattern = Self { base: PathBuf::new(), segments: Vec::new() };
        for segment in text.to_lowercase().split(['/', '\\']) {
            match segment {
                "" | "." => {}
                ".." if pattern.segments.is_empty() => pattern.base.push(".."),
                ".." => return None,
                "*.*" => pattern.segments.push("*".into()),
                _ if segment.starts_with("**.") => {
                    pattern.segments.extend([ANY_FOLDERS, &segment[1..]].map(Into::into))
                }
                _ => pattern.segments.push(segment.into()),
            }
        }
        if text.ends_with(['/', '\\']) {
            pattern.segments.push(ANY_FOLDERS.into());
        }
        if pattern.segments.last().is_some_and(|last| last == ANY_FOLDERS) {
            pattern.segments.push("*".into());
        }
        Some(pattern)
    }

    /// The folder that any new match would be somewhere inside, unless it names one file that exists.
    pub fn open_folder(&self, project_folder: &Path) -> Option<PathBuf> {
        let mut reached = Path::new(".").join(project_folder).join(&self.base);
        for segment in &self.segments {
            let mut entries = reached.read_dir().into_iter().flatten().flatten();
            match entries.find(|it| it.file_name().to_string_lossy().to_lowercase() == *segment) {
                Some(entry) if !segment.contains('*') => reached = entry.path(),
                _ => return Some(reached),
            }
        }
        None
    }

    /// Whether `path`, which is relative to the project's folder, matches; and whether something
    /// inside it could.
    fn test(&self, path: &Path) -> (bool, bool) {
        let Ok(path) = path.strip_prefix(&self.base) else { return (false, false) };
        // Which numbers of segments the names so far can have used up.
        let mut used = vec![false; self.segments.len() + 1];
        used[0] = true;
        self.skip_any_folders(&mut used);
        for component in path.components() {
            let Component::Normal(name) = component else { return (false, false) };
            let name = name.to_string_lossy().to_lowercase();
            used[self.segments.len()] = false;
            for (index, segment) in self.segments.iter().enumerate().rev() {
                if used[index] && segment != ANY_FOLDERS {
                    used[index] = false;
                    used[index + 1] |= matches_name(segment, &name);
                }
            }
            self.skip_any_folders(&mut used);
        }
        (used[self.segments.len()], used[..self.segments.len()].contains(&true))
    }

    fn skip_any_folders(&self, used: &mut [bool]) {
        for (index, segment) in self.segments.iter().enumerate() {
            used[index + 1] |= used[index] && segment == ANY_FOLDERS;
        }
    }
}

fn matches_name(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = name.strip_prefix(first).and_then(|it| it.strip_suffix(last));
    between
        .and_then(|it| middle.split('*').try_fold(it, |rest, part| Some(rest.split_once(part)?.1)))
        .is_some()
}

/// The files that match, relative to `folder` and sorted, so that every system gives one order.
pub(super) fn find(
    folder: &Path,
    include: &[Pattern],
    exclude: &[Pattern],
) -> Result<Vec<PathBuf>, FileError> {
    let mut found = Vec::new();
    for pattern in include {
        let root = Path::new(".").join(folder).join(&pattern.base);
        let relative = |path: &Path| match path.strip_prefix(&root) {
            Ok(inside) if !inside.as_os_str().is_empty() => pattern.base.join(inside),
            _ => pattern.base.clone(),
        };
        let entries = WalkDir::new(&root).follow_links(true).into_iter().filter_entry(|entry| {
            let path = relative(entry.path());
            let (matches, could_hold_matches) = pattern.test(&path);
            let is_wanted = if entry.file_type().is_dir() { could_hold_matches } else { matches };
            is_wanted && (path.as_os_str().is_empty() || !exclude.iter().any(|it| it.test(&path).0))
        });
        for entry in entries {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.push(relative(entry.path())),
                // A link that loops or leads nowhere hides no script.
                Err(error)
                    if error
                        .io_error()
                        .is_none_or(|it| it.kind() == std::io::ErrorKind::NotFound) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    return Err(FileError::reading(&path)(error.into()));
                }
            }
        }
    }
    found.sort_by_cached_key(|path| display_name(path));
    found.dedup();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        Pattern::parse(pattern).unwrap().test(Path::new(path)).0
    }

    #[test]
    fn follows_the_dotnet_dialect() {
        let matching = [
            ("**/*.yarn", "a.yarn"),
            ("**/*.yarn", "x/.y/A.YARN"),
            ("**.yarn", "x/a.yarn"),
            (r"\.\Été\*.*", "éTÉ/a"),
            ("x/", "x/y/z"),
            ("../x/**/b*c*d", "../x/bxcxd"),
            ("[a]?{b}.yarn", "[a]?{b}.yarn"),
            ("**/*~/*", "a/Samples~/b"),
        ];
        for (pattern, path) in matching {
            assert!(matches(pattern, path), "{pattern} {path}");
        }
        for (pattern, path) in [
            ("*.yarn", "x/a.yarn"),
            ("?.yarn", "a.yarn"),
            ("**/*.yarn", "../a.yarn"),
            ("ab*ba", "aba"),
        ] {
            assert!(!matches(pattern, path), "{pattern} {path}");
        }
        assert!(Pattern::parse("a/../b").is_none());
    }
}
