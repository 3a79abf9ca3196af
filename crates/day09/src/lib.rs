//! 2018 day 9, Marble Mania: the winning score of a game played with a circle of marbles.
//!
//! ```
//! let game = day09::Game::new(9, 25)?;
//! assert_eq!(game.high_score(), 32);
//! assert_eq!(game.high_score_by_playing(), 32);
//! # anyhow::Ok(())
//! ```

mod circle;
mod lookups;
mod parse;
mod progressions;
mod ramps;
mod seats;
mod shortlist;
mod spacing;
mod stream;

use anyhow::{Result, ensure};
use solution::{Answer, Puzzle, Sample, Solution};

const MAX_PLAYERS: u64 = 1_000_000;
const MAX_LAST_MARBLE: u64 = 1_000_000_000_000;
const PART_2_SCALE: u64 = 100;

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

/// One game of marbles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    players: usize,
    last_marble: u64,
}

impl Game {
    /// A game that ends with the marble numbered `last_marble`.
    ///
    /// # Errors
    /// Unless there are 1 to 1,000,000 players, and the last marble is at most 10^12.
    pub fn new(players: u64, last_marble: u64) -> Result<Self> {
        ensure!((1..=MAX_PLAYERS).contains(&players), "a game has 1 to 1,000,000 players");
        ensure!(last_marble <= MAX_LAST_MARBLE, "a game's last marble is at most 10^12");
        Ok(Self { players: players as usize, last_marble })
    }

    /// The winning score, in time that grows as `last_marble^0.75` and memory for the players alone.
    pub fn high_score(self) -> u128 {
        progressions::high_score(self.players, self.last_marble)
    }

    /// The winning score, by placing every marble. This is the plain statement of the rules, and
    /// it needs time and about 8 bytes for each marble.
    pub fn high_score_by_playing(self) -> u128 {
        circle::high_score(self.players, self.last_marble)
    }
}
