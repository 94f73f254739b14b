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
    Some(text.replace(&format!("{STALE_MARKER} "), "").replace(STALE_MARKER, ""))
}
