//! The folder of the user's inputs and accepted answers.

use crate::puzzles::answers::Answers;
use anyhow::{Context, Result, bail};
use plaintext::{Problem, name_of};
use solution::Puzzle;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The inputs folder. It need not exist.
#[derive(Clone, Debug)]
pub struct Inputs {
    folder: PathBuf,
}

impl Inputs {
    /// `$AOC_INPUTS`, else `inputs` in the workspace that holds the current folder, else
    /// `./inputs`.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("AOC_INPUTS")
            && !folder.is_empty()
        {
            return Self::at(Path::new(&folder));
        }
        let here = env::current_dir().unwrap_or_default();
        match here.ancestors().find(|folder| is_workspace_root(folder)) {
            Some(root) if root != here => Self::at(&root.join("inputs")),
            // At the root itself, the relative path is the shorter one to show.
            _ => Self::at(Path::new("inputs")),
        }
    }

    /// The inputs in this folder.
    pub fn at(folder: &Path) -> Self {
        // Rebuilt from its components, a path has one kind of separator on Windows too.
        Self { folder: folder.components().collect() }
    }

    /// The folder itself.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a puzzle's input belongs, such as `inputs/2018/day09.txt`.
    pub fn input_path(&self, puzzle: Puzzle) -> PathBuf {
        self.folder.join(puzzle.year.to_string()).join(format!("day{:02}.txt", puzzle.day))
    }

    /// Whether anything stands at the input's path. A broken link or an unreadable folder counts,
    /// so that it is reported, rather than replaced or passed over for the sample.
    pub fn has_input(&self, puzzle: Puzzle) -> bool {
        let path = self.input_path(puzzle);
        path.try_exists().unwrap_or(true) || plaintext::check_links(&path).is_err()
    }

    /// Words for the user that say which input is missing, and how to get it.
    pub fn missing_input_advice(&self, puzzle: Puzzle) -> String {
        let path = name_of(&self.input_path(puzzle));
        format!("{path} is missing; save your input there, or run `cargo xtask fetch {puzzle}`")
    }

    /// Reads an input, from this folder or any other path, without the line breaks at its end.
    ///
    /// # Errors
    /// As [`plaintext::read`], with the workspace's command for repeating a failed download.
    pub fn read(path: &Path) -> Result<String> {
        match plaintext::read(path) {
            Ok(text) => Ok(text.trim_end_matches('\n').to_owned()),
            Err(error) if matches!(error.problem(), Some(Problem::SiteMessage(_))) => {
                bail!("{error}, with `cargo xtask fetch`")
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Where a file beside a puzzle's input belongs, such as `inputs/2018/day09.html`.
    pub fn beside(&self, puzzle: Puzzle, extension: &str) -> PathBuf {
        self.input_path(puzzle).with_extension(extension)
    }

    /// The accepted answers to parts 1 and 2, where they are known.
    ///
    /// # Errors
    /// If their file is there but is not text, or has more than two lines.
    pub fn answers(&self, puzzle: Puzzle) -> Result<Answers> {
        let path = self.answers_path(puzzle);
        let text = plaintext::read_if_present(&path)?.unwrap_or_default();
        text.parse().with_context(|| name_of(&path))
    }

    /// Whether any answer is saved. A file that can't be read counts, since it may hold one.
    pub(crate) fn has_answers(&self, puzzle: Puzzle) -> bool {
        !self.answers(puzzle).is_ok_and(|answers| answers.is_empty())
    }

    /// Where a puzzle's accepted answers belong.
    pub fn answers_path(&self, puzzle: Puzzle) -> PathBuf {
        self.beside(puzzle, "answers")
    }
}

/// This only looks for the table's header. A TOML parser would lengthen every day's first build.
fn is_workspace_root(folder: &Path) -> bool {
    let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    manifest.lines().any(|line| line.trim_start().starts_with("[workspace"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn answers_may_be_saved_as_utf_16() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("2018")).unwrap();
        fs::write(folder.path().join("2018/day09.answers"), b"\xFF\xFE1\0\r\0\n\x002\0").unwrap();
        let answers = Inputs::at(folder.path()).answers(Puzzle { year: 2018, day: 9 });
        assert_eq!(answers.unwrap(), Answers::new(Some("1"), Some("2")));
    }
}
