//! What editors, shells, browsers and chat programs put around a pasted line.

use super::blank::is_blank;
use super::comment;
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

/// No real paste has this many layers of wrapping. The bound keeps the work linear.
const MAX_LAYERS: usize = 16;

/// Where the content of a pasted list or sentence lies: inside any blanks, quotes and code fences,
/// and below any title. Comments may stand around any of these layers.
pub(super) fn content(text: &str) -> Range<usize> {
    let mut content = comment::trim(text);
    for _ in 0..MAX_LAYERS {
        let inner = inside_fence(content).or_else(|| inside_wrapper(content));
        let Some(inner) = inner.or_else(|| below_title(content)) else { break };
        content = comment::trim(inner);
    }
    let start = content.as_ptr().addr() - text.as_ptr().addr();
    start..start + content.len()
}

fn inside_fence(text: &str) -> Option<&str> {
    // A language's name after the opening fence is removed next, as if it were a title.
    ["```", "~~~"].into_iter().find_map(|fence| text.strip_prefix(fence)?.strip_suffix(fence))
}

fn inside_wrapper(text: &str) -> Option<&str> {
    WRAPPERS.into_iter().find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
}

fn below_title(text: &str) -> Option<&str> {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return None;
    }
    let (line, rest) = text.split_once(comment::LINE_ENDS)?;
    let uncommented = comment::before(line);
    // A comment's letters must not turn the bracket that opens a list into a title.
    let opens_list = uncommented.trim_end_matches(is_blank) == "["
        && comment::trim(rest).starts_with(|first: char| first.is_ascii_digit())
        && rest.ends_with(']');
    (!opens_list && (is_title(line) || is_title(uncommented))).then_some(rest)
}

/// A title has letters, and no number but a day, a part or a year, so skipping it loses no data.
fn is_title(line: &str) -> bool {
    // An unclosed fence means that the paste was cut short. A line that ends in a comma is data.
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
    use pretty_assertions::assert_eq;

    fn content(text: &str) -> &str {
        &text[super::content(text)]
    }

    #[test]
    fn wrapping_is_removed() {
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
    fn nothing_that_could_be_data_is_removed() {
        for text in
            ["x1,2\n3", "x,\n1,2", "-\n1,2", "```text\n1,2", "\"1,2", "431 players\n7", "\""]
        {
            assert_eq!(content(text), text);
        }
    }
}
