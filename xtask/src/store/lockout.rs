//! The time after a wrong answer during which the site takes no other for that puzzle. Messages call
//! it a wait. Its file holds the time at which it ends, in milliseconds since 1970.

use crate::files::{self, read_text_or_empty};
use crate::site::clock;
use anyhow::{Result, bail};
use harness::Inputs;
use plaintext::name_of;
use solution::Puzzle;
use std::path::PathBuf;
use std::time::Duration;

pub(crate) fn path(inputs: &Inputs, puzzle: Puzzle) -> PathBuf {
    inputs.beside(puzzle, "lockout")
}

/// When the lockout ends. `None` if there is none, or if it is over.
pub(crate) fn end(inputs: &Inputs, puzzle: Puzzle) -> Result<Option<Duration>> {
    let path = path(inputs, puzzle);
    let text = read_text_or_empty(&path)?;
    if text.trim().is_empty() {
        return Ok(None);
    }
    let Ok(millis) = text.trim().parse() else {
        bail!("{}: it doesn't hold a time; delete it", name_of(&path));
    };
    let end = Duration::from_millis(millis);
    if clock::now() < end { Ok(Some(end)) } else { Ok(None) }
}

/// Starts a lockout of this length.
pub(crate) fn start(inputs: &Inputs, puzzle: Puzzle, length: Duration) -> Result<()> {
    let end = clock::now() + length;
    files::replace(&path(inputs, puzzle), format!("{}\n", end.as_millis()))
}

pub(crate) fn clear(inputs: &Inputs, puzzle: Puzzle) {
    // If this fails, the lockout just runs out.
    let _ = files::remove(&path(inputs, puzzle));
}
