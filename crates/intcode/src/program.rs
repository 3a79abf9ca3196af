//! A program's words, and the parser of their text.

use itertools::Itertools;
use plaintext::{Gap, Scanner, SyntaxError, excerpt, is_blank};
use std::fmt;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

/// A line that is typed by hand has fewer words than this, and a puzzle's input has more.
const MAX_WORDS_BEFORE_COMMENT: usize = 100;

/// The words that a machine starts with.
///
/// It parses from integers separated by commas or, if there are none, by white space or semicolons.
/// A trailing separator, `[ ]` around the whole and the wrapping of a paste are accepted. `#` and
/// `//` start a comment. So does `;` in a program with commas, unless only numbers follow it on its
/// line. A comment stands in for a comma only if it follows the word on the same line, and at most
/// 100 words come between it and the start or the comment before.
///
/// It prints on one line, with commas and no spaces.
///
/// ```
/// let program: intcode::Program = "104,7 ; show it\n99".parse()?;
/// assert_eq!(program, "104 7 99".parse()?);
/// assert_eq!(program.to_string(), "104,7,99");
/// # Ok::<(), intcode::SyntaxError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Program(Vec<i64>);

impl Program {
    /// The words, from address 0.
    pub fn words(&self) -> &[i64] {
        &self.0
    }
}

impl From<Vec<i64>> for Program {
    fn from(words: Vec<i64>) -> Self {
        Self(words)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.iter().format(","))
    }
}

impl FromStr for Program {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        let scanner = Scanner::new(text)?;
        let (style, words) = (Style::of(scanner), Vec::with_capacity(text.len() / 2 + 1));
        Parser { scanner, style, words, last_comment: 0 }.program().map(Self)
    }
}

/// What separates a program's words.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Commas. White space alone is then no separator, since it may have broken a number in two.
    Commas,
    /// White space or semicolons.
    Spaces,
}

impl Style {
    /// A comma counts unless it is in a comment, or follows a `;` that may start one.
    fn of(mut scanner: Scanner) -> Self {
        while !scanner.rest().is_empty() {
            scanner.word(&[',', ';']);
            if scanner.accept(",") {
                return Self::Commas;
            } else if scanner.accept(";") {
                scanner.skip_line();
            }
            scanner.skip_gap();
        }
        Self::Spaces
    }
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    style: Style,
    words: Vec<i64>,
    /// The number of words before the last comment.
    last_comment: usize,
}

