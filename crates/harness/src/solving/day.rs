//! Calling a day, whatever its type. Each call is timed, and a panic comes back as an error.

use crate::report::Source;
use crate::solving::panics::catch_panic;
use anyhow::Result;
use solution::{Answer, Part, Puzzle, Sample, Solution};
use std::time::{Duration, Instant};

/// A day, without its type.
pub struct Day {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: &'static str,
    pub(super) samples: fn() -> Vec<Sample>,
    parse: fn(&str, &Source) -> Result<Timed<Parsed>>,
}

/// What a day's `parse` returned, without its type.
pub(super) struct Parsed(Box<dyn Parts>);

/// A value, and how long the day took to give it.
pub(super) struct Timed<T> {
    pub(super) value: T,
    pub(super) time: Duration,
}

/// As much of [`Solution`] as a trait object can have.
trait Parts {
    fn solve(&self, part: Part) -> Result<Timed<Answer>>;
}

impl Day {
    /// The day that a [`Solution`] solves.
    pub const fn of<S: Solution + 'static>() -> Self {
        Self {
            puzzle: S::PUZZLE,
            title: S::TITLE,
            samples: solution::samples::<S>,
            parse: parse::<S>,
        }
    }

    pub(super) fn parse(&self, text: &str, source: &Source) -> Result<Timed<Parsed>> {
        catch_panic(|| (self.parse)(text, source))
    }
}

impl Parsed {
    pub(super) fn solve(&self, part: Part) -> Result<Timed<Answer>> {
        catch_panic(|| self.0.solve(part))
    }

    /// Drops it. That runs the day's code too, so it may fail.
    pub(super) fn discard(self) -> Result<()> {
        catch_panic(|| {
            drop(self);
            Ok(())
        })
    }
}

fn parse<S: Solution + 'static>(text: &str, source: &Source) -> Result<Timed<Parsed>> {
    let parse_text = if source.is_file() { S::parse } else { S::parse_sample };
    let start = Instant::now();
    let solution = parse_text(text)?;
    let time = start.elapsed();
    Ok(Timed { value: Parsed(Box::new(solution)), time })
}

impl<S: Solution> Parts for S {
    fn solve(&self, part: Part) -> Result<Timed<Answer>> {
        let start = Instant::now();
        let answer = match part {
            Part::One => self.part1()?,
            Part::Two => self.part2()?,
        };
        let time = start.elapsed();
        Ok(Timed { value: answer, time })
    }
}
