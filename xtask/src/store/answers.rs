//! The answers that the site has accepted. [`Inputs::answers`] reads them.

use crate::files;
use anyhow::Result;
use harness::Inputs;
use solution::Puzzle;

pub(crate) fn save(inputs: &Inputs, puzzle: Puzzle, answers: &[Option<String>; 2]) -> Result<()> {
    let [first, second] = answers.each_ref().map(|answer| answer.as_deref().unwrap_or_default());
    let lines = format!("{first}\n{second}");
    files::replace(&inputs.beside(puzzle, "answers"), format!("{}\n", lines.trim_end()))
}
