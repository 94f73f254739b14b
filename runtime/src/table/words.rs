//! Lists of words, such as a line's tags, inside a section of strings.
//!
//! Each word follows its length in bytes, so a search can step over it. The length takes six bits a
//! byte, lowest first, with the seventh bit set on all but the last, which keeps the section UTF-8.

#![allow(missing_docs, reason = "public only for the compiler")]

use crate::span::Span;

const MORE: u8 = 0x40;

/// Appends a word to the list that ends `pool`, and returns where the word itself went.
pub fn push_word(pool: &mut String, word: &str) -> Span {
    let mut length = word.len();
    while length >= MORE.into() {
        pool.push(char::from((length as u8 % MORE) | MORE));
        length /= usize::from(MORE);
    }
    pool.push(char::from(length as u8));
    Span::append(pool, word)
}

/// Appends a whole list, and returns where it went.
pub fn push_words<'a>(pool: &mut String, words: impl Iterator<Item = &'a str>) -> Span {
    let start = pool.len();
    words.for_each(|word| _ = push_word(pool, word));
    Span::new(start..pool.len())
}

/// Stops early if the list is damaged.
#[inline(always)]
pub(super) fn words(list: &str) -> Words<'_> {
    Words(list)
}

#[derive(Clone)]
pub(super) struct Words<'a>(&'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let (start, length) = match *self.0.as_bytes().first()? {
            short @ ..MORE => (1, short.into()),
            _ => long_length(self.0)?,
        };
        let word;
        (word, self.0) = self.0.get(start..)?.split_at_checked(length)?;
        Some(word)
    }
}

/// How many bytes the length at the start of `list` takes, and the length.
#[cold]
fn long_length(list: &str) -> Option<(usize, usize)> {
    let size = list.bytes().take(4).position(|byte| byte < MORE)? + 1;
    let digits = list.bytes().take(size).rev();
    Some((
        size,
        digits.fold(0, |length, byte| length * usize::from(MORE) + usize::from(byte % MORE)),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_of_any_length_come_back() {
        let all = [0, 1, 63, 64, 4095, 4096, crate::limits::STRING_BYTES].map(|it| "x".repeat(it));
        let mut pool = String::new();
        push_words(&mut pool, all.iter().map(String::as_str));
        assert!(words(&pool).eq(&all));
    }
}
