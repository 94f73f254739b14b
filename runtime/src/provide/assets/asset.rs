//! Assets, their kinds, and what asking for one can give.

use std::any::Any;
use std::sync::Arc;
use std::{fmt, io};

/// What a caller wants of a line. A file is of a kind if it has one of the kind's extensions.
///
/// ```
/// use yarnspool_runtime::AssetKind;
///
/// const LIP_SYNC: AssetKind = AssetKind::new("lip sync", &["tsv"]);
/// assert!(LIP_SYNC.matches("Voice/Hello.TSV") && !AssetKind::SOUND.matches("Voice/Hello.tsv"));
/// ```
#[derive(Clone, Copy, Debug, Eq)]
pub struct AssetKind {
    name: &'static str,
    extensions: &'static [&'static str],
}

impl AssetKind {
    /// A voice clip or other sound.
    pub const SOUND: Self =
        Self::new("sound", &["ogg", "wav", "mp3", "flac", "opus", "m4a", "aiff", "aif"]);

    /// A portrait or other picture.
    pub const PICTURE: Self = Self::new("picture", &["png", "jpg", "jpeg", "webp", "svg"]);

    /// A game's own kind. Its name tells it from others. The extensions have no dot, and are tried
    /// in order.
    pub const fn new(name: &'static str, extensions: &'static [&'static str]) -> Self {
        Self { name, extensions }
    }

    /// The extensions, without dots.
    pub fn extensions(self) -> &'static [&'static str] {
        self.extensions
    }

    /// Whether `file` has one of the extensions, in any letter case.
    pub fn matches(self, file: &str) -> bool {
        let mut extensions = self.extensions.iter();
        file.rsplit_once('.')
            .is_some_and(|(_, own)| extensions.any(|it| it.eq_ignore_ascii_case(own)))
    }
}

impl PartialEq for AssetKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for AssetKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name)
    }
}

/// Something that has been loaded: a file's bytes, or whatever an engine makes of them. A clone
/// shares it.
#[derive(Clone)]
pub struct Asset(Arc<Loaded<dyn Any + Send + Sync>>);

struct Loaded<T: ?Sized> {
    path: Box<str>,
    size: usize,
    data: T,
}

impl Asset {
    /// An asset that holds `data`, and counts as `size` bytes of a memory budget.
    pub fn new(path: &str, data: impl Any + Send + Sync, size: usize) -> Self {
        Self(Arc::new(Loaded { path: path.into(), size, data }))
    }

    /// An asset that holds a file as it is.
    pub fn from_bytes(path: &str, bytes: Vec<u8>) -> Self {
        let size = bytes.len();
        Self::new(path, bytes, size)
    }

    /// The file that it came from, relative to the asset root, with `/`.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The bytes of a memory budget that it takes.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// What it holds, if that is a `T`.
    pub fn data<T: Any>(&self) -> Option<&T> {
        self.0.data.downcast_ref()
    }

    /// The file, if it was made by [`from_bytes`](Self::from_bytes).
    pub fn bytes(&self) -> Option<&[u8]> {
        self.data::<Vec<u8>>().map(Vec::as_slice)
    }
}

impl fmt::Debug for Asset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Asset").field(&self.path()).finish()
    }
}

/// The answer to a request for an asset, which never waits.
#[derive(Clone, Debug)]
pub enum AssetStatus {
    /// The line names no such asset.
    None,
    /// It is on its way. Ask again next frame.
    Loading,
    /// Here it is.
    Ready(Asset),
    /// It cannot be had.
    Failed(AssetError),
}

impl AssetStatus {
    /// The asset, if it is ready.
    pub fn ready(self) -> Option<Asset> {
        if let Self::Ready(asset) = self { Some(asset) } else { None }
    }

    /// Whether to ask again.
    pub fn is_loading(&self) -> bool {
        matches!(self, Self::Loading)
    }
}

/// Why an asset cannot be had.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum AssetError {
    #[error("there is no {kind} at `{path}`")]
    Missing { path: Arc<str>, kind: AssetKind },
    #[error("`{path}` cannot be loaded: {cause}")]
    Unreadable { path: Arc<str>, cause: Arc<io::Error> },
    #[error("`{0}` is not a path inside the asset root")]
    OutsideRoot(Arc<str>),
}
