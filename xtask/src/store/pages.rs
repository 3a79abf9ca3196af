//! The saved page of a puzzle, which is the site's HTML as it came.

use crate::files;
use crate::site::page::{MAX_BYTES, Page, is_logged_out};
use anyhow::{Context, Result, ensure};
use harness::Inputs;
use plaintext::name_of;
use solution::Puzzle;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// `None` if the file is absent or has 0 bytes.
pub(crate) fn load(inputs: &Inputs, puzzle: Puzzle) -> Result<Option<Page>> {
    let path = path(inputs, puzzle);
    let size = path.metadata().map_or(0, |file| file.len());
    if size == 0 {
        return Ok(None);
    }
    let page = read(&path, size, puzzle)
        .with_context(|| format!("move or delete {}, which can't be used", name_of(&path)))?;
    Ok(Some(page))
}

fn read(path: &Path, size: u64, puzzle: Puzzle) -> Result<Page> {
    ensure!(size <= MAX_BYTES, "it is larger than the limit of 1 MiB");
    let bytes = fs::read(path)?;
    Page::parse(String::from_utf8_lossy(&bytes).into_owned(), puzzle)
}

pub(crate) fn save(inputs: &Inputs, puzzle: Puzzle, page: &Page) -> Result<()> {
    files::replace(&path(inputs, puzzle), &page.html)
}

/// Whether the site may now show more: an answer is accepted, and the saved page is older than that
/// or was requested without a valid token.
pub(crate) fn is_outdated(inputs: &Inputs, puzzle: Puzzle, saved: &Page) -> bool {
    let answers = inputs.answers(puzzle).unwrap_or_default();
    if answers.is_empty() {
        return false;
    }
    let is_older = modified(&path(inputs, puzzle)) <= modified(&inputs.answers_path(puzzle));
    is_older || is_logged_out(&saved.html)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

fn path(inputs: &Inputs, puzzle: Puzzle) -> PathBuf {
    inputs.beside(puzzle, "html")
}
