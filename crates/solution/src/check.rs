//! Checking a day against its samples.

use crate::exit::forbid_exit;
use crate::part::Part;
use crate::sample::Sample;
use crate::solution::Solution;
use crate::stack::on_deep_stack;
use crate::verdict::{KnownFrom, Verdict, explain_mismatch, judge};
use anyhow::{Context, Result, bail};
use messages::note;
use std::iter;

/// All of a day's samples, without the empty ones that have no known answer.
pub fn samples<S: Solution>() -> Vec<Sample> {
    let all = iter::once(&S::SAMPLE).chain(S::MORE_SAMPLES);
    all.filter(|sample| !sample.is_empty() || sample.has_known_answer()).copied().collect()
}

/// Checks every known answer of a day's samples. It is meant as the whole body of a test.
///
/// A sample with no known answer is not even parsed, since it may be a wrong guess at the example.
/// If no sample has an answer, it says so on stderr, where the test harness doesn't hide it.
///
/// # Errors
/// Names the first sample that doesn't parse, or part that doesn't give its known answer.
pub fn check_samples<S: Solution>() -> Result<()> {
    let samples = samples::<S>();
    if !samples.iter().any(Sample::has_known_answer) {
        note!("note: {} has no sample with an answer, so none is checked", S::PUZZLE);
    }
    for (number, sample) in (1..).zip(samples) {
        if sample.has_known_answer() {
            let outcome = on_deep_stack(|| forbid_exit(|| check_sample::<S>(sample)))?;
            outcome.with_context(|| format!("{} sample {number}", S::PUZZLE))?;
        }
    }
    Ok(())
}

fn check_sample<S: Solution>(sample: Sample) -> Result<()> {
    let parsed = S::parse_sample(&sample.text_to_solve()?)?;
    for part in Part::BOTH {
        if let Some(known) = sample.answer(part) {
            check_part(&parsed, part, known).with_context(|| format!("part {part}"))?;
        }
    }
    Ok(())
}

fn check_part<S: Solution>(parsed: &S, part: Part, known: &str) -> Result<()> {
    let answer = match part {
        Part::One => parsed.part1()?,
        Part::Two => parsed.part2()?,
    };
    let verdict = judge(&answer, Some(known));
    if verdict == Verdict::Unchecked {
        note!("note: {} part {part}: {known} is unchecked, since a letter is unknown", S::PUZZLE);
    }
    if verdict.passes() {
        return Ok(());
    }
    let mismatch = explain_mismatch(&answer, known, KnownFrom::Sample);
    match answer.text() {
        Some(text) => bail!("{mismatch}; the day gave:\n{}", plaintext::escaped(text)),
        None => bail!(mismatch),
    }
}
