//! How a text file was saved, so that it can be written back the same way.

use std::io::{self, Write};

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
    #[cfg(feature = "delivery")]
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&[text], &mut bytes).expect("writing to memory cannot fail");
        bytes
    }

    /// Writes the pieces of a whole file.
    pub fn write(self, pieces: &[impl AsRef<str>], out: &mut dyn Write) -> io::Result<()> {
        let mark = (self != Self::Utf8).then_some("\u{feff}");
        for text in mark.into_iter().chain(pieces.iter().map(AsRef::as_ref)) {
            let wide =
                |order: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(order));
            match self {
                Self::Utf8 | Self::MarkedUtf8 => out.write_all(text.as_bytes())?,
                Self::Utf16Le => out.write_all(&wide(u16::to_le_bytes))?,
                Self::Utf16Be => out.write_all(&wide(u16::to_be_bytes))?,
            }
        }
        Ok(())
    }
}
