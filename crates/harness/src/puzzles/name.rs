//! A puzzle as a command line names it.

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use messages::note;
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

    /// Whether the puzzle has this day, and this year if the name gives one.
    pub fn matches(self, puzzle: Puzzle) -> bool {
        puzzle.day == self.day && self.year.is_none_or(|year| year == puzzle.year)
    }

    /// The index of the first registered puzzle with this name. A bare day means that of
    /// `$AOC_YEAR` if it is registered, and a note says so if it is not.
    ///
    /// # Errors
    /// Lists the registered puzzles if none has the name.
    pub fn index_in(self, registered: &[Puzzle]) -> Result<usize> {
        // A `$AOC_YEAR` that is not a year counts as unset here.
        let preferred = self.with_default_year().unwrap_or(None);
        if let Some(index) = registered.iter().position(|&puzzle| Some(puzzle) == preferred) {
            return Ok(index);
        }
        let Some(index) = registered.iter().position(|&puzzle| self.matches(puzzle)) else {
            bail!("{self} is not registered; {}", list_of_registered(registered));
        };
        if let Some(preferred) = preferred {
            let taken = registered[index];
            note!("note: {preferred} is not registered, so {taken} is taken, despite $AOC_YEAR");
        }
        Ok(index)
    }
}

impl FromStr for PuzzleName {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text).context("name a puzzle like 9, 09, day09 or 2018/9")
    }
}

impl fmt::Display for PuzzleName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.year {
            Some(year) => self.in_year(year).fmt(f),
            None => write!(f, "day {}", self.day),
        }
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

/// The end of a message about a name that matches no registered puzzle.
pub fn list_of_registered(registered: &[Puzzle]) -> String {
    if registered.is_empty() {
        "add one with `cargo xtask new`".to_owned()
    } else {
        format!("the registered puzzles are {}", registered.iter().join(", "))
    }
}
