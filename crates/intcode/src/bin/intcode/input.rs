//! A running program's input, taken from stdin as it arrives.

use anyhow::{Context, Result, ensure};
use intcode::Machine;
use std::io::{BufRead, BufReader, Stdin};

const BUFFER_BYTES: usize = 1 << 16;
/// Longer than any 64-bit number, so that endless input is refused early.
const MAX_WORD: usize = 64;

pub(crate) struct Input {
    stdin: BufReader<Stdin>,
    is_ascii: bool,
    /// The word so far, which may continue in the next read.
    word: Vec<u8>,
    /// A word that is not a number. It is an error only once the program asks for it.
    bad_word: Option<anyhow::Error>,
    /// A terminal can be read again after its end, which would make the user end it twice.
    has_ended: bool,
}

impl Input {
    pub(crate) fn new(is_ascii: bool) -> Self {
        let stdin = BufReader::with_capacity(BUFFER_BYTES, std::io::stdin());
        Self { stdin, is_ascii, word: Vec::new(), bad_word: None, has_ended: false }
    }

    /// Waits for a value, and queues it with all that arrived with it. Queues nothing at the end of
    /// stdin.
    pub(crate) fn feed(&mut self, machine: &mut Machine) -> Result<()> {
        let mut bytes_read = 0;
        while !machine.has_input() {
            if let Some(error) = self.bad_word.take() {
                return Err(error);
            } else if self.has_ended {
                break;
            }
            ensure!(
                bytes_read < plaintext::MAX_BYTES,
                "stdin has 16 MiB of input with no number in it"
            );
            let bytes = self.stdin.fill_buf().context("can't read input from stdin")?;
            self.has_ended = bytes.is_empty();
            if self.is_ascii {
                bytes.iter().for_each(|&byte| machine.push_input(byte.into()));
            } else {
                // The end of stdin ends a word, as a line break does.
                let text = if self.has_ended { b"\n" } else { bytes };
                self.bad_word = queue_numbers(text, &mut self.word, machine).err();
            }
            let length = bytes.len();
            self.stdin.consume(length);
            bytes_read += length as u64;
        }
        Ok(())
    }
}

/// Queues the numbers that end in `text`, up to the first word that is not one.
fn queue_numbers(text: &[u8], word: &mut Vec<u8>, machine: &mut Machine) -> Result<()> {
    for &byte in text {
        if word.len() == MAX_WORD {
            word.extend(b"...");
        } else if byte != b',' && !byte.is_ascii_whitespace() {
            word.push(byte);
            continue;
        }
        if !word.is_empty() {
            machine
                .push_input(number(&String::from_utf8_lossy(word)).context("bad input on stdin")?);
            word.clear();
        }
    }
    Ok(())
}

/// Reads one value of input, from stdin, an option or a debugger's command.
pub(crate) fn number(word: &str) -> Result<i64> {
    word.trim_matches(plaintext::is_blank).parse().ok().with_context(|| {
        format!("{} is not a 64-bit integer; for text, use --ascii", plaintext::excerpt(word))
    })
}
