//! The folder of the user's inputs and accepted answers.

use anyhow::{Result, ensure};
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
        let chosen = env::var_os("AOC_INPUTS").filter(|folder| !folder.is_empty());
        // At the root itself, the relative path is the shorter one to show.
        let is_elsewhere = |root: &PathBuf| env::current_dir().is_ok_and(|here| here != *root);
        let usual = || workspace_root().filter(is_elsewhere).unwrap_or_default().join("inputs");
        Self::at(&chosen.map_or_else(usual, PathBuf::from))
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
    pub fn absence(&self, puzzle: Puzzle) -> String {
        let path = plaintext::name_of(&self.input_path(puzzle));
        format!("{path} is missing; save your input there, or run `cargo xtask fetch {puzzle}`")
    }

    /// Reads an input, from this folder or any other path, without the line breaks at its end.
    ///
    /// # Errors
    /// As [`plaintext::read`], with the workspace's command for repeating a failed download.
    pub fn read(path: &Path) -> Result<String> {
        let text = plaintext::read(path).map_err(|error| match error.problem() {
            Some(plaintext::Problem::SiteMessage(_)) => {
                anyhow::anyhow!("{error}, with `cargo xtask fetch`")
            }
            _ => error.into(),
        })?;
        Ok(text.trim_end_matches('\n').to_owned())
    }

    /// Where a file beside a puzzle's input belongs, such as `inputs/2018/day09.answers`.
    pub fn beside(&self, puzzle: Puzzle, extension: &str) -> PathBuf {
        self.input_path(puzzle).with_extension(extension)
    }

    /// The accepted answers to parts 1 and 2, where they are known.
    ///
    /// # Errors
    /// If their file is there but is not text, or has more than two lines.
    pub fn answers(&self, puzzle: Puzzle) -> Result<[Option<String>; 2]> {
        let path = self.beside(puzzle, "answers");
        let text = plaintext::read_if_present(&path)?.unwrap_or_default();
        let mut lines = text.lines().map(|line| line.trim_matches(plaintext::is_blank));
        let answers = [lines.next(), lines.next()];
        ensure!(
            lines.all(str::is_empty),
            "{}: it has more than two lines; keep part 1 on line 1 and part 2 on line 2",
            plaintext::name_of(&path)
        );
        Ok(answers.map(|line| line.filter(|line| !line.is_empty()).map(str::to_owned)))
    }
}

/// The root of the Cargo workspace that holds the current folder.
fn workspace_root() -> Option<PathBuf> {
    let is_root = |folder: &&Path| {
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        manifest.lines().any(|line| line.trim_start().starts_with("[workspace"))
    };
    env::current_dir().ok()?.ancestors().find(is_root).map(Path::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn answers_in(content: &[u8]) -> Result<[Option<String>; 2]> {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("2018"))?;
        fs::write(folder.path().join("2018/day09.answers"), content)?;
        Inputs::at(folder.path()).answers(Puzzle { year: 2018, day: 9 })
    }

    #[test]
    fn each_part_has_its_line() {
        let cases: [(&[u8], _); 5] = [
            (b"", [None, None]),
            (b"12", [Some("12"), None]),
            (b"\n34\n", [None, Some("34")]),
            (b" 12 \r\n34\r\n\r\n", [Some("12"), Some("34")]),
            (b"\xFF\xFE1\0\r\0\n\x002\0", [Some("1"), Some("2")]),
        ];
        for (content, expected) in cases {
            assert_eq!(answers_in(content).unwrap().each_ref().map(Option::as_deref), expected);
        }
    }

    #[test]
    fn a_third_line_is_refused() {
        assert!(answers_in(b"\n12\n34\n").unwrap_err().to_string().contains("two lines"));
    }
}
