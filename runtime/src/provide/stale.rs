//! The marker that other tools leave in a translation whose base text has changed.

/// Unity and Bevy put it at the start, once for each change.
pub const STALE_MARKER: &str = "(NEEDS UPDATE)";

/// `text` without its markers and the space beside each, if it has any.
pub fn without_stale_marker(mut text: &str) -> Option<String> {
    if !text.contains(STALE_MARKER) {
        return None;
    }
    while let Some(rest) = text.trim_start().strip_prefix(STALE_MARKER) {
        text = rest.strip_prefix(' ').unwrap_or(rest);
    }
    // Yarn Spinner's manual says that it goes at the end, so people put it there.
    while let Some(rest) = text.trim_end().strip_suffix(STALE_MARKER) {
        text = rest.strip_suffix(' ').unwrap_or(rest);
    }
    // Looked for in what is kept, since taking one out can join the halves of another.
    let (mut kept, mut follows_marker) = (String::new(), false);
    for piece in text.split_inclusive(')') {
        kept.push_str(piece.strip_prefix(' ').filter(|_| follows_marker).unwrap_or(piece));
        follows_marker = kept.ends_with(STALE_MARKER);
        if follows_marker {
            kept.truncate(kept.len() - STALE_MARKER.len());
        }
    }
    Some(kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_marker_is_left_wherever_it_stood() {
        let text =
            "(NEEDS UPDATE) a (b) (NEEDS UPDATE) c (NEE(NEEDS UPDATE)DS UPDATE) d (NEEDS UPDATE)";
        assert_eq!(without_stale_marker(text).unwrap(), "a (b) c d");
    }
}
