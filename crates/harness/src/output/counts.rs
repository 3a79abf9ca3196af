//! How much of a run was checked, for the closing line of the text format.

use crate::report::DayReport;
use itertools::Itertools;
use solution::Verdict;
use std::fmt;

/// The parts that have passed, by their verdict. It prints without the counts that are 0.
#[derive(Default)]
pub(super) struct Counts {
    correct: usize,
    correct_on_samples: usize,
    unchecked: usize,
    unsolved: usize,
}

impl Counts {
    pub(super) fn of(day_reports: &[DayReport]) -> Self {
        let mut counts = Self::default();
        for report in day_reports.iter().flat_map(|day_report| &day_report.reports) {
            for result in &report.parts {
                match report.verdict(result) {
                    Verdict::Correct if report.case.source.is_file() => counts.correct += 1,
                    Verdict::Correct => counts.correct_on_samples += 1,
                    Verdict::Unchecked => counts.unchecked += 1,
                    Verdict::Unsolved => counts.unsolved += 1,
                    Verdict::Missing | Verdict::Wrong | Verdict::Failed => {}
                }
            }
        }
        counts
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.correct, "correct"),
            (self.correct_on_samples, "correct on samples"),
            (self.unchecked, "unchecked"),
            (self.unsolved, "unsolved"),
        ];
        let above_zero = counts.into_iter().filter(|&(count, _)| count > 0);
        f.write_str(&above_zero.map(|(count, words)| format!("{count} {words}")).join(", "))
    }
}
