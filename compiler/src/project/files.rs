//! Reads files as text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use yarnspool_runtime::limits;

use super::Encoding;
use crate::report::{Code, Finding};
use crate::source::{FileId, SourceFile, Sources, Span};

/// A file or folder could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {source}", path.display())]
pub struct FileError {
    action: &'static str,
    path: PathBuf,
    source: io::Error,
}

impl FileError {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self { action: "read", path: path.into(), source }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self { action: "write", path: path.into(), source }
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.source.kind() == io::ErrorKind::NotFound
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// A file's text, or as much of it as shows what is wrong.
pub(crate) struct Loaded {
    name: String,
    text: String,
    pub encoding: Encoding,
    fault: Option<Fault>,
}

#[derive(Clone, Copy)]
enum Fault {
    TooLarge,
    Encoding(Span),
}

impl Loaded {
    pub fn read(name: String, path: &Path) -> Result<Self, FileError> {
        Ok(match read_limited(path).map_err(FileError::reading(path))? {
            Some(bytes) => Self::decode(name, &bytes),
            None => Self::too_large(name),
        })
    }

    /// Takes UTF-8, or UTF-16 with a byte-order mark.
    pub fn decode(name: String, bytes: &[u8]) -> Self {
        if bytes.len() as u64 > limits::FILE_BYTES {
            return Self::too_large(name);
        }
        let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
        let first_bad =
            had_errors.then(|| text.matches(char::REPLACEMENT_CHARACTER).next()).flatten();
        let fault = first_bad.map(|bad| Fault::Encoding(Span::of_slice(bad, &text)));
        Self { name, text: Cow::into_owned(text), encoding: Encoding::of(bytes), fault }
    }

    /// Also gives the reason if the file cannot be used.
    pub fn add_to(self, sources: &mut Sources) -> (FileId, Option<Finding>) {
        let file = sources.add(SourceFile::new(self.name, self.text));
        (file, self.fault.map(|fault| fault.finding(file)))
    }

    fn too_large(name: String) -> Self {
        Self { name, text: String::new(), encoding: Encoding::Utf8, fault: Some(Fault::TooLarge) }
    }
}

/// `None` if the file is past the limit.
fn read_limited(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > limits::FILE_BYTES {
        return Ok(None);
    }
    // A pipe or device has no length, so the read itself is limited too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

impl Fault {
    fn finding(self, file: FileId) -> Finding {
        match self {
            Self::TooLarge => {
                let message = format!(
                    "This file is larger than the limit of {} MiB",
                    limits::FILE_BYTES >> 20
                );
                Finding::new(Code::PastLimit, message, file.at(Span::default()), "it was not read")
                    .help("Split it into several files.")
            }
            Self::Encoding(span) => Finding::new(
                Code::UnreadableFile,
                "This file is not in UTF-8",
                file.at(span),
                "this character cannot be read",
            )
            .help("Save it again, choosing UTF-8 as the encoding."),
        }
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The same on every system, so that tables are too.
pub(crate) fn display_name(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
