//! One puzzle or several, as a command line names them.

use crate::puzzles::name::{PuzzleName, list_of_registered, not_registered, parse_year};
use anyhow::{Result, bail};
use itertools::Itertools;
use solution::Puzzle;
use std::str::FromStr;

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
    /// The indices of the registered puzzles that it stands for, in the order of year and day. If
    /// two days solve one puzzle, its name means the first.
    ///
    /// # Errors
    /// If a year or a name has no registered puzzle, or as [`PuzzleName::resolve`].
    pub fn indices_in(self, registered: &[Puzzle]) -> Result<Vec<usize>> {
        let in_order = (0..registered.len()).sorted_by_key(|&index| registered[index]);
        match self {
            Self::All => Ok(in_order.collect()),
            Self::Year(year) => {
                let of_year = in_order.filter(|&index| registered[index].year == year);
                let indices = of_year.collect_vec();
                if indices.is_empty() {
                    bail!("no day of {year} is registered; {}", list_of_registered(registered));
                }
                Ok(indices)
            }
            Self::Puzzle(name) => {
                let puzzle = name.resolve(registered)?;
                let first = registered.iter().position(|&other| other == puzzle);
                Ok(vec![first.ok_or_else(|| not_registered(puzzle, registered))?])
            }
        }
    }
}

impl FromStr for Selection {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if text == "all" {
            Ok(Self::All)
        } else if let Some(year) = parse_year(text) {
            Ok(Self::Year(year))
        } else {
            Ok(Self::Puzzle(text.parse()?))
        }
    }
}
