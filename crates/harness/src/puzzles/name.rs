//! A puzzle as a command line names it.

use anyhow::{Context, Error, Result, anyhow, bail};
use itertools::Itertools;
use solution::Puzzle;
use std::str::FromStr;
use std::{env, fmt};

/// A puzzle as a command line names it: `9`, `09`, `day09` or `2018/9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleName {
    year: Option<u16>,
    day: u8,
}

impl PuzzleName {
    /// The puzzle that a text such as `2018/9` names. A bare day gives `None`.
    pub fn parse_exact(text: &str) -> Option<Puzzle> {
        let name = Self::parse(text)?;
        Some(name.in_year(name.year?))
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let (year, day) = match text.split_once('/') {
            Some((year, day)) => (Some(year.parse().ok()?), day),
            None => (None, text.as_str()),
        };
        let day = day.strip_prefix("day").unwrap_or(day);
        Some(Self { year, day: day.parse().ok()? })
    }

    /// The puzzle, if the name or else `$AOC_YEAR` gives its year.
    ///
    /// # Errors
    /// As [`default_year`], if that is needed.
    pub fn with_default_year(self) -> Result<Option<Puzzle>> {
        let year = match self.year {
            Some(year) => Some(year),
            None => default_year()?,
        };
        Ok(year.map(|year| self.in_year(year)))
    }

    fn in_year(self, year: u16) -> Puzzle {
        Puzzle { year, day: self.day }
    }

    /// The puzzle that it means. A bare day is of `$AOC_YEAR` if that is set, and otherwise the only
    /// registered puzzle with that number.
    ///
    /// # Errors
    /// As [`default_year`], or if that leaves no puzzle or several.
    pub fn resolve(self, registered: &[Puzzle]) -> Result<Puzzle> {
        if let Some(puzzle) = self.with_default_year()? {
            return Ok(puzzle);
        }
        let of_day = registered.iter().filter(|puzzle| puzzle.day == self.day);
        match of_day.unique().collect_vec()[..] {
            [] => Err(not_registered(format!("day {}", self.day), registered)),
            [&only] => Ok(only),
            ref several => {
                bail!(
                    "that may be {}; give the year too, or set $AOC_YEAR",
                    several.iter().join(" or ")
                )
            }
        }
    }
}

impl FromStr for PuzzleName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).context("name a puzzle like 9, 09, day09 or 2018/9")
    }
}

/// `$AOC_YEAR`, unless it is unset or empty.
///
/// # Errors
/// If it is not a year.
pub fn default_year() -> Result<Option<u16>> {
    let value = env::var_os("AOC_YEAR").unwrap_or_default();
    let text = value.to_string_lossy();
    if text.trim().is_empty() {
        return Ok(None);
    }
    let year = parse_year(text.trim()).context("$AOC_YEAR is not a year; fix or unset it")?;
    Ok(Some(year))
}

/// A year has at least four digits, which tells it from a day.
pub(super) fn parse_year(text: &str) -> Option<u16> {
    text.parse().ok().filter(|&year| year >= 1000)
}

/// The error for a puzzle or a bare day that no registered day solves.
pub fn not_registered(name: impl fmt::Display, registered: &[Puzzle]) -> Error {
    anyhow!("{name} is not registered; {}", list_of_registered(registered))
}

/// The end of a message about a name that matches no registered puzzle.
pub(crate) fn list_of_registered(registered: &[Puzzle]) -> String {
    if registered.is_empty() {
        "add one with `cargo xtask new`".to_owned()
    } else {
        format!("the registered puzzles are {}", registered.iter().join(", "))
    }
}
