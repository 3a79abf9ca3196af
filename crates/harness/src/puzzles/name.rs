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

    /// The puzzle in `known` that has this name. A bare day means that of `$AOC_YEAR` if it is among
    /// them. Otherwise it means the first with that number, and a note says so if `$AOC_YEAR` is set.
    ///
    /// # Errors
    /// Lists the known puzzles if none has.
    pub fn find(self, known: &[Puzzle]) -> Result<Puzzle> {
        self.find_preferring(self.with_default_year().ok().flatten(), known)
    }

    fn find_preferring(self, preferred: Option<Puzzle>, known: &[Puzzle]) -> Result<Puzzle> {
        if let Some(preferred) = preferred.filter(|it| known.contains(it)) {
            return Ok(preferred);
        }
        let found = *known.iter().find(|&&it| self.matches(it)).with_context(|| {
            let name = self.exact().map_or(format!("day {}", self.day), |it| it.to_string());
            format!("{name} is not registered; the known puzzles are {}", known.iter().join(", "))
        })?;
        if let Some(meant) = preferred {
            note!("note: {meant} is not registered, so {found} is taken, despite $AOC_YEAR");
        }
        Ok(found)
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

/// One puzzle, or those of a year, as a command line names them.
#[derive(Clone, Copy, Debug)]
pub enum Selection {
    /// A year, such as `2019`.
    Year(u16),
    /// One puzzle.
    Puzzle(PuzzleName),
}

impl Selection {
    /// The puzzles in `known` that it stands for, in the order of their days.
    ///
    /// # Errors
    /// Lists the known puzzles if there is none.
    pub fn find(self, known: &[Puzzle]) -> Result<Vec<Puzzle>> {
        let year = match self {
            Self::Year(year) => year,
            Self::Puzzle(name) => return Ok(vec![name.find(known)?]),
        };
        let found =
            known.iter().copied().filter(|it| it.year == year).sorted().dedup().collect_vec();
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
            _ => text.parse().map(Self::Puzzle),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    const KNOWN: [Puzzle; 2] = [Puzzle { year: 2018, day: 9 }, Puzzle { year: 2019, day: 9 }];

    fn find(name: &str) -> Result<u16> {
        Ok(name.parse::<PuzzleName>()?.find_preferring(None, &KNOWN)?.year)
    }

    #[test]
    fn a_bare_day_is_the_first_one_registered() {
        let found = ["9", "09", "day09", "2018/9", "2019/Day9"].map(|name| find(name).unwrap());
        assert_eq!(found, [2018, 2018, 2018, 2018, 2019]);
    }

    #[test]
    fn a_bare_day_prefers_the_default_year_if_that_has_it() {
        let name: PuzzleName = "9".parse().unwrap();
        let find = |year| name.find_preferring(Some(Puzzle { year, day: 9 }), &KNOWN).unwrap().year;
        assert_eq!([2018, 2019, 2020].map(find), [2018, 2019, 2018]);
    }

    #[test]
    fn other_names_are_refused() {
        assert!(find("2020/9").unwrap_err().to_string().ends_with("2018/9, 2019/9"));
        for name in ["", "7", "nine", "2018/", "/9", "2018/9/1", "265"] {
            assert!(find(name).is_err(), "{name}");
        }
    }
}
