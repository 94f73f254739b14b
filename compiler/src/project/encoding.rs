//! How a text file was saved, so that it can be written back the same way.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    /// With a byte-order mark, without which Excel reads a legacy code page.
    MarkedUtf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        match encoding_rs::Encoding::for_bom(bytes) {
            None => Self::Utf8,
            Some((it, _)) if it == encoding_rs::UTF_16LE => Self::Utf16Le,
            Some((it, _)) if it == encoding_rs::UTF_16BE => Self::Utf16Be,
            Some(_) => Self::MarkedUtf8,
        }
    }

    /// The bytes of a file that holds `text`, with any byte-order mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        match self {
            Self::Utf8 => text.into(),
            Self::MarkedUtf8 => ["\u{feff}", text].concat().into(),
            Self::Utf16Le => units().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
