//! A cursor over the content of a pasted or hand-edited file.

use super::blank::is_blank;
use super::comment;
use super::error::SyntaxError;
use super::paste;

/// How strongly the blanks and comments between two words separate them, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Nothing, or only invisible characters and thin spaces, which also occur inside numbers.
    None,
    /// White space within a line.
    Space,
    /// A line break, and any comments on the lines after it.
    Line,
    /// A comment that starts on the line of the first word.
    Comment,
}

/// A place in a text that may have `#` and `//` comments. Copy it to look ahead.
///
/// Nothing is cut out of the text, so an error has the line and column of the user's file.
///
/// ```
/// use plaintext::{Gap, Scanner};
///
/// let mut scanner = Scanner::new("Day 9:\n12 // players\n34")?;
/// assert_eq!(scanner.word(&[]), "12");
/// assert_eq!(scanner.skip_gap(), Gap::Comment);
/// assert_eq!(scanner.error("too many").to_string(), "line 3, column 1: too many");
/// # Ok::<(), plaintext::SyntaxError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scanner<'a> {
    /// The text up to the end of its content.
    text: &'a str,
    rest: &'a str,
}

impl<'a> Scanner<'a> {
    /// Starts at the content, which must begin with a number: inside any quotes and code fences,
    /// below any title, and without the comments before and after it.
    ///
    /// # Errors
    /// If the text has nothing but comments.
    pub fn new(text: &'a str) -> Result<Self, SyntaxError> {
        let content = paste::content(text);
        let start = text.trim_start_matches(is_blank);
        if content.is_empty() && comment::starts(start) {
            let message = "there is nothing but comments; remove the `#` or `//` from the input";
            return Err(SyntaxError::new(text, text.len() - start.len(), message));
        }
        Ok(Self { text: &text[..content.end], rest: &text[content] })
    }

    /// All the text before this place, with any title and comments.
    pub fn before(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    /// The content from this place on.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Moves past this many bytes, and returns them.
    ///
    /// # Panics
    /// If that is beyond the end, or inside a character.
    pub fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.rest = rest;
        passed
    }

    /// Moves past `expected`, in either ASCII case, if it comes next.
    pub fn accept(&mut self, expected: &str) -> bool {
        let next = self.rest.get(..expected.len());
        let is_next = next.is_some_and(|next| next.eq_ignore_ascii_case(expected));
        if is_next {
            self.advance(expected.len());
        }
        is_next
    }

    /// Moves to the next blank, comment or one of the `separators`, and returns what it passed.
    pub fn word(&mut self, separators: &[char]) -> &'a str {
        let end = self.rest.char_indices().find(|&(at, it)| {
            is_blank(it) || separators.contains(&it) || comment::starts(&self.rest[at..])
        });
        self.advance(end.map_or(self.rest.len(), |(at, _)| at))
    }

    /// Moves past any blanks and comments.
    pub fn skip_gap(&mut self) -> Gap {
        let mut gap = Gap::None;
        loop {
            if comment::starts(self.rest) {
                self.skip_line();
                gap = if gap == Gap::Line { gap } else { Gap::Comment };
            }
            let Some(blank) = self.rest.chars().next().filter(|&it| is_blank(it)) else {
                return gap;
            };
            self.advance(blank.len_utf8());
            gap = gap.max(match blank {
                '\n' | '\r' => Gap::Line,
                '\u{2009}' | '\u{202f}' => Gap::None,
                _ if blank.is_whitespace() => Gap::Space,
                _ => Gap::None,
            });
        }
    }

    /// Moves to the end of the line.
    pub fn skip_line(&mut self) {
        self.rest = comment::skip_line(self.rest);
    }

    /// An error at this place.
    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.text, self.before().len(), message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn comments_may_stand_around_any_wrapping() {
        for text in [
            "# want 7915\n1,2",
            "1,2// mine\r# 3,4\r",
            "#3,4\nInput: # 5 of 6\n```\n// 7\n\"1,2\" # 8\n```\n# 9",
            "--- # Day #9 ---\n1,2",
            "https://example.com/2019/day/13\n1,2",
        ] {
            assert_eq!(Scanner::new(text).unwrap().rest(), "1,2");
        }
    }

    #[test]
    fn a_text_of_comments_is_refused() {
        let error = Scanner::new("\n # 1,2\n// 3").unwrap_err().to_string();
        assert!(error.starts_with("line 2, column 2: there is nothing but comments"), "{error}");
    }

    #[test]
    fn a_gap_is_as_strong_as_its_strongest_part() {
        for (between, gap) in [
            ("\u{200b}\u{202f}", Gap::None),
            ("\t\u{200b}", Gap::Space),
            (" \n ", Gap::Line),
            ("\n# 3\n", Gap::Line),
            ("# 3\n\n// 4\n ", Gap::Comment),
        ] {
            let text = format!("1{between}2");
            let mut scanner = Scanner::new(&text).unwrap();
            assert_eq!(scanner.word(&[]), "1");
            assert_eq!(scanner.skip_gap(), gap);
            assert_eq!(scanner.rest(), "2");
        }
    }
}
