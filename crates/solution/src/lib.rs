//! Defines what a day is, and when its answer is right.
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

mod answer;
mod check;
mod exit;
mod font;
mod keep;
mod part;
mod picture;
mod puzzle;
mod sample;
mod solution;
mod stack;
mod verdict;

pub use answer::Answer;
pub use check::{check_samples, samples};
pub use exit::forbid_exit;
pub use font::letters;
pub use keep::keep;
pub use part::Part;
pub use puzzle::Puzzle;
pub use sample::Sample;
pub use solution::Solution;
pub use stack::on_deep_stack;
pub use verdict::{KnownFrom, Verdict, explain_mismatch, is_same_answer, judge};
