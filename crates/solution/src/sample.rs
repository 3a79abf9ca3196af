//! A day's samples, and the test that checks them.

use crate::compare::{Comparison, compare};
use crate::stack::on_deep_stack;
use crate::{Answer, Solution};
use anyhow::{Context, Result, bail};
use messages::note;
use std::iter;

/// An input that may be published, with its answers.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// The text to parse. If it is empty, there is no sample.
    pub input: &'static str,
    /// The answers to parts 1 and 2, where they are known.
    pub answers: [Option<&'static str>; 2],
}

impl Sample {
    /// For a puzzle that has no example.
    pub const NONE: Self = Self { input: "", answers: [None, None] };
}

/// All of a day's samples, without the empty ones.
pub fn samples<S: Solution>() -> Vec<Sample> {
    let all = iter::once(&S::SAMPLE).chain(S::MORE_SAMPLES);
    all.filter(|sample| !sample.input.trim().is_empty()).copied().collect()
}

/// A sample's text, with the line ends of an input and no byte-order mark, however its file was saved.
pub fn text_of(sample: &Sample) -> String {
    plaintext::decode(sample.input.as_bytes()).unwrap_or_else(|_| sample.input.to_owned())
}

/// Checks every known answer of a day's samples. It is meant as the whole body of a test.
///
/// If no sample has an answer, it says so on stderr, where the test harness doesn't hide it.
///
/// # Errors
/// Names the first sample that doesn't parse, or part that doesn't give its known answer.
pub fn check_samples<S: Solution>() -> Result<()> {
    let samples = samples::<S>();
    if samples.iter().all(|sample| sample.answers == [None, None]) {
        let puzzle = S::PUZZLE;
        note!("note: {puzzle} has no sample with an answer, so none is checked");
    }
    for (number, sample) in (1..).zip(samples) {
        on_deep_stack(|| check::<S>(sample))?
            .with_context(|| format!("{} sample {number}", S::PUZZLE))?;
    }
    Ok(())
}

fn check<S: Solution>(sample: Sample) -> Result<()> {
    let day = S::parse_sample(&text_of(&sample))?;
    for ((part, solve), known) in (1..).zip([S::part1, S::part2]).zip(sample.answers) {
        if let Some(known) = known {
            let checked = solve(&day).and_then(|answer| expect(&answer, known));
            checked.with_context(|| format!("part {part}"))?;
        }
    }
    Ok(())
}

fn expect(answer: &Answer, known: &str) -> Result<()> {
    let answer = answer.text().with_context(|| format!("it is unsolved; expected {known}"))?;
    match compare(answer, known) {
        Comparison::Same => Ok(()),
        Comparison::Different => bail!("expected\n{known}\nbut got\n{answer}"),
        Comparison::Unreadable => bail!(
            "this picture has an unknown letter; if it does show {known}, \
             make the picture itself the sample's answer\n{answer}"
        ),
    }
}
