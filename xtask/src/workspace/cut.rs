//! Taking a piece out of a source file.

use std::ops::Range;

/// Removes these bytes and the spaces after them, and their line too if nothing else is on it.
pub(super) fn cut(text: &str, bytes: Range<usize>) -> String {
    let before = &text[..bytes.start];
    let after = text[bytes.end..].trim_start_matches([' ', '\t']);
    let Some(next_line) = after.strip_prefix("\r\n").or_else(|| after.strip_prefix('\n')) else {
        return format!("{before}{after}");
    };
    let before = before.trim_end_matches([' ', '\t']);
    let is_line_empty = before.is_empty() || before.ends_with('\n');
    format!("{before}{}", if is_line_empty { next_line } else { after })
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn no_empty_line_or_trailing_space_is_left() {
        for (text, expected) in [
            ("a\n  X \nb", "a\nb"),
            ("X\r\nb", "b"),
            ("a X\r\nb", "a\r\nb"),
            ("  X // why\n", "  // why\n"),
        ] {
            let start = text.find('X').unwrap();
            assert_eq!(cut(text, start..start + 1), expected);
        }
    }
}
