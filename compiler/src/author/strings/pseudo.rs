//! Makes a text look translated.

const PLAIN: &str = "aceinouyszACEINOUYSZ";
const ACCENTED: [char; 20] = [
    'á', 'ç', 'é', 'ï', 'ñ', 'ö', 'ü', 'ý', 'š', 'ž', 'Å', 'Ç', 'É', 'Î', 'Ñ', 'Ø', 'Û', 'Ý', 'Š',
    'Ž',
];

/// Accents the letters, adds about two fifths to the length, and marks both ends, so that a line
/// that is cut off shows it. Games look speakers up by name, so that stays.
pub(super) fn pseudo(mut text: &str, mut is_in_speaker: bool) -> String {
    let mut out = String::with_capacity(text.len() * 2);
    // A speaker that is given as markup has to come first.
    if text.starts_with("[character") {
        let end =
            text.find("[/character]").map_or(piece_length(text), |at| at + "[/character]".len());
        out.push_str(&text[..end]);
        text = &text[end..];
    }
    let (mut letters, mut is_open) = (0, false);
    while let Some(first) = text.chars().next() {
        let (piece, rest) = text.split_at(piece_length(text));
        if !is_open && !is_in_speaker && !first.is_whitespace() {
            out.push('«');
            is_open = true;
        }
        match PLAIN.find(first) {
            Some(at) if is_open => out.push(ACCENTED[at]),
            _ => out.push_str(piece),
        }
        letters += usize::from(is_open && first != '[');
        is_in_speaker &= first != ':';
        text = rest;
    }
    if is_open {
        // In short words, so that the line wraps as a real one would.
        out.extend(" ëxträ".chars().cycle().take(letters * 2 / 5 + 2));
        out.push('»');
    }
    out
}

/// The length of the tag, placeholder, escape or character that `text` starts with.
fn piece_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate();
    let mut is_quoted = false;
    match bytes.next() {
        Some((_, b'\\')) if text[1..].starts_with(['\\', '[', ']', ':', '{']) => 2,
        Some((_, b'{')) => {
            let name = text[1..].trim_start_matches(|it: char| it.is_alphanumeric() || it == '_');
            name.strip_prefix('}').map_or(1, |after| text.len() - after.len())
        }
        Some((_, b'[')) => loop {
            match bytes.next() {
                None => break text.len(),
                Some((at, b']')) if !is_quoted => break at + 1,
                Some((_, b'"')) => is_quoted = !is_quoted,
                Some((_, b'\\')) => _ = bytes.next(),
                Some(_) => {}
            }
        },
        _ => text.ceil_char_boundary(1),
    }
}
