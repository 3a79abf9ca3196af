//! Program text.

use itertools::Itertools;
use plaintext::{SyntaxError, excerpt, is_blank, unwrap_paste};
use std::fmt;
use std::str::FromStr;

/// The words that a machine starts with.
///
/// It parses from integers apart by commas. White space, a trailing comma, `[ ]` around the whole
/// and the wrapping of a paste are allowed. It prints on one line, with commas and no spaces.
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
        let mut span = unwrap_paste(text);
        let content = &text[span.clone()];
        if content.starts_with('[') && content.ends_with(']') {
            span = span.start + 1..span.end - 1;
        }
        let text = &text[..span.end];
        let mut words = Vec::with_capacity(span.len() / 2 + 1);
        let mut start = span.start;
        loop {
            if let Some((word, length)) = plain_word(&text.as_bytes()[start..]) {
                words.push(word);
                start += length;
                continue;
            }
            let rest = &text[start..];
            if !words.is_empty() && rest.chars().all(is_blank) {
                return Ok(Self(words));
            }
            let end = rest.find(',').map_or(text.len(), |comma| start + comma);
            words.push(any_word(&text[..end], start)?);
            start = text.len().min(end + 1);
        }
    }
}

/// The usual case, quickly: up to 18 digits and their comma. Returns the bytes taken too.
#[inline]
fn plain_word(bytes: &[u8]) -> Option<(i64, usize)> {
    let sign = usize::from(*bytes.first()? == b'-');
    let mut value = 0;
    for (count, &byte) in bytes[sign..].iter().enumerate() {
        match byte {
            b'0'..=b'9' if count < 18 => value = value * 10 + i64::from(byte - b'0'),
            b',' if count > 0 => {
                return Some((if sign == 1 { -value } else { value }, sign + count + 1));
            }
            _ => break,
        }
    }
    None
}

/// The word that fills `text` from `start` on.
#[cold]
fn any_word(text: &str, start: usize) -> Result<i64, SyntaxError> {
    let error = |rest: &str, message| SyntaxError::new(text, text.len() - rest.len(), message);
    let field = text[start..].trim_start_matches(is_blank);
    let (word, rest) = field.split_at(field.find(is_blank).unwrap_or(field.len()));
    // Word processors turn a hyphen into a minus sign or a dash.
    let value =
        word.replace(['−', '–'], "-").parse().map_err(|cause: std::num::ParseIntError| {
            use std::num::IntErrorKind::{Empty, NegOverflow, PosOverflow};
            let found = excerpt(word);
            let message = match cause.kind() {
                Empty => "expected an integer, found nothing".to_owned(),
                PosOverflow | NegOverflow => format!("{found} does not fit in a 64-bit word"),
                _ if word.starts_with(['[', '"', '\'', '`']) => {
                    format!("expected an integer, found {found}; the copy may be incomplete")
                }
                _ => format!("expected an integer, found {found}"),
            };
            error(field, message)
        })?;
    match rest.trim_start_matches(is_blank) {
        "" => Ok(value),
        rest => {
            let found = excerpt(rest);
            let hint = "a number may be broken in two, or the program pasted twice";
            Err(error(rest, format!("expected a comma before {found}; {hint}")))
        }
    }
}
