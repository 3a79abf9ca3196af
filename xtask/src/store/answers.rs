//! The answers that the site has accepted. [`Inputs::answers`] reads them.

use crate::files;
use anyhow::Result;
use harness::{Answers, Inputs};
use solution::{Part, Puzzle};

pub(crate) fn save(inputs: &Inputs, puzzle: Puzzle, answers: &Answers) -> Result<()> {
    files::replace(&inputs.answers_path(puzzle), answers.to_string())
}

/// Saves one part's answer, and keeps the other's.
pub(crate) fn add(inputs: &Inputs, puzzle: Puzzle, part: Part, answer: &str) -> Result<()> {
    let mut answers = inputs.answers(puzzle)?;
    answers.set(part, answer);
    save(inputs, puzzle, &answers)
}
