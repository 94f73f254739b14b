//! Placeholders and escapes in a line's raw text.
//!
//! A backslash is ordinary unless its run of backslashes stands before `[`, `]`, `:` or a
//! placeholder. There each pair is one backslash, and an odd one makes what follows literal.

/// If `text` starts with a placeholder such as `{0}`: its number and its length.
#[inline(always)]
pub fn placeholder(text: &[u8]) -> Option<(u32, usize)> {
    let (slot, digits) = slot(text)?;
    (text.get(1 + digits) == Some(&b'}')).then_some((slot, digits + 2))
}

/// The number after an opening brace, and how many digits it has.
#[inline(always)]
fn slot(text: &[u8]) -> Option<(u32, usize)> {
    let digits = text.strip_prefix(b"{")?.iter().take_while(|byte| byte.is_ascii_digit()).take(9);
    let (slot, count) = digits
        .fold((0, 0), |(slot, count), digit| (slot * 10 + u32::from(digit - b'0'), count + 1));
    (count > 0).then_some((slot, count))
}

/// Whether backslashes before `text` are escapes.
pub fn is_escapable(text: &[u8]) -> bool {
    let closes = |(_, digits): (u32, usize)| {
        text.get(1 + digits..).is_some_and(|it| it.starts_with(b"}") || it.starts_with(b"\\}"))
    };
    matches!(text.first(), Some(b'[' | b']' | b':')) || slot(text).is_some_and(closes)
}

/// Appends what the backslashes at the start of `text` stand for, with anything that they make
/// literal. Returns how many bytes that took.
pub(super) fn unescape(text: &str, out: &mut String) -> usize {
    let rest = text.trim_start_matches('\\');
    let run = text.len() - rest.len();
    if !is_escapable(rest.as_bytes()) {
        out.extend(std::iter::repeat_n('\\', run));
        return run;
    }
    out.extend(std::iter::repeat_n('\\', run / 2));
    if run.is_multiple_of(2) {
        return run;
    }
    let escaped = if rest.starts_with('{') { rest.find('}').map_or(1, |end| end + 1) } else { 1 };
    out.extend(rest.chars().take(escaped).filter(|&character| character != '\\'));
    run + escaped
}
