//! Puzzles as a command line names them.

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use solution::Puzzle;
use std::env;
use std::str::FromStr;

/// A puzzle as a command line names it: `9`, `09`, `day09` or `2018/9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleName {
    year: Option<u16>,
    day: u8,
}

impl PuzzleName {
    /// The puzzle, if the name gives its year.
    pub fn exact(self) -> Option<Puzzle> {
        self.year.map(|year| Puzzle { year, day: self.day })
    }

    /// The puzzle, if the name or else `$AOC_YEAR` gives its year.
    pub fn with_default_year(self) -> Option<Puzzle> {
        let year = self.year.or_else(|| env::var("AOC_YEAR").ok()?.trim().parse().ok())?;
        Some(Puzzle { year, day: self.day })
    }

    /// The position in `known` of the puzzle that has this name. A bare day means that of
    /// `$AOC_YEAR` if it is among them, and otherwise the first with that number.
    ///
    /// # Errors
    /// Lists the known puzzles if none has.
    pub fn find(self, known: &[Puzzle]) -> Result<usize> {
        self.find_preferring(self.with_default_year(), known)
    }

    fn find_preferring(self, preferred: Option<Puzzle>, known: &[Puzzle]) -> Result<usize> {
        let preferred = known.iter().position(|&it| Some(it) == preferred);
        let is_named = |it: &Puzzle| it.day == self.day && self.year.is_none_or(|y| y == it.year);
        preferred.or_else(|| known.iter().position(is_named)).ok_or_else(|| {
            let name = self.exact().map_or(format!("day {}", self.day), |it| it.to_string());
            anyhow!("{name} is not registered; the known puzzles are {}", known.iter().join(", "))
        })
    }
}

impl FromStr for PuzzleName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = |text: &str| {
            let (year, day) = match text.split_once('/') {
                Some((year, day)) => (Some(year.parse().ok()?), day),
                None => (None, text),
            };
            Some(Self { year, day: day.strip_prefix("day").unwrap_or(day).parse().ok()? })
        };
        parse(&text.to_lowercase()).context("name a puzzle like 9, 09, day09 or 2018/9")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const KNOWN: [Puzzle; 2] = [Puzzle { year: 2018, day: 9 }, Puzzle { year: 2019, day: 9 }];

    fn find(name: &str) -> Result<usize> {
        name.parse::<PuzzleName>()?.find_preferring(None, &KNOWN)
    }

    #[test]
    fn a_bare_day_is_the_first_one_registered() {
        let found = ["9", "09", "day09", "2018/9", "2019/Day9"].map(|name| find(name).unwrap());
        assert_eq!(found, [0, 0, 0, 0, 1]);
    }

    #[test]
    fn a_bare_day_prefers_the_default_year_if_that_has_it() {
        let name: PuzzleName = "9".parse().unwrap();
        let find = |year| name.find_preferring(Some(Puzzle { year, day: 9 }), &KNOWN).unwrap();
        assert_eq!([2018, 2019, 2020].map(find), [0, 1, 0]);
    }

    #[test]
    fn other_names_are_refused() {
        assert!(find("2020/9").unwrap_err().to_string().ends_with("2018/9, 2019/9"));
        for name in ["", "7", "nine", "2018/", "/9", "2018/9/1", "265"] {
            assert!(find(name).is_err(), "{name}");
        }
    }
}
