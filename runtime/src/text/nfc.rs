//! Unicode normalisation, with a quick way past the text that cannot need it.

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

/// Whether `byte` continues a character or starts one that never composes or decomposes: Latin,
/// most Cyrillic, and the main block of Han.
#[inline]
fn is_inert(byte: u8) -> bool {
    (byte < 0xCC) | (byte & 0xFE == 0xD0) | (byte.wrapping_sub(0xE4) < 6)
}

/// The same for characters that share a first byte with others: dashes, quotes and the ellipsis,
/// CJK punctuation, kana less its combining marks, Hangul syllables, and full-width forms.
#[inline]
fn is_inert_character(character: char) -> bool {
    matches!(character,
        '\u{2010}'..='\u{2027}' | '\u{3000}'..='\u{3029}' | '\u{3041}'..='\u{3096}' | '\u{30A0}'..='\u{30FF}'
        | '\u{AC00}'..='\u{D7A3}' | '\u{FF01}'..='\u{FF60}')
}

fn is_normal(text: &str) -> bool {
    const CHUNK: usize = 16;
    let is_inert_at =
        |at: usize| text.get(at..).is_some_and(|rest| rest.starts_with(is_inert_character));
    let each_is_inert = |bytes: &[u8], start| {
        (start..).zip(bytes).all(|(at, &byte)| is_inert(byte) || is_inert_at(at))
    };
    // A fold, unlike `all`, vectorises.
    let all_inert = |chunk: &[u8; CHUNK], start| {
        chunk.iter().fold(true, |inert, &byte| inert & is_inert(byte))
            || each_is_inert(chunk, start)
    };
    let is_inert = match text.as_bytes().last_chunk() {
        // The last chunk overlaps, so that no bytes are left over.
        Some(last) => {
            let mut chunks = text.as_bytes().as_chunks().0.iter().enumerate();
            chunks.all(|(index, chunk)| all_inert(chunk, index * CHUNK))
                && all_inert(last, text.len() - CHUNK)
        }
        None => each_is_inert(text.as_bytes(), 0),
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
    fn a_combining_mark_is_found_at_any_position() {
        for (before, after) in (0..20).flat_map(|before| (0..20).map(move |after| (before, after)))
        {
            let padded = |middle| format!("{}{middle}{}", "a".repeat(before), "…".repeat(after));
            assert_eq!(normalized(&padded("か\u{3099}"), &mut String::new()), padded("が"));
        }
    }

    #[test]
    fn inert_bytes_spell_only_characters_that_normalisation_leaves_alone() {
        let inert = ('\0'..=char::MAX).filter(|&it| {
            is_inert_character(it) || it.encode_utf8(&mut [0; 4]).bytes().all(is_inert)
        });
        for character in inert {
            assert_eq!(is_nfc_quick([character].into_iter()), IsNormalized::Yes, "{character:?}");
            assert_eq!(canonical_combining_class(character), 0, "{character:?}");
        }
    }
}
