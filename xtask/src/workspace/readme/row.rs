//! A row of the saved table, and when a new one may replace it.

use crate::workspace::readme::sections::RowLine;
use harness::{DayReport, PuzzleName, Row};
use solution::Puzzle;
use std::time::Duration;

/// A day's row, as it is or will be in the README.
pub(super) struct SavedRow {
    pub(super) puzzle: Puzzle,
    pub(super) total: Duration,
    is_of_sample: bool,
    /// With its line end.
    pub(super) text: String,
}

/// A day's row from the run that has just ended.
pub(crate) struct NewRow {
    pub(super) row: Row,
    is_of_input: bool,
    has_passed: bool,
}

impl SavedRow {
    /// `None` unless the row starts with a puzzle and ends with a time.
    pub(super) fn parse(line: RowLine) -> Option<Self> {
        let puzzle = PuzzleName::parse_exact(line.cells.first()?)?;
        let is_of_sample = line.cells.get(1).is_some_and(|title| title.ends_with(Row::SAMPLE_MARK));
        let total = parse_time(line.cells.iter().rfind(|cell| !cell.is_empty())?)?;
        Some(Self { puzzle, total, is_of_sample, text: line.text })
    }

    /// Why this row must not give way to the new one, if it must not.
    pub(super) fn reason_to_keep(&self, new: &NewRow) -> Option<&'static str> {
        let has_real_times = !self.is_of_sample && !self.total.is_zero();
        if new.row.total().is_zero() {
            Some("the day gave no times")
        } else if has_real_times && !new.is_of_input {
            Some("it is from your input, and the day ran on a sample")
        } else if has_real_times && !new.has_passed {
            Some("the day did not pass")
        } else {
            None
        }
    }
}

impl NewRow {
    /// The title links to `source_url`. `None` if the day has no report.
    pub(crate) fn of(day_report: &DayReport, source_url: &str) -> Option<Self> {
        Some(Self {
            row: Row::of(day_report)?.linked_to(source_url),
            is_of_input: day_report.reports.iter().all(|report| report.case.source.is_file()),
            has_passed: day_report.has_passed(),
        })
    }

    pub(super) fn to_saved(&self, indent: &str, line_end: &str) -> SavedRow {
        SavedRow {
            puzzle: self.row.puzzle,
            total: self.row.total(),
            is_of_sample: !self.is_of_input,
            text: format!("{indent}{}{line_end}", self.row),
        }
    }
}

/// Reads a time as a [`Duration`] prints, such as `1.5ms`.
fn parse_time(text: &str) -> Option<Duration> {
    for (unit, seconds_per_unit) in [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)] {
        if let Some(number) = text.strip_suffix(unit) {
            let number: f64 = number.trim().parse().ok()?;
            return Duration::try_from_secs_f64(number * seconds_per_unit).ok();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_time_reads_as_it_prints() {
        for nanos in [0, 250, 1_500, 2_500_000, 90_500_000_000] {
            let time = Duration::from_nanos(nanos);
            assert_eq!(parse_time(&format!("{time:.1?}")), Some(time));
        }
        for text in ["", "-", "failed", "1.5", "-1s", "NaNs", "1e99s"] {
            assert_eq!(parse_time(text), None, "{text}");
        }
    }
}
