//! Days with various samples.

use crate::puzzles::*;
use anyhow::Result;
use solution::{Answer, Puzzle, Sample, Solution};
use std::process;

const LETTER_L: &str = "#...\n#...\n#...\n#...\n#...\n####";
const NO_LETTER: &str = "####\n#..#\n#..#\n#..#\n#..#\n####";

/// Part 1 is the sample itself, and part 2 is 1. Parsing the sample `exit` ends the process.
pub(crate) struct Echo<const YEAR: u16, const DAY: u8>(String);

impl<const YEAR: u16, const DAY: u8> Solution for Echo<YEAR, DAY> {
    const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
    const TITLE: &str = match Self::PUZZLE {
        NO_SAMPLE => "A|b\\\n*c*",
        _ => "Echo",
    };
    const MORE_SAMPLES: &[Sample] = match Self::PUZZLE {
        NO_ANSWERS => &[Sample { input: "a", answers: [None, None] }],
        SAMPLE_FOR_EACH_PART => &[
            Sample { input: "a", answers: [Some("a"), None] },
            // A blank sample is skipped, and gets no number.
            Sample { input: " \n", answers: [None, None] },
            Sample { input: "b", answers: [None, Some("1")] },
        ],
        PICTURES => &[
            Sample { input: LETTER_L, answers: [Some("L"), None] },
            Sample { input: NO_LETTER, answers: [Some("D"), None] },
        ],
        SAVED_BY_WINDOWS => &[Sample { input: "\u{feff}a\r\nb\r\n\r\n", answers: [None, None] }],
        SECOND_SAMPLE_EXITS => &[
            Sample { input: "a", answers: [None, Some("1")] },
            Sample { input: "exit", answers: [None, None] },
            Sample { input: "c", answers: [None, Some("1")] },
        ],
        _ => &[],
    };

    fn parse(_: &str) -> Result<Self> {
        unreachable!("samples go through parse_sample")
    }

    fn parse_sample(text: &str) -> Result<Self> {
        if text == "exit" {
            process::exit(0);
        }
        Ok(Self(text.to_owned()))
    }

    fn part1(&self) -> Result<Answer> {
        Ok(self.0.as_str().into())
    }

    fn part2(&self) -> Result<Answer> {
        Ok(1.into())
    }
}
