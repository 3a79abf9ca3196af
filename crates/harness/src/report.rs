//! What solving a day gives, and the events in which that is passed on.

use crate::puzzles::answers::Answers;
use solution::{Answer, Comparison, Part, Puzzle, compare};
use std::fmt;
use std::time::Duration;

/// A step in solving a day. A day has a report for its input, or one for each sample.
pub(crate) enum Event {
    /// A report has been started, or has grown by a stage.
    Progress(Report),
    /// That report is complete.
    End(Report),
    /// The day has no more reports.
    Done,
}

/// What a day gave for one input.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: String,
    /// What it ran on.
    pub source: Source,
    /// Whether it ran on a file that has the text of a sample.
    pub copies_sample: bool,
    /// The numbers of the parts to solve.
    pub(crate) wanted: Vec<Part>,
    /// The answers to parts 1 and 2, where they are known.
    pub(crate) known: Answers,
    /// `None` unless the input has been parsed.
    pub(crate) parse_time: Option<Duration>,
    /// The parts that have ended.
    pub parts: Vec<PartReport>,
    /// A failure before the parts, or after them.
    pub(crate) error: Option<String>,
}

/// What a day runs on. It prints as headings and messages call it.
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
pub struct PartReport {
    pub(crate) number: Part,
    /// Its answer, or why it failed.
    pub(crate) answer: Result<Answer, String>,
    pub(crate) time: Duration,
}

/// How a part did. It prints as its name, in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It gave the known answer.
    Correct,
    /// It gave another.
    Wrong,
    /// No answer is known, or this one is a picture that can't be read.
    Unchecked,
    /// It is not written yet.
    Unsolved,
    /// It returned an error, or never returned.
    Failed,
}

impl Report {
    pub(crate) fn new(puzzle: Puzzle, title: &str, source: Source, wanted: &[Part]) -> Self {
        let (title, wanted, known, parts) =
            (title.into(), wanted.into(), Answers::default(), Vec::new());
        let (copies_sample, parse_time, error) = (false, None, None);
        Self { puzzle, title, source, copies_sample, wanted, known, parse_time, parts, error }
    }

    /// Whether the day failed in any stage. A wrong answer is not a failure.
    pub fn has_failed(&self) -> bool {
        self.error.is_some() || self.parts.iter().any(|part| part.answer.is_err())
    }

    /// Judges one of its parts by the known answer.
    pub fn verdict(&self, part: &PartReport) -> Verdict {
        match (part.answer.as_ref().map(Answer::text), self.known_for(part.number)) {
            (Err(_), _) => Verdict::Failed,
            (Ok(None), _) => Verdict::Unsolved,
            (Ok(Some(_)), None) => Verdict::Unchecked,
            (Ok(Some(answer)), Some(known)) => match compare(answer, known) {
                Comparison::Same => Verdict::Correct,
                Comparison::Different => Verdict::Wrong,
                Comparison::Unreadable => Verdict::Unchecked,
            },
        }
    }

    /// The known answer to part 1 or 2.
    pub fn known_for(&self, part: Part) -> Option<&str> {
        self.known.get(part)
    }

    /// The time for parsing and the parts.
    pub(crate) fn time(&self) -> Duration {
        self.parts.iter().map(|part| part.time).chain(self.parse_time).sum()
    }

    /// Records what a part returned.
    pub(crate) fn record(&mut self, number: Part, answer: anyhow::Result<Answer>, time: Duration) {
        let is_last_star = number == Part::Two && self.puzzle == Puzzle::last_of(self.puzzle.year);
        let answer = match (answer, self.known_for(number), &self.source) {
            (Err(error), ..) => return self.fail(&error),
            // The site takes any answer for this part, so only its being accepted counts.
            (_, Some(known), Source::File(_)) if is_last_star => known.into(),
            (Ok(answer), ..) => answer,
        };
        self.parts.push(PartReport { number, answer: Ok(answer), time });
    }

    /// Records a failure of the stage that was running.
    pub(crate) fn fail(&mut self, cause: &anyhow::Error) {
        let error = format!("{}: {cause:#}", self.source);
        match self.parse_time.and(self.wanted.get(self.parts.len())) {
            Some(&number) => {
                self.parts.push(PartReport { number, answer: Err(error), time: Duration::ZERO });
            }
            None => self.error = Some(error),
        }
    }
}

impl PartReport {
    /// Its answer, unless it failed or is unsolved.
    pub fn text(&self) -> Option<&str> {
        self.answer.as_ref().ok()?.text()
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

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
