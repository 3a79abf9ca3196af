//! A day whose answers the test sets.
//!
//! Both parts give `$FAKE_ANSWER`, or `$FAKE_SAMPLE` on the sample, and a few such words are actions.
//! If `$FAKE_PART_1` is set, part 1 gives that instead.

use anyhow::{Result, bail};
use solution::{Answer, Puzzle, Sample, Solution};
use std::cell::Cell;
use std::time::Duration;
use std::{env, process, thread};

pub(crate) struct FakeDay<const YEAR: u16, const DAY: u8> {
    answer: String,
    has_run_part_1: Cell<bool>,
}

impl<const YEAR: u16, const DAY: u8> FakeDay<YEAR, DAY> {
    fn from_variable(name: &str, default: &str) -> Self {
        let answer = env::var(name).unwrap_or(default.to_owned());
        Self { answer, has_run_part_1: Cell::new(false) }
    }

    fn give(&self, answer: &str) -> Result<Answer> {
        match answer {
            "unsolved" => Ok(Answer::UNSOLVED),
            "fail" => bail!("on purpose"),
            "exit" => process::exit(0),
            "print" => {
                println!("debugging");
                Ok(0.into())
            }
            "hang" => {
                thread::sleep(Duration::from_secs(30));
                Ok(0.into())
            }
            "token" => Ok(env::var("AOC_SESSION").unwrap_or("hidden".to_owned()).into()),
            "8 after part 1" => Ok(if self.has_run_part_1.get() { 8 } else { 0 }.into()),
            "9 after part 1" => Ok(if self.has_run_part_1.get() { 9 } else { 0 }.into()),
            _ => Ok(answer.into()),
        }
    }
}

impl<const YEAR: u16, const DAY: u8> Solution for FakeDay<YEAR, DAY> {
    const PUZZLE: Puzzle = Puzzle { year: YEAR, day: DAY };
    const TITLE: &str = "A|B";
    /// Day 13 knows no answer to its sample.
    const SAMPLE: Sample =
        Sample { input: "example", answers: if DAY == 13 { [None; 2] } else { [Some("8"); 2] } };

    fn parse(_: &str) -> Result<Self> {
        Ok(Self::from_variable("FAKE_ANSWER", "32"))
    }

    fn parse_sample(_: &str) -> Result<Self> {
        Ok(Self::from_variable("FAKE_SAMPLE", "8"))
    }

    fn part1(&self) -> Result<Answer> {
        self.has_run_part_1.set(true);
        self.give(&env::var("FAKE_PART_1").unwrap_or(self.answer.clone()))
    }

    fn part2(&self) -> Result<Answer> {
        self.give(&self.answer)
    }
}

impl<const YEAR: u16, const DAY: u8> Drop for FakeDay<YEAR, DAY> {
    fn drop(&mut self) {
        assert_ne!(self.answer, "panic when dropped");
    }
}
