//! The table of times in `README.md`. Every other line of the file stays byte for byte.
//!
//! A CommonMark parser gives the file's [`outline`], from which [`sections`] finds the table. Each
//! [`row`] is then kept or replaced.

mod outline;
mod row;
mod sections;

pub(crate) use row::NewRow;

use crate::files;
use anyhow::{Context, Result};
use harness::Row;
use itertools::Itertools;
use messages::note;
use plaintext::name_of;
use row::SavedRow;
use sections::{Sections, Surroundings};
use solution::Puzzle;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) struct Readme {
    path: PathBuf,
    surroundings: Surroundings,
    /// Without the total, which is added up again at each save.
    rows: Vec<SavedRow>,
}

impl Readme {
    /// Reads a workspace's README, which need not exist. Fails if the table could not be saved in it
    /// without a guess.
    pub(crate) fn read(root: &Path) -> Result<Self> {
        let path = root.join("README.md");
        let text = if path.exists() { files::read_source(&path)? } else { String::new() };
        Self::parse(&path, &text).with_context(|| format!("can't save in {}", name_of(&path)))
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        let Sections { surroundings, row_lines } = Sections::of(text)?;
        let mut rows = Vec::new();
        for line in row_lines {
            if line.cells.first().is_some_and(|cell| cell == Row::TOTAL_LABEL) {
                continue;
            }
            let number = line.number;
            let row = SavedRow::parse(line).with_context(|| {
                format!(
                    "line {number} should read like `| 2018/9 | ... | 1.5ms |`; fix or delete it"
                )
            })?;
            rows.push(row);
        }
        Ok(Self { path: path.to_owned(), surroundings, rows })
    }

    pub(crate) fn has_row(&self, puzzle: Puzzle) -> bool {
        self.rows.iter().any(|row| row.puzzle == puzzle)
    }

    /// Puts the new rows in the table, apart from any that would replace a better one.
    pub(crate) fn save(mut self, new_rows: &[NewRow]) -> Result<()> {
        // Two days may solve one puzzle, and their rows are then kept or replaced together.
        for puzzle in new_rows.iter().map(|new| new.row.puzzle).unique() {
            let of_puzzle = new_rows.iter().filter(|new| new.row.puzzle == puzzle).collect_vec();
            match self.reason_to_keep(puzzle, &of_puzzle) {
                Some(reason) => note!("note: the saved row of {puzzle} is kept, since {reason}"),
                None => self.replace_rows(puzzle, &of_puzzle),
            }
        }
        self.rows.sort_by_key(|row| row.puzzle);
        files::replace(&self.path, self.text())?;
        note!("saved the table in {}", name_of(&self.path));
        Ok(())
    }

    fn reason_to_keep(&self, puzzle: Puzzle, new_rows: &[&NewRow]) -> Option<&'static str> {
        let saved_rows = self.rows.iter().filter(|saved| saved.puzzle == puzzle);
        saved_rows.cartesian_product(new_rows).find_map(|(saved, new)| saved.reason_to_keep(new))
    }

    fn replace_rows(&mut self, puzzle: Puzzle, new_rows: &[&NewRow]) {
        self.rows.retain(|saved| saved.puzzle != puzzle);
        for new in new_rows {
            let Surroundings { indent, line_end, .. } = &self.surroundings;
            self.rows.push(new.to_saved(indent, line_end));
        }
    }

    fn text(&self) -> String {
        let Surroundings { before, after, indent, line_end } = &self.surroundings;
        let mut text = before.clone();
        let mut total = Duration::ZERO;
        for row in &self.rows {
            text += &row.text;
            total = total.saturating_add(row.total);
        }
        format!("{text}{indent}{}{line_end}{after}", Row::footer(total))
    }
}
