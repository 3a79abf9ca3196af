//! Which puzzle a day solves.

use std::fmt;

/// A day of a year. It prints as `2018/9`, and sorts by year and then day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle {
    /// The year, such as 2018.
    pub year: u16,
    /// The day of December.
    pub day: u8,
}

impl Puzzle {
    /// The last day of a year's event. Its part 2 has no puzzle.
    pub fn last_of(year: u16) -> Self {
        Self { year, day: if year <= 2024 { 25 } else { 12 } }
    }

    /// Whether this is the last day of its year.
    pub fn is_last(self) -> bool {
        self == Self::last_of(self.year)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.year, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_day_is_the_25th_until_2024_and_then_the_12th() {
        let is_last = |year, day| Puzzle { year, day }.is_last();
        assert!(is_last(2024, 25) && is_last(2025, 12) && !is_last(2024, 12));
    }
}
