//! What editors, shells, browsers and chat programs put around a pasted line.

use std::ops::Range;

const WRAPPERS: [(&str, &str); 9] = [
    ("`", "`"),
    ("\"", "\""),
    ("'", "'"),
    ("“", "”"),
    ("„", "“"),
    ("‘", "’"),
    ("«", "»"),
    ("**", "**"),
    ("> ", ""),
];

/// More layers than a paste ever has; the bound keeps the work linear.
const MAX_LAYERS: usize = 16;

/// Whether a character is white space or invisible, such as a zero-width space or a stray
/// byte-order mark. Parsers skip these between words, and never inside a number.
#[inline]
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{1a}' | '\u{ad}' | '\u{feff}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}

/// Where the content of a pasted list or sentence lies: inside any blanks, quotes and code
/// fences, and below any title. It is for content that starts with a number.
///
/// ```
/// let text = "Day 9:\n```text\n1,2,3\n```\n";
/// assert_eq!(&text[plaintext::unwrap_paste(text)], "1,2,3");
/// ```
pub fn unwrap_paste(text: &str) -> Range<usize> {
    let mut content = text.trim_matches(is_blank);
    for _ in 0..MAX_LAYERS {
        let inner = inside_fence(content).or_else(|| inside_wrapper(content));
        let Some(inner) = inner.or_else(|| below_title(content)) else { break };
        content = inner.trim_matches(is_blank);
    }
    let start = content.as_ptr().addr() - text.as_ptr().addr();
    start..start + content.len()
}

fn inside_fence(text: &str) -> Option<&str> {
    // A language's name after the opening fence goes as a title does.
    ["```", "~~~"].into_iter().find_map(|fence| text.strip_prefix(fence)?.strip_suffix(fence))
}

fn inside_wrapper(text: &str) -> Option<&str> {
    WRAPPERS.into_iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
}

fn below_title(text: &str) -> Option<&str> {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let (line, rest) = text.split_once(['\n', '\r'])?;
    is_title(line).then_some(rest)
}

/// A title has words, and no number but a day, a part or a year: dropping it drops no data.
fn is_title(line: &str) -> bool {
    // An opening that is never closed marks a cut paste, and a last comma marks a list's item.
    if line.starts_with("```") || line.trim_end_matches(is_blank).ends_with(',') {
        return false;
    }
    let line = line.to_lowercase();
    let mut rest = line.as_str();
    while let Some(start) = rest.find(char::is_numeric) {
        let (before, after) = rest.split_at(start);
        rest = after.trim_start_matches(char::is_numeric);
        let number = &after[..after.len() - rest.len()];
        let label = before.trim_end_matches([' ', '_', '-', '/', '#']);
        let is_numbered = number.len() <= 2 && (label.ends_with("day") || label.ends_with("part"));
        let is_year = number.parse().is_ok_and(|year: u16| (2015..2100).contains(&year));
        if !is_numbered && !is_year {
            return false;
        }
    }
    line.contains(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn content(text: &str) -> &str {
        &text[unwrap_paste(text)]
    }

    #[test]
    fn wrapping_comes_off() {
        for text in [
            "\u{feff} 1,2\u{200b}\n\u{1a}",
            "\"1,2\"",
            "“1,2”",
            "> `1,2`",
            "```1,2```",
            "```intcode\n1,2\n```",
            "--- Day 13: Care Package ---\n\n1,2",
            "# AoC 2019, part 2\nMy input:\n~~~\n'1,2'\n~~~",
            "inputs/2019/day13.txt\n1,2",
        ] {
            assert_eq!(content(text), "1,2");
        }
    }

    #[test]
    fn nothing_that_could_be_data_comes_off() {
        for text in
            ["x1,2\n3", "x,\n1,2", "-\n1,2", "```text\n1,2", "\"1,2", "431 players\n7", "\""]
        {
            assert_eq!(content(text), text);
        }
    }
}
