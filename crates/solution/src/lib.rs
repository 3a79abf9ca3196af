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
//! solution::check_samples::<Numbers>()?;
//! # anyhow::Ok(())
//! ```

mod compare;
mod picture;
mod puzzle;
mod sample;
mod stack;

pub use puzzle::Puzzle;
pub use sample::{Sample, check_samples};

/// What the runner shares with [`check_samples`], so that the two agree. It is not part of the API,
/// and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::compare::{Comparison, compare};
    pub use crate::picture::letters;
    pub use crate::sample::{samples, text_of};
    pub use crate::stack::on_deep_stack;
}

use anyhow::Result;

/// One day's puzzle. `Self` is the parsed input, which both parts share.
///
/// A day is pure: it prints nothing and reads no file.
pub trait Solution: Sized {
    /// The year and the day.
    const PUZZLE: Puzzle;
    /// The puzzle's title.
    const TITLE: &str;
    /// The puzzle's example, which runs when the user has no input.
    const SAMPLE: Sample = Sample::NONE;
    /// Further examples. A sample with no answer for a part skips that part if another has one.
    const MORE_SAMPLES: &[Sample] = &[];

    /// Parses an input. Its lines end in `\n`; other white space is as the user left it.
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

/// A part's answer. Make one from an integer or a string with `.into()`.
///
/// Where a puzzle draws letters, return the picture, in any two characters. The runner reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(Option<String>);

impl Answer {
    /// What a part returns until it is written.
    pub const UNSOLVED: Self = Self(None);

    /// The answer as the day gave it, unless the part is unsolved.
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
