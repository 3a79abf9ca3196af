//! The saved page of a puzzle, which is the site's HTML as it came.

use crate::files;
use crate::site::page::{MAX_BYTES, Page};
use anyhow::{Context, Result, ensure};
use harness::Inputs;
use plaintext::name_of;
use solution::Puzzle;
use std::fs;
use std::path::PathBuf;

pub(crate) fn load(inputs: &Inputs, puzzle: Puzzle) -> Result<Option<Page>> {
    let path = path(inputs, puzzle);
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
    files::replace(&path(inputs, puzzle), &page.html)
}

/// Whether part 1 is accepted, and that was stored after the page was.
pub(crate) fn predates_part_2(inputs: &Inputs, puzzle: Puzzle) -> bool {
    let changed = |path: PathBuf| path.metadata().and_then(|file| file.modified()).ok();
    matches!(inputs.answers(puzzle), Ok([Some(_), _]))
        && changed(inputs.answers_path(puzzle)) >= changed(path(inputs, puzzle))
}

fn path(inputs: &Inputs, puzzle: Puzzle) -> PathBuf {
    inputs.input_path(puzzle).with_extension("html")
}
