//! Comments, which start with `#` or `//` and run to the end of the line.

use super::blank::is_blank;

pub(super) const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub(super) fn starts(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// The part of a line that comes before its comment, if it has one.
pub(super) fn before(line: &str) -> &str {
    let end = line.char_indices().map(|(at, _)| at).find(|&at| starts(&line[at..]));
    &line[..end.unwrap_or(line.len())]
}

/// The rest of a text, starting at its first line break.
pub(super) fn skip_line(text: &str) -> &str {
    text.trim_start_matches(|it| !LINE_ENDS.contains(&it))
}

/// A text without the blanks and comments at both of its ends.
pub(super) fn trim(text: &str) -> &str {
    let mut text = text.trim_matches(is_blank);
    // Most files have no comment, and these two searches are much faster than the loops below.
    if !text.contains('#') && !text.contains("//") {
        return text;
    }
    while starts(text) {
        text = skip_line(text).trim_start_matches(is_blank);
    }
    loop {
        let last_line = text.rfind(LINE_ENDS).map_or(0, |end| end + 1);
        let end = last_line + before(&text[last_line..]).len();
        if end == text.len() {
            return text;
        }
        text = text[..end].trim_end_matches(is_blank);
    }
}
