//! The saved page of a puzzle, which is the site's HTML as it came.

use crate::files;
use crate::site::page::{MAX_BYTES, Page, is_logged_out};
use anyhow::{Context, Result, ensure};
use harness::Inputs;
use plaintext::name_of;
use solution::Puzzle;
use std::fs;

pub(crate) fn load(inputs: &Inputs, puzzle: Puzzle) -> Result<Option<Page>> {
    let path = inputs.beside(puzzle, "html");
    let size = path.metadata().map_or(0, |file| file.len());
    if size == 0 {
        return Ok(None);
    }
    let load = || {
        ensure!(size <= MAX_BYTES, "it is larger than the limit of 1 MiB");
        Page::parse(String::from_utf8_lossy(&fs::read(&path)?).into_owned(), puzzle)
    };
    let page =
        load().with_context(|| format!("move or delete {}, which can't be used", name_of(&path)));
    page.map(Some)
}

pub(crate) fn save(inputs: &Inputs, puzzle: Puzzle, page: &Page) -> Result<()> {
    files::replace(&inputs.beside(puzzle, "html"), &page.html)
}

/// Whether a part is accepted, and the site has not answered a logged-in request for part 2 since.
pub(crate) fn awaits_part_2(inputs: &Inputs, puzzle: Puzzle, saved: &Page) -> bool {
    let changed = |extension| inputs.beside(puzzle, extension).metadata().ok()?.modified().ok();
    let is_older = changed("html") <= changed("answers");
    inputs.answers(puzzle).is_ok_and(|answers| answers != harness::Answers::default())
        && (is_older || is_logged_out(&saved.html))
}