impl Parser<'_> {
    fn program(mut self) -> Result<Vec<i64>, SyntaxError> {
        self.skip_gap()?;
        let start = self.scanner;
        let is_bracketed = self.scanner.accept("[");
        self.push_words()?;
        if is_bracketed && !self.scanner.accept("]") {
            return Err(start.error("this `[` is never closed; the copy may be incomplete"));
        }
        if self.style == Style::Spaces && is_numbered_listing(&self.words, start.rest()) {
            return Err(start.error("this is a numbered listing; remove its first column"));
        }
        self.skip_gap()?;
        match self.scanner.rest() {
            "" => Ok(self.words),
            rest => Err(self.scanner.error(format!("expected the end, found {}", excerpt(rest)))),
        }
    }

    /// One or more words, up to a `]` or the end.
    fn push_words(&mut self) -> Result<(), SyntaxError> {
        loop {
            if self.style == Style::Commas {
                let length = push_plain_words(self.scanner.rest().as_bytes(), &mut self.words);
                self.scanner.advance(length);
            }
            self.skip_gap()?;
            if !self.words.is_empty() && self.is_at_end() {
                return Ok(());
            }
            let word = self.word()?;
            self.words.push(word);
            self.separator()?;
        }
    }

    fn word(&mut self) -> Result<i64, SyntaxError> {
        let start = self.scanner;
        let word = self.scanner.word(&[',', ';', ']']);
        // Word processors turn a hyphen into a minus sign or a dash.
        let value = word.parse().or_else(|_| word.replace(['−', '–'], "-").parse());
        value.map_err(|cause: ParseIntError| {
            let found = excerpt(word);
            start.error(match cause.kind() {
                IntErrorKind::Empty => "expected an integer, found nothing".to_owned(),
                IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
                    format!("{found} does not fit in a 64-bit word")
                }
                _ if word.starts_with(['[', '"', '\'', '`']) => {
                    format!("expected an integer, found {found}; the copy may be incomplete")
                }
                _ if start.before().trim_end_matches([' ', '\t']).ends_with(';') => format!(
                    "expected an integer, found {found}; in a program with no commas, \
                     `;` separates words, so start a comment with `#`"
                ),
                _ => format!("expected an integer, found {found}"),
            })
        })
    }

    fn separator(&mut self) -> Result<(), SyntaxError> {
        let is_short = self.words.len() - self.last_comment <= MAX_WORDS_BEFORE_COMMENT;
        let gap = self.skip_gap()?;
        let (mark, is_apart, name) = match self.style {
            Style::Commas => (",", gap == Gap::Comment && is_short, "a comma"),
            Style::Spaces => (";", gap >= Gap::Space, "a space or a semicolon"),
        };
        if self.scanner.accept(mark) || is_apart || self.is_at_end() {
            return Ok(());
        }
        let mut ahead = self.scanner;
        let found = match ahead.word(&[',', ';']) {
            "" => self.scanner.rest(),
            word => word,
        };
        let hint = match self.style {
            _ if found.starts_with(',') => "use one kind of separator throughout",
            _ if !found.contains(char::is_numeric) => "if this is a comment, start it with `#`",
            _ if gap == Gap::Comment => "after over 100 words, this may be a second program",
            Style::Commas => "a number may be broken in two, or this may be a second program",
            Style::Spaces => "a number may be broken in two",
        };
        Err(self.scanner.error(format!("expected {name} before {}; {hint}", excerpt(found))))
    }

    /// Skips blanks and comments, including those that start with `;`.
    fn skip_gap(&mut self) -> Result<Gap, SyntaxError> {
        let (start, mut gap) = (self.scanner.before().len(), self.scanner.skip_gap());
        while self.style == Style::Commas && self.scanner.rest().starts_with(';') {
            if only_numbers_follow(self.scanner) {
                return Err(self.scanner.error(
                    "only numbers follow this `;`, so it is ambiguous; \
                     write `,` if they are part of the program, or `#` if they are a comment",
                ));
            }
            self.scanner.skip_line();
            self.scanner.skip_gap();
            gap = if gap == Gap::Line { gap } else { Gap::Comment };
        }
        if !self.scanner.before()[start..].chars().all(is_blank) {
            self.last_comment = self.words.len();
        }
        Ok(gap)
    }

    fn is_at_end(&self) -> bool {
        matches!(self.scanner.rest().chars().next(), None | Some(']'))
    }
}

/// Whether the text has three or more rows of two words, and the first of each counts the rows.
fn is_numbered_listing(words: &[i64], text: &str) -> bool {
    let is_row = |line: &&str| line.trim_start_matches(is_blank).starts_with(char::is_numeric);
    matches!(words, [0 | 1, _, _, _, _, _, ..])
        && words.iter().step_by(2).zip(words[0]..).all(|(&number, count)| number == count)
        && 2 * text.lines().filter(is_row).count() == words.len()
}

/// Whether the line goes on with numbers alone, as far as any further comment.
fn only_numbers_follow(mut scanner: Scanner) -> bool {
    let is_punctuation = |it| "+-−–.[]\"'`".contains(it);
    let mut has_number = false;
    loop {
        let word = scanner.word(&[',', ';']);
        let digits = word.trim_matches(is_punctuation);
        if !digits.bytes().all(|it| it.is_ascii_digit()) || matches!(word, "+" | "-") {
            return false;
        }
        has_number |= !digits.is_empty();
        match scanner.rest().chars().next() {
            Some(';') if has_number => return true,
            Some('\n' | '\r') => return has_number,
            Some(it) if it == ',' || it == ';' || is_blank(it) => scanner.advance(it.len_utf8()),
            _ => return has_number,
        };
    }
}

/// The fast path for the usual form. It returns the number of bytes that it has read.
#[inline(never)]
fn push_plain_words(bytes: &[u8], words: &mut Vec<i64>) -> usize {
    let mut rest = bytes;
    while let Some((word, after)) = plain_word(rest) {
        words.push(word);
        rest = after;
    }
    bytes.len() - rest.len()
}

/// A word of up to 18 digits, which can't overflow, and what follows its comma.
#[inline]
fn plain_word(bytes: &[u8]) -> Option<(i64, &[u8])> {
    if let [b'-', rest @ ..] = bytes {
        return plain_digits(rest).map(|(value, after)| (-value, after));
    }
    plain_digits(bytes)
}

#[inline(always)]
fn plain_digits(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let mut value = 0_i64;
    for count in 0..=18 {
        match *bytes.get(count)? {
            digit @ b'0'..=b'9' if count < 18 => {
                value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            }
            b',' if count > 0 => return Some((value, &bytes[count + 1..])),
            _ => break,
        }
    }
    None
}
