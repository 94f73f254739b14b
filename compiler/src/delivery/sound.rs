//! Tells a sound from other files by its first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Enough to reach the codec's name in an Ogg file.
const HEAD: u64 = 64;

/// Whether the file starts as a WAV, Ogg, FLAC, MP3, AIFF or M4A sound does. The rest is not read.
pub(crate) fn is_sound(path: &Path) -> io::Result<bool> {
    let mut head = Vec::with_capacity(HEAD as usize);
    File::open(path)?.take(HEAD).read_to_end(&mut head)?;
    Ok(starts_as_sound(&head))
}

fn starts_as_sound(head: &[u8]) -> bool {
    let has =
        |at: usize, mark: &str| head.get(at..).is_some_and(|it| it.starts_with(mark.as_bytes()));
    match head {
        // A UTF-16 byte-order mark passes for the start of a layer I frame, so those are left out.
        [0xFF, second, ..] => second & 0xE0 == 0xE0 && second & 0x06 != 0x06,
        _ if has(0, "OggS") => !has(29, "theora") && !has(28, "fishead"),
        _ if has(0, "RIFF") || has(0, "RF64") => has(8, "WAVE"),
        _ if has(0, "FORM") => has(8, "AIF"),
        _ => {
            has(0, "fLaC")
                || has(0, "ID3")
                || has(4, "ftyp") && ["M4A", "mp4", "iso"].iter().any(|it| has(8, it))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ogg(packet: &[u8]) -> Vec<u8> {
        [b"OggS".as_slice(), &[0; 24], packet].concat()
    }

    #[test]
    fn knows_the_usual_sound_formats() {
        let (vorbis, opus) = (ogg(b"\x01vorbis"), ogg(b"OpusHead"));
        let heads: [&[u8]; 7] = [
            b"RIFF\0\0\0\0WAVE",
            &vorbis,
            &opus,
            b"fLaC",
            b"ID3\x04",
            b"\xFF\xFB\x90",
            b"FORM\0\0\0\0AIFF",
        ];
        heads.iter().for_each(|head| assert!(starts_as_sound(head), "{head:?}"));
    }

    #[test]
    fn pictures_films_text_and_empty_files_are_not_sounds() {
        let film = ogg(b"\x80theora");
        let heads: [&[u8]; 7] = [
            b"RIFF\0\0\0\0WEBP",
            &film,
            b"\x89PNG",
            b"\xFF\xD8\xFF",
            b"\xFF\xFEa\0",
            b"version https://git-lfs",
            b"",
        ];
        heads.iter().for_each(|head| assert!(!starts_as_sound(head), "{head:?}"));
    }
}
