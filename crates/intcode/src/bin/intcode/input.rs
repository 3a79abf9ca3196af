//! A running program's input, taken from stdin one value at a time.

use anyhow::{Context, Result, ensure};
use std::io::{BufReader, Read, Stdin};

/// Longer than any 64-bit number, so that endless input is refused early.
const MAX_WORD: usize = 64;

pub(crate) struct Input {
    stdin: BufReader<Stdin>,
    is_ascii: bool,
}

impl Input {
    pub(crate) fn new(is_ascii: bool) -> Self {
        Self { stdin: BufReader::new(std::io::stdin()), is_ascii }
    }

    /// `None` at the end of stdin.
    pub(crate) fn next(&mut self) -> Result<Option<i64>> {
        let mut word = Vec::new();
        for (count, byte) in (0..).zip(self.stdin.by_ref().bytes()) {
            let byte = byte.context("can't read input from stdin")?;
            ensure!(count < plaintext::MAX_BYTES, "stdin has 16 MiB of input with no number in it");
            if self.is_ascii {
                return Ok(Some(byte.into()));
            } else if word.len() == MAX_WORD {
                word.extend(b"...");
                break;
            } else if byte != b',' && !byte.is_ascii_whitespace() {
                word.push(byte);
            } else if !word.is_empty() {
                break;
            }
        }
        let word = String::from_utf8_lossy(&word);
        let refusal = || {
            let found = plaintext::excerpt(&word);
            format!("the input {found} on stdin is not a 64-bit integer; for text, add --ascii")
        };
        let number = || word.trim_matches(plaintext::is_blank).parse().ok().with_context(refusal);
        (!word.is_empty()).then(number).transpose()
    }
}
