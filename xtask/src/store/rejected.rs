//! The answers that the site called wrong. A line is the part, the hint and the answer:
//!
//! ```text
//! 1 too-high 4711
//! ```

use crate::files;
use crate::site::judgement::Hint;
use anyhow::{Context, Result, bail};
use harness::Inputs;
use itertools::Itertools;
use plaintext::{excerpt, name_of};
use solution::Puzzle;

impl Hint {
    fn keyword(self) -> String {
        self.words().replace(' ', "-")
    }

    fn rules_out(self, rejected: &str, answer: &str) -> bool {
        match (self, rejected.parse::<i128>(), answer.parse::<i128>()) {
            (Self::TooHigh, Ok(rejected), Ok(answer)) => answer >= rejected,
            (Self::TooLow, Ok(rejected), Ok(answer)) => answer <= rejected,
            _ => answer == rejected,
        }
    }
}

/// Fails if the answer is sure to be rejected, or if a line that might say so can't be read.
pub(crate) fn check(inputs: &Inputs, puzzle: Puzzle, part: u8, answer: &str) -> Result<()> {
    let path = inputs.beside(puzzle, "rejected");
    let (name, text) = (name_of(&path), plaintext::read_if_present(&path)?.unwrap_or_default());
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty()) {
        let (its_part, hint, rejected) = parse(line).with_context(|| {
            format!("{name}: line {number} should read like `1 too-high 4711`; fix or delete it")
        })?;
        if its_part == part && hint.rules_out(rejected, answer) {
            let (answer, was) = (excerpt(answer), excerpt(rejected) + " " + hint.words());
            bail!("{answer} is not sent: the site called {was}; to forget that, delete {name}");
        }
    }
    Ok(())
}

pub(crate) fn add(
    inputs: &Inputs,
    puzzle: Puzzle,
    part: u8,
    hint: Hint,
    answer: &str,
) -> Result<()> {
    let path = inputs.beside(puzzle, "rejected");
    let text = plaintext::read_if_present(&path)?.unwrap_or_default();
    let earlier = text.lines().map(|line| format!("{line}\n")).join("");
    files::replace(&path, format!("{earlier}{part} {} {answer}\n", hint.keyword()))
}

fn parse(line: &str) -> Option<(u8, Hint, &str)> {
    let (part, keyword, answer) = line.splitn(3, ' ').collect_tuple()?;
    let hint =
        [Hint::None, Hint::TooHigh, Hint::TooLow].into_iter().find(|it| it.keyword() == keyword)?;
    Some((part.parse().ok().filter(|part| (1..=2).contains(part))?, hint, answer.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hints_bound_their_own_part() {
        let text = "1 too-high 100\n1 too-low -5\n\n1 wrong 50\n2 wrong two words\n";
        let folder = tempfile::tempdir().unwrap();
        let (inputs, puzzle) = (Inputs::at(folder.path()), Puzzle { year: 2018, day: 9 });
        files::replace(&inputs.beside(puzzle, "rejected"), text).unwrap();
        let sendable = |part, answers: &[&'static str]| {
            answers
                .iter()
                .copied()
                .filter(|answer| check(&inputs, puzzle, part, answer).is_ok())
                .collect_vec()
        };
        assert_eq!(
            sendable(1, &["-6", "-5", "-4", "50", "99", "100", "1000", "x"]),
            ["-4", "99", "x"]
        );
        assert_eq!(sendable(2, &["100", "two", "two words"]), ["100", "two"]);
    }
}
