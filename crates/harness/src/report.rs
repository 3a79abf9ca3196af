//! Solving one case, and judging its answers. These types are serialised as the output of `--json`.

use crate::case::{Case, Source};
use crate::day::{Day, PrintFailed, Stage, Text};
use crate::inputs::Inputs;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use solution::{Answer, Comparison, Puzzle, compare, letters};
use std::time::Duration;

#[derive(Serialize)]
pub(crate) struct Heading {
    pub(crate) year: u16,
    pub(crate) day: u8,
    pub(crate) title: &'static str,
}

#[derive(Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    heading: Heading,
    /// `sample`, `stdin` or a path.
    input: String,
    /// Which sample, if the day has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    sample: Option<usize>,
    #[serde(flatten)]
    pub(crate) outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Outcome {
    Ran { nanos: u64, parse_nanos: u64, parts: Vec<Part> },
    Failed(Failure),
}

#[derive(Serialize)]
pub(crate) struct Failure {
    pub(crate) error: String,
    #[serde(skip)]
    pub(crate) is_from_printing: bool,
}

/// What is known of a report before it is complete.
pub(crate) enum Update<'a> {
    Parsed(Duration),
    Part(&'a Part),
}

#[derive(Serialize)]
pub(crate) struct Part {
    pub(crate) part: u8,
    #[serde(flatten)]
    pub(crate) outcome: PartOutcome,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum PartOutcome {
    Ran {
        #[serde(skip_serializing_if = "Option::is_none")]
        answer: Option<String>,
        /// What the answer spells, if it is a picture that can be read.
        #[serde(skip_serializing_if = "Option::is_none")]
        letters: Option<String>,
        #[serde(flatten)]
        verdict: Verdict,
        nanos: u64,
    },
    Failed(Failure),
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub(crate) enum Verdict {
    Correct,
    Wrong { expected: String },
    Unchecked,
    Unsolved,
}

impl Heading {
    pub(crate) fn of(day: &Day) -> Self {
        Self { year: day.puzzle.year, day: day.puzzle.day, title: day.title }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self { error: format!("{error:#}"), is_from_printing: error.is::<PrintFailed>() }
    }
}

impl Report {
    /// Solves a case, and tells `on_update` of each stage as it ends.
    pub(crate) fn new(
        case: &Case,
        repeat: usize,
        inputs: &Inputs,
        on_update: impl FnMut(Update),
    ) -> Self {
        let outcome = solve(case, repeat, inputs, on_update);
        let outcome = outcome.unwrap_or_else(|error| Outcome::Failed(error.into()));
        let (input, sample) = match case.source {
            Source::Sample(_, number) => ("sample".to_owned(), number),
            Source::NoSample => ("sample".to_owned(), None),
            Source::Given(_) | Source::Own(_) => (case.source.name(), None),
        };
        Self { heading: Heading::of(case.day), input, sample, outcome }
    }
}

fn solve(
    Case { day, source, parts }: &Case,
    repeat: usize,
    inputs: &Inputs,
    mut on_update: impl FnMut(Update),
) -> Result<Outcome> {
    let name = source.name();
    let (text, known) = match source {
        Source::Given(path) => (Inputs::read(path)?, [None, None]),
        Source::Own(_) if !inputs.has_input(day.puzzle) => {
            bail!("{}, or add --sample", inputs.absence(day.puzzle))
        }
        Source::Own(path) => (Inputs::read(path)?, inputs.answers(day.puzzle)?),
        Source::Sample(sample, _) => {
            (sample.text(), sample.answers.map(|it| it.map(str::to_owned)))
        }
        Source::NoSample => {
            let unsolved =
                |&part| Part { part, outcome: judge(&Answer::UNSOLVED, None, Duration::ZERO) };
            let parts: Vec<_> = parts.iter().map(unsolved).collect();
            parts.iter().map(Update::Part).for_each(on_update);
            return Ok(Outcome::Ran { nanos: 0, parse_nanos: 0, parts });
        }
    };
    let text =
        if matches!(source, Source::Sample(..)) { Text::Sample(&text) } else { Text::Input(&text) };
    let is_own_last_day =
        matches!(source, Source::Own(_)) && day.puzzle == Puzzle::last_of(day.puzzle.year);
    let (mut parse_nanos, mut solved) = (0, Vec::new());
    let on_stage = &mut |stage, time: Duration| match stage {
        Stage::Parse => {
            parse_nanos = time.as_nanos() as u64;
            on_update(Update::Parsed(time));
        }
        Stage::Part(part, answer) => {
            let known = known[usize::from(part) - 1].as_deref();
            let outcome = match (answer, known) {
                // The site takes any answer for this part, so only its being accepted counts.
                (Ok(_), Some(known)) if part == 2 && is_own_last_day => {
                    judge(&known.into(), Some(known), time)
                }
                (Ok(answer), _) => judge(&answer, known, time),
                (Err(error), _) => PartOutcome::Failed(error.context(name.clone()).into()),
            };
            let part = Part { part, outcome };
            on_update(Update::Part(&part));
            solved.push(part);
        }
    };
    let time = day.solve(text, parts, repeat, on_stage).with_context(|| name.clone())?;
    Ok(Outcome::Ran { nanos: time.as_nanos() as u64, parse_nanos, parts: solved })
}

fn judge(answer: &Answer, known: Option<&str>, time: Duration) -> PartOutcome {
    let answer = answer.text();
    let verdict = match (answer, known) {
        (None, _) => Verdict::Unsolved,
        (Some(_), None) => Verdict::Unchecked,
        (Some(answer), Some(known)) => match compare(answer, known) {
            Comparison::Same => Verdict::Correct,
            Comparison::Different => Verdict::Wrong { expected: known.to_owned() },
            Comparison::Unreadable => Verdict::Unchecked,
        },
    };
    PartOutcome::Ran {
        answer: answer.map(str::to_owned),
        letters: answer.and_then(letters),
        verdict,
        nanos: time.as_nanos() as u64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsolved_part_is_not_wrong() {
        let outcome = judge(&Answer::UNSOLVED, Some("1"), Duration::ZERO);
        assert!(matches!(outcome, PartOutcome::Ran { verdict: Verdict::Unsolved, .. }));
    }
}
