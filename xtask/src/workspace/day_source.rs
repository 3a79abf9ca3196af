//! What the tasks need to know of a day's Rust source, and the one edit that they make there.
//!
//! The user may be halfway through an edit. Source that can't be read then counts as saying nothing.

use crate::files;
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::tokens::Tokens;
use anyhow::{Result, bail, ensure};
use plaintext::name_of;
use solution::Puzzle;
use std::array;
use std::path::{Path, PathBuf};

/// The tokens of the title that the templates give.
const UNTITLED: &str = "const TITLE : & str = \"Untitled\"";

pub(crate) struct DaySource {
    path: PathBuf,
    text: String,
    tokens: Tokens,
}

impl DaySource {
    pub(crate) fn read(path: &Path) -> Self {
        let text = files::read_source(path).unwrap_or_default();
        let tokens = Tokens::parse(&text).unwrap_or_default();
        Self { path: path.to_owned(), text, tokens }
    }

    pub(crate) fn is_untitled(&self) -> bool {
        self.tokens.contains(UNTITLED)
    }

    /// Replaces the title, if that is still the templates'.
    pub(crate) fn save_title(mut self, title: &str) -> Result<()> {
        let Some(untitled) = self.tokens.find_all(UNTITLED).pop() else { return Ok(()) };
        let literal = self.tokens.bytes(untitled.end - 1..untitled.end);
        // `Debug` writes any text as a valid string literal.
        self.text.replace_range(literal, &format!("{title:?}"));
        files::replace(&self.path, self.text)
    }

    pub(crate) fn has_more_samples(&self) -> bool {
        self.tokens.contains("const MORE_SAMPLES")
    }

    /// Whether it has an `include_str!` of a file with this name.
    pub(crate) fn includes(&self, file_name: &str) -> bool {
        self.tokens.find_all("include_str ! (").into_iter().any(|call| {
            let path = self.tokens.text(call.end).trim_matches('"');
            Path::new(path).ends_with(file_name)
        })
    }

    /// Each puzzle that it gives as `PUZZLE`, with plain numbers.
    fn puzzles(&self) -> Vec<Puzzle> {
        let starts = self.tokens.find_all("const PUZZLE : Puzzle = Puzzle { year :");
        starts.into_iter().filter_map(|start| self.puzzle_at(start.end)).collect()
    }

    /// From the tokens `2018 , day : 9 }`.
    fn puzzle_at(&self, index: usize) -> Option<Puzzle> {
        let [year, ",", "day", ":", day, "}"] =
            array::from_fn(|offset| self.tokens.text(index + offset))
        else {
            return None;
        };
        Some(Puzzle { year: year.parse().ok()?, day: day.parse().ok()? })
    }
}

/// The type that the day's own program runs, such as `day05::Day`.
pub(super) fn solution_type(day: &DayManifest) -> Result<String> {
    let library = &day.library_name;
    for path in &day.binary_sources {
        let tokens = DaySource::read(path).tokens;
        for call in tokens.calls_of("day_main") {
            let solution_type = tokens.joined(call.type_argument);
            if solution_type.starts_with(&format!("{library}::")) {
                return Ok(solution_type);
            }
        }
    }
    bail!(
        "the `main` of {} doesn't call `harness::day_main::<{library}::Day>()`, or the same with \
         another of {library}'s types; make it do so",
        name_of(&day.folder)
    )
}

/// A crate that was copied may still have the `PUZZLE` of its original.
pub(super) fn check_puzzle(day: &DayManifest) -> Result<()> {
    let puzzles = DaySource::read(&day.library_source).puzzles();
    ensure!(
        puzzles.is_empty() || puzzles.contains(&day.puzzle),
        "{} solves {}; make its `PUZZLE` {}",
        name_of(&day.library_source),
        puzzles[0],
        day.puzzle
    );
    Ok(())
}
