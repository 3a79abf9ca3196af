//! What solving a case gives. These types are serialised as the output of `--json`.

use crate::case::{Case, Source};
use crate::day::Day;
use serde::Serialize;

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
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Outcome {
    Ran { nanos: u64, parse_nanos: u64, parts: Vec<Part> },
    Failed { error: String },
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
    Failed {
        error: String,
    },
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

impl Report {
    pub(crate) fn new(case: &Case, outcome: Outcome) -> Self {
        let (input, sample) = match case.source {
            Source::Sample(_, number) => ("sample".to_owned(), number),
            Source::NoSample => ("sample".to_owned(), None),
            Source::Given(_) | Source::Own(_) => (case.source.name(), None),
        };
        Self { heading: Heading::of(case.day), input, sample, outcome }
    }
}
