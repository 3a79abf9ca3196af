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

    /// Records a failure of whatever is running.
    fn fail(&mut self, cause: &str) {
        let source = &self.report.case.source;
        if let Some(round) = self.later_round.take() {
            self.fail_outside_stages(format!("{source}: round {round}: {cause}"));
            return;
        }
        let message = format!("{source}: {cause}");
        if self.is_parsing() {
            self.report.failure = Some(Failure { message, is_in_parsing: true });
        } else if let Some(part) = self.running_part() {
            let time = Duration::ZERO;
            self.report.parts.push(PartResult { part, outcome: Err(message), time });
        } else {
            self.fail_outside_stages(message);
        }
    }

    fn is_parsing(&self) -> bool {
        self.report.parse_time.is_none() && self.report.failure.is_none()
    }

    fn running_part(&self) -> Option<Part> {
        self.report.parse_time?;
        self.report.remaining_parts().first().copied()
    }

    fn add_answer(&mut self, mut answer: Answer, time: Duration) {
        let Some(part) = self.running_part() else { return };
        let case = &self.report.case;
        // The last day's part 2 has no puzzle, so all that counts is whether the site accepted it.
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
