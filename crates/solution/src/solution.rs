//! The trait that every day implements.

use crate::answer::Answer;
use crate::puzzle::Puzzle;
use crate::sample::Sample;
use anyhow::Result;

/// One day's puzzle. `Self` is the parsed input, which both parts share.
pub trait Solution: Sized {
    /// The year and the day.
    const PUZZLE: Puzzle;
    /// The puzzle's title.
    const TITLE: &str;
    /// The puzzle's example, which runs when the user has no input.
    const SAMPLE: Sample = Sample::NONE;
    /// Further examples. A sample with no answer for a part skips that part if another has one.
    const MORE_SAMPLES: &[Sample] = &[];

    /// Parses an input. It has `\n` between its lines and none at its end; all other white space stays.
    fn parse(text: &str) -> Result<Self>;
    /// Parses a sample. Override it where the examples have other parameters, such as a smaller grid.
    fn parse_sample(text: &str) -> Result<Self> {
        Self::parse(text)
    }
    /// Solves part 1.
    fn part1(&self) -> Result<Answer>;
    /// Solves part 2.
    fn part2(&self) -> Result<Answer>;
}
