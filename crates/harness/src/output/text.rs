//! The default format, for people.

use crate::output::counts::Counts;
use crate::output::reporter::Reporter;
use crate::report::{DayReport, PartResult, Report};
use clap::builder::styling::{AnsiColor, Style};
use itertools::Itertools;
use plaintext::escaped;
use solution::{Puzzle, Verdict, letters};
use std::time::Duration;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

const ANSWER_WIDTH: usize = 14;
const VERDICT_WIDTH: usize = 18;
/// The width of a part's line between its indent and its time.
const LABEL_WIDTH: usize = "part 1  ".len() + ANSWER_WIDTH + "  ".len() + VERDICT_WIDTH;

pub(super) struct Text {
    pub(super) has_total: bool,
}

impl Reporter for Text {
    fn day_listed(&self, puzzle: Puzzle, title: &str) -> Vec<String> {
        vec![heading(puzzle, title)]
    }

    fn report_started(&self, report: &Report) -> Vec<String> {
        let heading = heading(report.case.puzzle, &report.case.title);
        vec![format!("{BOLD}{heading}{BOLD:#}  ({})", report.case.source)]
    }

    fn parsed(&self, time: Duration) -> Vec<String> {
        vec![format!("  {DIM}{:LABEL_WIDTH$}  {time:>8.1?}{DIM:#}", "parse")]
    }

    fn part_ended(&self, report: &Report, result: &PartResult) -> Vec<String> {
        if result.has_failed() {
            return vec![format!("  part {}  {BAD}failed{BAD:#}", result.part)];
        }
        let answer = result.answer().unwrap_or("-");
        let printed = printable(answer);
        if !printed.contains('\n') {
            return vec![part_line(report, result, &printed)];
        }
        let letters = letters(answer);
        let mut lines = vec![part_line(report, result, letters.as_deref().unwrap_or("(below)"))];
        for row in printed.lines() {
            lines.push(format!("    {row}"));
        }
        lines
    }

    fn report_ended(&self, report: &Report) -> Vec<String> {
        match report.failure {
            Some(_) => vec![format!("  {BAD}failed{BAD:#}")],
            None => Vec::new(),
        }
    }

    fn run_ended(&self, day_reports: &[DayReport]) -> Vec<String> {
        if !self.has_total {
            return Vec::new();
        }
        let total: Duration = day_reports.iter().map(DayReport::time).sum();
        let mut line = format!("{BOLD}total{BOLD:#} {total:.1?}");
        let counts = Counts::of(day_reports).to_string();
        if !counts.is_empty() {
            line += &format!("; {counts}");
        }
        let failed = day_reports
            .iter()
            .filter(|day_report| !day_report.has_passed())
            .map(|day_report| day_report.puzzle)
            .join(", ");
        if !failed.is_empty() {
            line += &format!("; {BAD}failed{BAD:#}: {failed}");
        }
        vec![line]
    }
}

fn heading(puzzle: Puzzle, title: &str) -> String {
    format!("{} day {}: {}", puzzle.year, puzzle.day, escaped(title))
}

fn part_line(report: &Report, result: &PartResult, answer: &str) -> String {
    let verdict = report.verdict(result);
    let style = match verdict {
        Verdict::Correct => GOOD,
        Verdict::Missing | Verdict::Wrong | Verdict::Failed => BAD,
        Verdict::Unchecked | Verdict::Unsolved => DIM,
    };
    let mark = if report.case.source.is_sample() { " (sample)" } else { "" };
    let verdict = format!("{verdict}{mark}");
    let verdict = format!("{style}{verdict:VERDICT_WIDTH$}{style:#}");
    let time = format!("{DIM}{:>8.1?}{DIM:#}", result.time);
    format!("  part {}  {answer:ANSWER_WIDTH$}  {verdict}  {time}", result.part)
}

/// An answer with its control characters escaped. The white space around a one-line answer is left
/// out, but that around several lines stays, since it may be part of a picture.
pub(super) fn printable(answer: &str) -> String {
    let is_multiline = answer.trim().contains('\n');
    if is_multiline { escaped(answer) } else { escaped(answer.trim()) }
}
