//! 2018 day 9, Marble Mania: the winning score of a game played with a circle of marbles.
//!
//! ```
//! let game = day09::Game::new(9, 25)?;
//! assert_eq!(game.high_score(), 32);
//! assert_eq!(game.high_score_by_playing(), 32);
//! # anyhow::Ok(())
//! ```
//!
//! In the source, `simulate.rs` plays by the rules. `fast/mod.rs` explains, with a worked example,
//! how the same score is found without playing.

mod fast;
mod game;
mod parse;
mod simulate;

pub use game::Game;

use anyhow::Result;
use game::PART_2_SCALE;
use solution::{Answer, Puzzle, Sample, Solution};

/// The puzzle: a game, and the same one with a last marble 100 times larger.
#[derive(Clone, Copy, Debug)]
pub struct MarbleMania {
    short: Game,
    long: Game,
}

impl Solution for MarbleMania {
    const PUZZLE: Puzzle = Puzzle { year: 2018, day: 9 };
    const TITLE: &str = "Marble Mania";
    const SAMPLE: Sample = Sample {
        input: "9 players; last marble is worth 25 points\n",
        answers: [Some("32"), Some("22563")],
    };

    fn parse(text: &str) -> Result<Self> {
        let (players, last) = parse::players_and_last_marble(text)?;
        Ok(Self {
            short: Game::new(players, last)?,
            long: Game::new(players, last * PART_2_SCALE)?,
        })
    }

    fn part1(&self) -> Result<Answer> {
        Ok(self.short.high_score().into())
    }

    fn part2(&self) -> Result<Answer> {
        Ok(self.long.high_score().into())
    }
}
