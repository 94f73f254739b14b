//! Lists of words, such as a line's tags, inside a section of strings.
//!
//! Each word follows its length in bytes, so a search can step over it. The length takes six bits a
//! byte, lowest first, with the seventh bit set on all but the last, which keeps the section UTF-8.

#![allow(missing_docs, reason = "public only for the compiler")]

use super::strings::Strings;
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

impl<'a> Strings<'a> {
    /// The words of a list. Stops early if it is damaged.
    #[inline(always)]
    pub(super) fn words(&self, list: Span) -> impl Iterator<Item = &'a str> + Clone {
        self.unchecked_words(list).map_while(|(_, span)| self.get(span).ok())
    }

    /// The rest of the first word that starts with `key` and a colon.
    #[inline(always)]
    pub(super) fn value_among(&self, list: Span, key: &str) -> Option<&'a str> {
        // A plain loop is inlined, which lets a constant key be compared without a call.
        for (word, span) in self.unchecked_words(list) {
            if let Some((start, [b':', value @ ..])) = word.split_at_checked(key.len())
                && start == key.as_bytes()
            {
                let start = (span.end.get() - value.len() as u32).into();
                return self.get(Span { start, ..span }).ok();
            }
        }
        None
    }

    /// Each word's bytes, and where they are.
    #[inline(always)]
    fn unchecked_words(
        &self,
        list: Span,
    ) -> impl Iterator<Item = (&'a [u8], Span)> + Clone + use<'a> {
        let mut rest = self.bytes(list).unwrap_or_default();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let (length, after) = match rest.split_first()? {
                    (&short @ ..MORE, after) => (short.into(), after),
                    _ => long_length(rest)?,
                };
                let word;
                (word, rest) = after.split_at_checked(length)?;
                let end = list.end.get() - rest.len() as u32;
                Some((word, Span { start: (end - length as u32).into(), end: end.into() }))
            },
        )
    }
}

/// The length at the start of `list`, and what follows it.
#[cold]
fn long_length(list: &[u8]) -> Option<(usize, &[u8])> {
    let (digits, after) =
        list.split_at_checked(list.iter().take(4).position(|&byte| byte < MORE)? + 1)?;
    let add = |length, digit: &u8| length * usize::from(MORE) + usize::from(digit % MORE);
    Some((digits.iter().rfold(0, add), after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_of_any_length_come_back() {
        let all = [0, 1, 63, 64, 4095, 4096, crate::limits::STRING_BYTES].map(|it| "x".repeat(it));
        let mut pool = String::new();
        let list = push_words(&mut pool, all.iter().map(String::as_str));
        assert!(Strings::new(pool.as_bytes()).words(list).eq(&all));
    }
}
