//! Checking a day against its samples.

use crate::answer::Answer;
use crate::compare::{Comparison, compare};
use crate::day::Solution;
use crate::sample::Sample;
use crate::stack::on_deep_stack;
use anyhow::{Context, Result, bail};
use messages::note;
use std::iter;

/// All of a day's samples, without the empty ones.
pub fn samples<S: Solution>() -> Vec<Sample> {
    let all = iter::once(&S::SAMPLE).chain(S::MORE_SAMPLES);
    all.filter(|sample| !sample.input.trim().is_empty()).copied().collect()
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
    let day = S::parse_sample(&sample.text())?;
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
