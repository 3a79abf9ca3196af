//! Puzzles as a command line names them.

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use messages::note;
use solution::Puzzle;
use std::env;
use std::str::FromStr;

/// `$AOC_YEAR`, unless it is unset or empty.
///
/// # Errors
/// If it is not a year.
pub fn default_year() -> Result<Option<u16>> {
    let text = env::var_os("AOC_YEAR").unwrap_or_default().to_string_lossy().trim().to_owned();
    let year = text.parse().ok().filter(|year| *year >= 1000);
    ensure!(year.is_some() || text.is_empty(), "$AOC_YEAR is not a year; fix or unset it");
    Ok(year)
}

/// A puzzle as a command line names it: `9`, `09`, `day09` or `2018/9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleName {
    year: Option<u16>,
    day: u8,
}

impl PuzzleName {
    /// The puzzle, if the name gives its year.
    fn exact(self) -> Option<Puzzle> {
        self.year.map(|year| Puzzle { year, day: self.day })
    }

    /// The puzzle that a text such as `2018/9` names.
    pub fn parse_exact(text: &str) -> Option<Puzzle> {
        text.parse().ok().and_then(Self::exact)
    }

    /// The puzzle, if the name or else `$AOC_YEAR` gives its year.
    ///
    /// # Errors
    /// As [`default_year`], if that is needed.
    pub fn with_default_year(self) -> Result<Option<Puzzle>> {
        let year = if self.year.is_some() { self.year } else { default_year()? };
        Ok(Self { year, ..self }.exact())
    }

    /// The place in `known` of the first puzzle with this name. A bare day means that of `$AOC_YEAR`
    /// if it is among them, and a note says so if it is not.
    ///
    /// # Errors
    /// Lists the known puzzles if none has the name.
    pub fn find(self, known: &[Puzzle]) -> Result<usize> {
        let meant = self.with_default_year().ok().flatten();
        let place = known.iter().position(|&it| Some(it) == meant);
        let place = place.or(known.iter().position(|&it| self.matches(it))).with_context(|| {
            let name = self.exact().map_or(format!("day {}", self.day), |it| it.to_string());
            format!("{name} is not registered; the known puzzles are {}", known.iter().join(", "))
        })?;
        if let Some(meant) = meant.filter(|&it| it != known[place]) {
            let taken = known[place];
            note!("note: {meant} is not registered, so {taken} is taken, despite $AOC_YEAR");
        }
        Ok(place)
    }

    /// Whether the puzzle has this day, and this year if the name gives one.
    pub fn matches(self, puzzle: Puzzle) -> bool {
        puzzle.day == self.day && self.year.is_none_or(|year| year == puzzle.year)
    }
}

impl From<Puzzle> for PuzzleName {
    fn from(Puzzle { year, day }: Puzzle) -> Self {
        Self { year: Some(year), day }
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

/// One puzzle or several, as a command line names them.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// `all`.
    All,
    /// A year, such as `2019`.
    Year(u16),
    /// One puzzle.
    Puzzle(PuzzleName),
}

impl Selection {
    /// The places in `known` of the puzzles that it stands for, in the order of year and day.
    ///
    /// # Errors
    /// Lists the known puzzles if a year or a name has none.
    pub fn find(self, known: &[Puzzle]) -> Result<Vec<usize>> {
        let in_order = (0..known.len()).sorted_by_key(|&place| known[place]);
        let year = match self {
            Self::All => return Ok(in_order.collect()),
            Self::Year(year) => year,
            Self::Puzzle(name) => return Ok(vec![name.find(known)?]),
        };
        let found = in_order.filter(|&place| known[place].year == year).collect_vec();
        let known = known.iter().join(", ");
        ensure!(!found.is_empty(), "no day of {year} is registered; the known puzzles are {known}");
        Ok(found)
    }
}

impl FromStr for Selection {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(year @ 1000..) => Ok(Self::Year(year)),
            _ if text == "all" => Ok(Self::All),
            _ => text.parse().map(Self::Puzzle),
        }
    }
}
