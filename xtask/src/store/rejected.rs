//! The answers that the site called wrong. A line is the part, the hint and the answer:
//!
//! ```text
//! 1 too-high 4711
//! ```

use crate::files::{self, read_text_or_empty};
use crate::site::judgement::Hint;
use anyhow::{Result, bail};
use harness::Inputs;
use itertools::Itertools;
use plaintext::{excerpt, name_of};
use solution::{Part, Puzzle};
use std::fmt;
use std::path::PathBuf;

/// One line of the file.
pub(crate) struct RejectedLine<'a> {
    pub(crate) part: Part,
    pub(crate) hint: Hint,
    pub(crate) answer: &'a str,
}

/// Fails if the answer is sure to be rejected, or if a line that might say so can't be read.
pub(crate) fn check(inputs: &Inputs, puzzle: Puzzle, part: Part, answer: &str) -> Result<()> {
    let path = path(inputs, puzzle);
    let name = name_of(&path);
    for (number, line) in (1..).zip(read_text_or_empty(&path)?.lines()) {
        if line.trim().is_empty() {
            continue;
        }
        let Some(rejected) = RejectedLine::parse(line) else {
            bail!("{name}: line {number} should read like `1 too-high 4711`; fix or delete it");
        };
        if rejected.part == part && rejected.rules_out(answer) {
            bail!(
                "{} is not sent: the site called {} {}; to forget that, delete {name}",
                excerpt(answer),
                excerpt(rejected.answer),
                rejected.hint.words()
            );
        }
    }
    Ok(())
}

pub(crate) fn add(inputs: &Inputs, puzzle: Puzzle, rejected: &RejectedLine) -> Result<()> {
    let path = path(inputs, puzzle);
    let mut text = read_text_or_empty(&path)?;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    files::replace(&path, format!("{text}{rejected}\n"))
}

fn path(inputs: &Inputs, puzzle: Puzzle) -> PathBuf {
    inputs.beside(puzzle, "rejected")
}

impl<'a> RejectedLine<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (part, keyword, answer) = line.trim().splitn(3, ' ').collect_tuple()?;
        let hint = match keyword {
            "wrong" => Hint::None,
            "too-high" => Hint::TooHigh,
            "too-low" => Hint::TooLow,
            _ => return None,
        };
        Some(Self { part: part.parse().ok()?, hint, answer: answer.trim() })
    }

    fn rules_out(&self, answer: &str) -> bool {
        match (self.hint, self.answer.parse::<i128>(), answer.parse::<i128>()) {
            (Hint::TooHigh, Ok(rejected), Ok(answer)) => answer >= rejected,
            (Hint::TooLow, Ok(rejected), Ok(answer)) => answer <= rejected,
            _ => answer == self.answer,
        }
    }
}

impl fmt::Display for RejectedLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keyword = match self.hint {
            Hint::None => "wrong",
            Hint::TooHigh => "too-high",
            Hint::TooLow => "too-low",
        };
        write!(f, "{} {keyword} {}", self.part, self.answer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;
    use std::fs;

    const PUZZLE: Puzzle = Puzzle { year: 2018, day: 9 };

    #[test]
    fn hints_bound_their_own_part() {
        let folder = tempfile::tempdir().unwrap();
        let inputs = Inputs::at(folder.path());
        let text = "1 too-high 100\n1 too-low -5\n\n1 wrong 50\n2 wrong two words\n";
        files::replace(&path(&inputs, PUZZLE), text).unwrap();
        let sendable = |part, mut answers: Vec<&'static str>| {
            answers.retain(|answer| check(&inputs, PUZZLE, part, answer).is_ok());
            answers
        };
        let answers = vec!["-6", "-5", "-4", "50", "99", "100", "1000", "x"];
        assert_eq!(sendable(Part::One, answers), ["-4", "99", "x"]);
        assert_eq!(sendable(Part::Two, vec!["100", "two", "two words"]), ["100", "two"]);
    }

    #[test]
    fn a_last_line_with_no_line_break_is_kept_apart_from_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let inputs = Inputs::at(folder.path());
        let path = path(&inputs, PUZZLE);
        files::replace(&path, "1 wrong 5").unwrap();
        let rejected = RejectedLine { part: Part::Two, hint: Hint::TooLow, answer: "6" };
        add(&inputs, PUZZLE, &rejected).unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), "1 wrong 5\n2 too-low 6\n");
    }
}
