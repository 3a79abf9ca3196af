//! What every day implements, and where the user's inputs and answers live.
//!
//! ```
//! use anyhow::Result;
//! use solution::{Answer, Puzzle, Sample, Solution};
//!
//! struct Numbers(Vec<u32>);
//!
//! impl Solution for Numbers {
//!     const PUZZLE: Puzzle = Puzzle { year: 2018, day: 1 };
//!     const TITLE: &str = "Adding Up";
//!     const SAMPLE: Sample = Sample { input: "1\n2\n", answers: [Some("3"), None] };
//!
//!     fn parse(text: &str) -> Result<Self> {
//!         Ok(Self(text.lines().map(str::parse).collect::<Result<_, _>>()?))
//!     }
//!
//!     fn part1(&self) -> Result<Answer> {
//!         Ok(self.0.iter().sum::<u32>().into())
//!     }
//!
//!     fn part2(&self) -> Result<Answer> {
//!         Ok(Answer::UNSOLVED)
//!     }
//! }
//!
//! assert_eq!(Numbers::parse("4\n5")?.part1()?.text(), Some("9"));
//! # anyhow::Ok(())
//! ```

mod inputs;
mod puzzle;

pub use inputs::{Inputs, workspace_root};
pub use puzzle::{Puzzle, PuzzleName};

use anyhow::Result;

/// One day's puzzle. `Self` is the parsed input, which both parts share.
///
/// A day is pure: it prints nothing and reads no file.
pub trait Solution: Sized {
    /// The year and the day.
    const PUZZLE: Puzzle;
    /// The puzzle's title.
    const TITLE: &str;
    /// What runs when the user has no input.
    const SAMPLE: Sample;

    /// Parses an input. Its lines end in `\n`; other white space is as the user left it.
    fn parse(text: &str) -> Result<Self>;
    /// Solves part 1.
    fn part1(&self) -> Result<Answer>;
    /// Solves part 2.
    fn part2(&self) -> Result<Answer>;
}

/// An input that may be published, with its answers.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The text to parse.
    pub input: &'static str,
    /// The answers to parts 1 and 2, where they are known.
    pub answers: [Option<&'static str>; 2],
}

/// A part's answer. Make one from an integer or a string with `.into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Option<String>);

impl Answer {
    /// What a part returns until it is written.
    pub const UNSOLVED: Self = Self(None);

    /// The answer as the site takes it, unless the part is unsolved.
    pub fn text(&self) -> Option<&str> {
        self.0.as_deref()
    }
}

macro_rules! answers_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Answer {
            fn from(value: $source) -> Self {
                Self(Some(value.to_string()))
            }
        }
    )*};
}

answers_from!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, String, &str);
