//! The answers that the site has accepted. [`Inputs::answers`] reads them.

use crate::files;
use anyhow::Result;
use harness::{Answers, Inputs};
use solution::Puzzle;

pub(crate) fn save(inputs: &Inputs, puzzle: Puzzle, answers: &Answers) -> Result<()> {
    files::replace(&inputs.answers_path(puzzle), answers.to_string())
}
