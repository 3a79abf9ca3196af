//! A day for each of the [`CASES`], whose sample is that case.

use crate::cases::CASES;
use anyhow::{Result, bail};
use harness::Day;
use solution::{Answer, Puzzle, Sample, Solution};
use std::process::ExitCode;

/// Part 1 is the input itself.
struct Judged<const CASE: usize>(String);

impl<const CASE: usize> Solution for Judged<CASE> {
    const PUZZLE: Puzzle = Puzzle { year: 2018, day: 9 };
    const TITLE: &str = "Judged";
    const SAMPLE: Sample =
        Sample { input: CASES[CASE].given, answers: [Some(CASES[CASE].known), None] };

    fn parse(text: &str) -> Result<Self> {
        Ok(Self(text.to_owned()))
    }

    fn part1(&self) -> Result<Answer> {
        match self.0.as_str() {
            "unsolved" => Ok(Answer::UNSOLVED),
            "fail" => bail!("on purpose"),
            text => Ok(text.into()),
        }
    }

    fn part2(&self) -> Result<Answer> {
        Ok(Answer::UNSOLVED)
    }
}

/// Acts as the `runner`, as the day's `test`, or else as the day's own program.
pub(crate) fn main(case: usize, program: &str) -> ExitCode {
    // A sample is a constant, so each case needs a type of its own.
    macro_rules! mains {
        ($($case:literal)*) => { [$(main_for::<$case>),*] };
    }
    let mains: [fn(&str) -> ExitCode; CASES.len()] = mains!(0 1 2 3 4 5 6 7 8 9 10 11 12 13);
    mains[case](program)
}

fn main_for<const CASE: usize>(program: &str) -> ExitCode {
    match program {
        "runner" => harness::main(&[Day::of::<Judged<CASE>>()]),
        "test" => match solution::check_samples::<Judged<CASE>>() {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => messages::fail(error.as_ref()),
        },
        _ => harness::day_main::<Judged<CASE>>(),
    }
}
