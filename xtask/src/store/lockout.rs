//! The wait that the site imposes between answers to a puzzle. Its file holds the time at which the
//! wait ends, in milliseconds since 1970.

use crate::files;
use crate::site::clock::{self, in_words};
use anyhow::{Context, Result, ensure};
use harness::Inputs;
use plaintext::name_of;
use solution::Puzzle;
use std::time::Duration;

/// Fails if the wait is not over.
pub(crate) fn check(inputs: &Inputs, puzzle: Puzzle) -> Result<()> {
    let (path, now) = (inputs.beside(puzzle, "lockout"), clock::now());
    let (name, text) = (name_of(&path), plaintext::read_if_present(&path)?.unwrap_or_default());
    if text.trim().is_empty() {
        return Ok(());
    }
    let end = text.trim().parse().ok().map(Duration::from_millis);
    let end = end.with_context(|| format!("{name}: it doesn't hold a time; delete it"))?;
    ensure!(
        now >= end,
        "nothing is sent, since the last answer is too recent; wait {}, then submit again ({name} \
         holds the time); if you saw no verdict, first run `cargo xtask fetch {puzzle} --answers`",
        in_words(end - now)
    );
    Ok(())
}

pub(crate) fn save(inputs: &Inputs, puzzle: Puzzle, wait: Duration) -> Result<()> {
    let end = (clock::now() + wait).as_millis();
    files::replace(&inputs.beside(puzzle, "lockout"), format!("{end}\n"))
}

/// If this fails, the wait just runs out.
pub(crate) fn clear(inputs: &Inputs, puzzle: Puzzle) {
    let _ = std::fs::remove_file(inputs.beside(puzzle, "lockout"));
}
