//! What solving a day gives.
//!
//! A day runs on one or more [`Case`]s: a file, or each of its samples. Each case gets exactly one
//! [`Report`]. Solving a case has up to three *stages*: parsing, part 1 and part 2.

use crate::puzzles::answers::Answers;
use solution::{Answer, KnownFrom, Part, Puzzle, Verdict, explain_mismatch, judge, letters};
use std::fmt;
use std::time::Duration;

/// What a day gave, for all of its cases.
#[derive(Clone, Debug)]
pub struct DayReport {
    /// The puzzle that it was to solve.
    pub puzzle: Puzzle,
    /// It is empty only if the day was asked for known samples, and has none.
    pub reports: Vec<Report>,
}

/// What a day gave for one case.
#[derive(Clone, Debug)]
pub struct Report {
    /// What it was to solve.
    pub case: Case,
    /// `None` unless the text has been parsed.
    pub(crate) parse_time: Option<Duration>,
    /// The parts that have ended, in order.
    pub(crate) parts: Vec<PartResult>,
    /// A failure before the parts, or after them.
    pub failure: Option<Failure>,
}

/// One input of a day, and what is known about it before it is solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: String,
    /// Where its text comes from.
    pub source: Source,
    /// The parts to solve, in order.
    pub(crate) parts: Vec<Part>,
    /// What its answers are judged by.
    pub known: Answers,
    /// Whether it is a file that has the text of a sample.
    pub copies_sample: bool,
}

/// Where a case's text comes from. It prints as headings and messages call it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file or stdin, by its name.
    File(String),
    /// A sample, with its number if the day has several.
    Sample(Option<usize>),
    /// A sample would run, but the day has none.
    NoSample,
}

/// What one part gave.
#[derive(Clone, Debug)]
pub struct PartResult {
    pub(crate) part: Part,
    /// What it returned, or why it failed. The last day's part 2 has the accepted answer instead.
    pub(crate) outcome: Result<Answer, String>,
    pub(crate) time: Duration,
}

/// A failure that is not a part's: one in parsing, or one outside the stages, such as a missing file.
#[derive(Clone, Debug)]
pub struct Failure {
    pub(crate) message: String,
    /// Whether it happened in the day's `parse`, in the first round.
    pub(crate) is_in_parsing: bool,
}

impl DayReport {
    /// Whether every part has passed, and nothing else has failed.
    pub fn has_passed(&self) -> bool {
        self.errors().is_empty()
    }

    /// Each reason why it has not passed.
    pub(crate) fn errors(&self) -> Vec<String> {
        let mut errors = Vec::new();
        for report in &self.reports {
            errors.extend(report.parts.iter().filter_map(|result| report.error_of(result)));
            errors.extend(report.failure.iter().map(|failure| failure.message.clone()));
        }
        errors
    }

    pub(crate) fn time(&self) -> Duration {
        self.reports.iter().map(Report::time).sum()
    }
}

impl Report {
    pub(crate) fn new(case: Case) -> Self {
        Self { case, parse_time: None, parts: Vec::new(), failure: None }
    }

    /// What a part gave, if it ran.
    pub fn part(&self, part: Part) -> Option<&PartResult> {
        self.parts.iter().find(|result| result.part == part)
    }

    /// The case's parts that have not ended.
    pub(crate) fn remaining_parts(&self) -> &[Part] {
        &self.case.parts[self.parts.len()..]
    }

    /// Judges one of its parts by the known answer.
    pub fn verdict(&self, result: &PartResult) -> Verdict {
        match &result.outcome {
            Ok(answer) => judge(answer, self.case.known.get(result.part)),
            Err(_) => Verdict::Failed,
        }
    }

    /// Whether a part of a file is unchecked only because its answer is not known.
    pub fn lacks_known_answer(&self) -> bool {
        let lacks_it = |result: &PartResult| {
            self.verdict(result) == Verdict::Unchecked && self.case.known.get(result.part).is_none()
        };
        self.case.source.is_file() && self.parts.iter().any(lacks_it)
    }

    /// Why one of its parts doesn't pass. `None` if it does.
    pub(crate) fn error_of(&self, result: &PartResult) -> Option<String> {
        if self.verdict(result).passes() {
            return None;
        }
        let answer = match &result.outcome {
            Ok(answer) => answer,
            Err(message) => return Some(message.clone()),
        };
        let Case { source, known, .. } = &self.case;
        let known = known.get(result.part).unwrap_or_default();
        let known_from = if source.is_file() { KnownFrom::SavedAnswers } else { KnownFrom::Sample };
        Some(format!("{source}: {}", explain_mismatch(answer, known, known_from)))
    }

    /// The time for parsing and the parts.
    pub(crate) fn time(&self) -> Duration {
        let parts: Duration = self.parts.iter().map(|result| result.time).sum();
        self.parse_time.unwrap_or_default() + parts
    }
}

impl Case {
    /// A case with no known answers.
    pub(crate) fn new(puzzle: Puzzle, title: &str, source: Source, parts: Vec<Part>) -> Self {
        let title = title.to_owned();
        Self { puzzle, title, source, parts, known: Answers::default(), copies_sample: false }
    }
}

impl Source {
    /// Whether it is a file or stdin.
    pub fn is_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    pub(crate) fn is_sample(&self) -> bool {
        matches!(self, Self::Sample(_))
    }
}

impl PartResult {
    /// Its answer, unless it failed or is unsolved.
    pub(crate) fn answer(&self) -> Option<&str> {
        self.outcome.as_ref().ok()?.text()
    }

    /// Its answer as the site takes it: the letters of a picture, if they can be read.
    pub fn spelled_answer(&self) -> Option<String> {
        let answer = self.answer()?;
        Some(letters(answer).unwrap_or_else(|| answer.to_owned()))
    }

    /// Whether it returned an error, or never returned. A wrong answer is not a failure.
    pub fn has_failed(&self) -> bool {
        self.outcome.is_err()
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(name) => f.write_str(name),
            Self::Sample(Some(number)) => write!(f, "sample {number}"),
            Self::Sample(None) => f.write_str("sample"),
            Self::NoSample => f.write_str("no sample"),
        }
    }
}
