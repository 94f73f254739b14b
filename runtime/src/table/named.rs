//! Placeholders with names, such as `{coins}`, which written and caption texts have.
//!
//! They are turned into numbered ones before the text is parsed, so the text engine knows one kind.

#![allow(missing_docs, reason = "public only for the compiler")]

use crate::text::escape::placeholder;

/// Puts `text` in `out` with each `{name}` as the number that `slot_of` gives it, or as it stands if
/// that gives none. Backslashes escape it as they do `{0}`.
///
/// Returns how many values the placeholders that were numbered already need.
pub fn number_placeholders<'t>(
    text: &'t str,
    out: &mut String,
    mut slot_of: impl FnMut(&'t str) -> Option<usize>,
) -> u32 {
    out.clear();
    let (mut rest, mut values) = (text, 0);
    while let Some((before, braced)) = rest.find('{').and_then(|at| rest.split_at_checked(at)) {
        out.push_str(before);
        let backslashes = before.len() - before.trim_end_matches('\\').len();
        let is_escaped = backslashes % 2 == 1;
        rest = match name(braced, is_escaped) {
            Some((name, after)) if is_escaped => {
                out.truncate(out.len() - backslashes.div_ceil(2));
                out.extend(["{", name, "}"]);
                after
            }
            Some((name, after)) => {
                let mut digits = itoa::Buffer::new();
                out.extend(["{", slot_of(name.trim()).map_or(name, |it| digits.format(it)), "}"]);
                after
            }
            None => {
                let numbered = placeholder(braced.as_bytes()).filter(|_| !is_escaped);
                values = values.max(numbered.map_or(0, |(slot, _)| slot + 1));
                out.push('{');
                braced.get(1..).unwrap_or_default()
            }
        };
    }
    out.push_str(rest);
    values
}

/// If `braced` starts with a named placeholder: what is between its braces, and what follows it.
fn name(braced: &str, is_escaped: bool) -> Option<(&str, &str)> {
    let inside = braced.strip_prefix('{')?;
    let (padded, after) = inside.split_at_checked(inside.find(['{', '}', '\\'])?)?;
    let after = after.strip_prefix('}').or(after.strip_prefix("\\}").filter(|_| is_escaped))?;
    let name = padded.trim().trim_start_matches('$');
    let is_letter = |it: char| it.is_ascii_alphanumeric() || it == '_' || !it.is_ascii();
    let is_name = name.starts_with(|it: char| !it.is_ascii_digit()) && name.chars().all(is_letter);
    is_name.then_some((padded, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(text: &str) -> (String, u32) {
        let mut out = String::new();
        let values = number_placeholders(text, &mut out, |name| (name == "oil").then_some(7));
        (out, values)
    }

    #[test]
    fn numbers_the_names_that_it_is_given() {
        assert_eq!(numbered("{oil}, { oil }, {wick}, {1}"), ("{7}, {7}, {wick}, {1}".into(), 2));
    }

    #[test]
    fn leaves_other_braces_alone() {
        for text in ["{}", "{{", "{oil", "{oil and water}", "{1st}", r"\{3\}", r"{oil\}"] {
            assert_eq!(numbered(text), (text.into(), 0));
        }
    }

    #[test]
    fn a_backslash_makes_a_name_literal_unless_it_is_escaped_itself() {
        assert_eq!(numbered(r"\{oil\} \{oil} \\{oil} \\\{oil}").0, r"{oil} {oil} \\{7} \{oil}");
    }
}
