//! The report of the case that is being solved.

use crate::recording::event::Progress;
use crate::recording::times::Times;
use crate::report::{Case, Failure, PartResult, Report};
use solution::{Answer, Part};
use std::time::Duration;

/// A report that may still grow. It knows what is running, and so what a failure belongs to.
pub(crate) struct OpenReport {
    pub(crate) report: Report,
    /// The number of the round that is running, unless that is the first.
    later_round: Option<u32>,
}

/// What a failure would belong to.
enum Running {
    Parsing,
    Part(Part),
    LaterRound(u32),
    /// The stages are over, or have stopped at a failure.
    NoStage,
}

impl OpenReport {
    pub(crate) fn new(case: Case) -> Self {
        Self { report: Report::new(case), later_round: None }
    }

    pub(crate) fn add(&mut self, progress: Progress) {
        match progress {
            Progress::ReadFailed(message) => self.fail_outside_stages(message),
            Progress::Parsed(time) => self.report.parse_time = Some(time),
            Progress::PartSolved { answer, time } => self.add_answer(answer, time),
            Progress::Failed(cause) => self.fail(&cause),
            Progress::RoundStarted(number) => self.later_round = Some(number),
            Progress::RoundsEnded(times) => {
                self.later_round = None;
                self.replace_times(times);
            }
        }
    }

    /// Records a failure that belongs neither to the first parse nor to a part.
    pub(crate) fn fail_outside_stages(&mut self, message: String) {
        match &mut self.report.failure {
            Some(earlier) => earlier.message += &format!("; then {message}"),
            None => self.report.failure = Some(Failure { message, is_in_parsing: false }),
        }
    }

    fn running(&self) -> Running {
        if self.report.failure.is_some() {
            Running::NoStage
        } else if let Some(round) = self.later_round {
            Running::LaterRound(round)
        } else if self.report.parse_time.is_none() {
            Running::Parsing
        } else if let Some(&part) = self.report.remaining_parts().first() {
            Running::Part(part)
        } else {
            Running::NoStage
        }
    }

    /// Records a failure of whatever is running.
    fn fail(&mut self, cause: &str) {
        let source = &self.report.case.source;
        let message = format!("{source}: {cause}");
        match self.running() {
            Running::Parsing => {
                self.report.failure = Some(Failure { message, is_in_parsing: true })
            }
            Running::Part(part) => {
                let time = Duration::ZERO;
                self.report.parts.push(PartResult { part, outcome: Err(message), time });
            }
            Running::LaterRound(round) => {
                self.fail_outside_stages(format!("{source}: round {round}: {cause}"))
            }
            Running::NoStage => self.fail_outside_stages(message),
        }
    }

    fn add_answer(&mut self, mut answer: Answer, time: Duration) {
        let Running::Part(part) = self.running() else { return };
        // The last day's part 2 has no puzzle. Once the site has accepted an answer, that replaces
        // the day's, so that the verdict is `Correct`.
        let case = &self.report.case;
        let is_last_star = case.puzzle.is_last() && part == Part::Two && case.source.is_file();
        if is_last_star && let Some(accepted) = case.known.get(part) {
            answer = accepted.into();
        }
        self.report.parts.push(PartResult { part, outcome: Ok(answer), time });
    }

    fn replace_times(&mut self, times: Times) {
        self.report.parse_time = Some(times.parse);
        for result in &mut self.report.parts {
            result.time = times.part(result.part);
        }
    }
}
