//! What a command is asked to do with its days.

use solution::Part;
use std::path::PathBuf;
use std::time::Duration;

/// What to solve, how to print it, and how long to allow for it.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What each day solves.
    pub job: Job,
    /// How the results are printed.
    pub format: Format,
    /// A day that takes longer is stopped, and has then failed.
    pub timeout: Option<Duration>,
}

/// What a day is asked to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// What it runs on.
    pub input: InputChoice,
    /// The one part to solve, if not both.
    pub part: Option<Part>,
    /// How many times, at most, to parse and solve each case.
    pub max_rounds: u32,
    /// The rounds stop early if another would take the day past this time.
    pub budget: Option<Duration>,
}

/// What a day is asked to run on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputChoice {
    /// The user's own input, or the samples if that is missing and has no saved answer.
    OwnOrSamples,
    /// The user's own input. It is an error if that is missing.
    Own,
    /// This file, or stdin for `-`. Its answers are not known.
    File(PathBuf),
    /// The samples.
    Samples,
    /// The samples, but only for the parts whose answers are known.
    KnownSamples,
    /// Those samples that have this part's answer. Each runs the parts that it runs under
    /// [`Samples`](Self::Samples).
    SamplesAnswering(Part),
}

/// How results are printed on stdout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people.
    Text {
        /// Whether a last line gives the total time, the counts of the verdicts, and the days that
        /// failed.
        has_total: bool,
    },
    /// The answers alone.
    Quiet,
    /// A JSON object for each input or sample.
    Json,
    /// A table of the times.
    Markdown,
    /// Nothing, for a caller that wants the reports themselves.
    Silent,
}

impl Settings {
    /// The same, with a total at the end if the format is text.
    pub fn with_total(mut self) -> Self {
        if self.format.is_text() {
            self.format = Format::Text { has_total: true };
        }
        self
    }
}

impl Job {
    /// Solves both parts, once.
    pub fn once(input: InputChoice) -> Self {
        Self { input, part: None, max_rounds: 1, budget: None }
    }

    /// The parts to solve, in order.
    pub(crate) fn parts(&self) -> Vec<Part> {
        match self.part {
            Some(part) => vec![part],
            None => Part::BOTH.to_vec(),
        }
    }
}

impl Format {
    /// Whether this is the format for people. It alone has a day's own printing in it.
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Text { .. })
    }
}
