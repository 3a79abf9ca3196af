//! An answer that is about to be sent.

use anyhow::{Error, anyhow};
use harness::Inputs;
use plaintext::excerpt;
use solution::{Part, Puzzle};

/// An answer to one part of a puzzle.
pub(super) struct Submission<'a> {
    pub(super) inputs: &'a Inputs,
    pub(super) puzzle: Puzzle,
    pub(super) part: Part,
    pub(super) answer: String,
    pub(super) origin: Origin,
    pub(super) during_lockout: DuringLockout,
}

/// A typed answer is sent despite the doubts that hold back a computed one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Typed,
    Computed,
}

/// What to do if the last answer is too recent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DuringLockout {
    Refuse,
    CountDown,
}

/// Whether an answer would come back unchanged from a line of a stored file.
pub(super) fn is_sendable(answer: &str) -> bool {
    let has_blank_edge = answer.trim_matches(plaintext::is_blank) != answer;
    !answer.is_empty() && !has_blank_edge && !answer.contains(char::is_control)
}

/// The error for a computed answer that is sent only if the user types it.
pub(super) fn held_back(puzzle: Puzzle, part: Part, answer: &str, doubt: &str) -> Error {
    // Quoting fails only for a NUL, which no sendable answer has.
    let argument = shlex::try_quote(answer).unwrap_or_default();
    anyhow!(
        "your input gives {}, which is not sent, since {doubt}; to send it anyway:\n  {} {argument}",
        excerpt(answer),
        command(puzzle, part)
    )
}

/// What the user types before an answer, to send it.
pub(super) fn command(puzzle: Puzzle, part: Part) -> String {
    format!("cargo xtask submit {puzzle} {part}")
}
