//! A day's sample files: `sample.txt`, `sample2.txt` and so on, beside its `Cargo.toml`.

use crate::files;
use crate::site::page::{Block, Page};
use anyhow::{Context, Result};
use itertools::Itertools;
use plaintext::name_of;
use solution::Part;
use std::fs;
use std::path::Path;

pub(crate) const FIRST_SAMPLE: &str = "sample.txt";

/// The name of the file for a block.
pub(crate) enum Destination {
    /// It has the block's text already.
    Holds(String),
    /// It is empty, or its text is on the page, so the block may replace it.
    Replaceable(String),
}

/// What is at a sample's path.
#[derive(PartialEq, Eq)]
enum Content {
    /// No file, or only white space.
    Empty,
    /// Without what editors add or change: a byte-order mark, and the form of its line ends.
    Text(String),
    Unreadable,
}

pub(crate) fn destination(block: &Block, page: &Page, folder: &Path) -> Result<Destination> {
    let wanted = Content::of_text(&block.text);
    if block.part == Part::One {
        let first = Content::of_file(&folder.join(FIRST_SAMPLE));
        if first == wanted {
            return Ok(Destination::Holds(FIRST_SAMPLE.to_owned()));
        }
        let is_on_page = page.blocks().iter().any(|block| Content::of_text(&block.text) == first);
        if first == Content::Empty || is_on_page {
            return Ok(Destination::Replaceable(FIRST_SAMPLE.to_owned()));
        }
    }
    for name in sample_names(folder)? {
        if Content::of_file(&folder.join(&name)) == wanted {
            return Ok(Destination::Holds(name));
        }
    }
    let mut number = 2;
    loop {
        let name = format!("sample{number}.txt");
        if Content::of_file(&folder.join(&name)) == Content::Empty {
            return Ok(Destination::Replaceable(name));
        }
        number += 1;
    }
}

/// The sample files that are in a folder.
fn sample_names(folder: &Path) -> Result<Vec<String>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("can't read {}", name_of(folder)))?;
    let names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    Ok(names.filter(|name| is_sample_name(name)).sorted().collect())
}

fn is_sample_name(name: &str) -> bool {
    let number = name.strip_prefix("sample").and_then(|rest| rest.strip_suffix(".txt"));
    number.is_some_and(|number| number.bytes().all(|byte| byte.is_ascii_digit()))
}

impl Content {
    fn of_file(path: &Path) -> Self {
        match fs::read_to_string(path) {
            Ok(text) => Self::of_text(&text),
            Err(_) if files::is_present(path) => Self::Unreadable,
            Err(_) => Self::Empty,
        }
    }

    fn of_text(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        if text.trim().is_empty() { Self::Empty } else { Self::Text(text.replace("\r\n", "\n")) }
    }
}
