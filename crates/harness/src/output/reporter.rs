//! What a format has to do.

use crate::report::{DayReport, PartResult, Report};
use solution::Puzzle;
use std::time::Duration;

/// A format. Each method returns the lines to print at one point of a run, by default none.
///
/// The methods are listed in the order in which they are called.
pub(super) trait Reporter: Send {
    fn run_started(&self) -> Vec<String> {
        Vec::new()
    }

    /// `list` calls this for each day, and solves nothing.
    fn day_listed(&self, _puzzle: Puzzle, _title: &str) -> Vec<String> {
        Vec::new()
    }

    fn report_started(&self, _report: &Report) -> Vec<String> {
        Vec::new()
    }

    fn parsed(&self, _time: Duration) -> Vec<String> {
        Vec::new()
    }

    fn part_ended(&self, _report: &Report, _result: &PartResult) -> Vec<String> {
        Vec::new()
    }

    fn report_ended(&self, _report: &Report) -> Vec<String> {
        Vec::new()
    }

    fn day_ended(&self, _day_report: &DayReport) -> Vec<String> {
        Vec::new()
    }

    fn run_ended(&self, _day_reports: &[DayReport]) -> Vec<String> {
        Vec::new()
    }
}

/// Prints nothing.
pub(super) struct Silent;

impl Reporter for Silent {}
