//! Naming puzzles.

use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// A day of a year. It prints as `2018/9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// The year, such as 2018.
    pub year: u16,
    /// The day of December.
    pub day: u8,
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.year, self.day)
    }
}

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

    /// The position of the first of `known` that has this name.
    ///
    /// # Errors
    /// Lists the known puzzles if none has.
    pub fn find(self, known: &[Puzzle]) -> Result<usize> {
        let is_named = |it: &Puzzle| it.day == self.day && self.year.is_none_or(|y| y == it.year);
        known.iter().position(is_named).ok_or_else(|| {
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
        name.parse::<PuzzleName>()?.find(&KNOWN)
    }

    #[test]
    fn a_bare_day_is_the_first_one_registered() {
        let found = ["9", "09", "day09", "2018/9", "2019/Day9"].map(|name| find(name).unwrap());
        assert_eq!(found, [0, 0, 0, 0, 1]);
    }

    #[test]
    fn other_names_are_refused() {
        assert!(find("2020/9").unwrap_err().to_string().ends_with("2018/9, 2019/9"));
        for name in ["", "7", "nine", "2018/", "/9", "2018/9/1", "265"] {
            assert!(find(name).is_err(), "{name}");
        }
    }
}
