//! `--quiet`: exactly one line for each part, so that a script can count lines.

use crate::output::reporter::Reporter;
use crate::output::text::printable;
use crate::report::{PartResult, Report};

pub(super) struct Quiet;

impl Reporter for Quiet {
    fn part_ended(&self, _report: &Report, result: &PartResult) -> Vec<String> {
        let answer = printable(&result.spelled_answer().unwrap_or_default());
        vec![answer.replace('\n', "\\n")]
    }

    fn report_ended(&self, report: &Report) -> Vec<String> {
        vec![String::new(); report.remaining_parts().len()]
    }
}
