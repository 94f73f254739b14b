//! Unicode normalisation, with a quick way past the text that cannot need it.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Whether `byte` continues a character or starts one that never composes or decomposes: Latin,
/// most Cyrillic, and the main block of Han.
#[inline]
fn is_inert(byte: u8) -> bool {
    (byte < 0xCC) | (byte & 0xFE == 0xD0) | (byte.wrapping_sub(0xE4) < 6)
}

fn is_normal(text: &str) -> bool {
    // A fold, unlike `all`, vectorises. The last chunk overlaps, so that no bytes are left over.
    let all_inert = |bytes: &[u8]| bytes.iter().fold(true, |inert, &byte| inert & is_inert(byte));
    let is_inert = match text.as_bytes().last_chunk::<16>() {
        Some(last) => {
            text.as_bytes().as_chunks::<16>().0.iter().chain([last]).all(|it| all_inert(it))
        }
        None => text.bytes().all(is_inert),
    };
    is_inert || is_nfc_quick(text.chars()) == IsNormalized::Yes
}

/// Appends `text` in NFC.
#[inline(always)]
pub(super) fn push(out: &mut String, text: &str) {
    if text.is_ascii() { out.push_str(text) } else { push_wide(out, text) }
}

fn push_wide(out: &mut String, text: &str) {
    if is_normal(text) { out.push_str(text) } else { out.extend(text.nfc()) }
}

/// `text` in NFC, using `scratch` only if that changes it.
pub(super) fn normalized<'a>(text: &'a str, scratch: &'a mut String) -> &'a str {
    if is_normal(text) {
        return text;
    }
    scratch.clear();
    scratch.extend(text.nfc());
    scratch
}

#[cfg(test)]
mod tests {
    use unicode_normalization::char::canonical_combining_class;

    use super::*;

    #[test]
    fn inert_bytes_spell_only_characters_that_normalisation_leaves_alone() {
        let inert =
            ('\0'..=char::MAX).filter(|it| it.encode_utf8(&mut [0; 4]).bytes().all(is_inert));
        for character in inert {
            assert_eq!(is_nfc_quick([character].into_iter()), IsNormalized::Yes, "{character:?}");
            assert_eq!(canonical_combining_class(character), 0, "{character:?}");
        }
    }
}
