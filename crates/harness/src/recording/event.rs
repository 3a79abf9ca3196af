//! What a day says as it runs. The [`Recorder`](super::recorder::Recorder) makes reports of it.

use crate::recording::times::Times;
use crate::report::Case;
use solution::Answer;
use std::time::Duration;

/// A step in solving a day.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// The day will solve these cases, in this order.
    Planned(Vec<Case>),
    /// The next of those has started.
    CaseStarted,
    /// The case that started last has come a step further.
    Progress(Progress),
    /// The day has nothing more to solve.
    Finished,
}

/// A step in solving one case.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// Its text can't be read, for this reason.
    ReadFailed(String),
    /// Its text was parsed in this time.
    Parsed(Duration),
    /// Its next part has returned.
    PartSolved { answer: Answer, time: Duration },
    /// Whatever was running has returned this error, or has panicked.
    Failed(String),
    /// It is being solved again, only to be timed. The number is 2 or more.
    RoundStarted(u32),
    /// These times replace those of the first round.
    RoundsEnded(Times),
}

impl Progress {
    pub(crate) fn failed(error: &anyhow::Error) -> Self {
        Self::Failed(format!("{error:#}"))
    }
}
