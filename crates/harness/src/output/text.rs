//! The lines of the default format, and of `--quiet`.

use crate::report::{PartReport, Report, Source, Verdict};
use clap::builder::styling::{AnsiColor, Style};
use plaintext::escaped;
use solution::{Puzzle, letters};
use std::time::Duration;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

pub(crate) fn title(Puzzle { year, day }: Puzzle, title: &str) -> String {
    format!("{year} day {day}: {}", escaped(title))
}

pub(crate) fn heading(report: &Report) -> String {
    format!(
        "{BOLD}{}{BOLD:#}  ({})",
        title(report.case.puzzle, &report.case.title),
        report.case.source
    )
}

pub(crate) fn parsed(time: Duration) -> String {
    format!("  {DIM}{:42}  {time:>8.1?}{DIM:#}", "parse")
}

pub(crate) fn failed() -> String {
    format!("  {BAD}failed{BAD:#}")
}

pub(crate) fn total(time: Duration) -> String {
    format!("{BOLD}total{BOLD:#} {time:.1?}")
}

pub(crate) fn part(report: &Report, part @ PartReport { number, time, .. }: &PartReport) -> String {
    let verdict = report.verdict(part);
    let style = match verdict {
        Verdict::Failed => return format!("  part {number}{}", failed()),
        Verdict::Correct => GOOD,
        Verdict::Wrong => BAD,
        Verdict::Unchecked | Verdict::Unsolved => DIM,
    };
    let mark = if matches!(report.case.source, Source::Sample(_)) { " (sample)" } else { "" };
    let verdict = format!("{verdict}{mark}");
    let (answer, picture) = match shown(part.answer().unwrap_or("-")) {
        picture if picture.contains('\n') => {
            (part.answer().and_then(letters).unwrap_or("(below)".into()), picture)
        }
        answer => (answer, String::new()),
    };
    let line = format!(
        "  part {number}  {answer:14}  {style}{verdict:18}{style:#}  {DIM}{time:>8.1?}{DIM:#}"
    );
    picture.lines().fold(line, |lines, row| lines + "\n    " + row)
}

/// Some answers are pictures, and a script counts on one line for each part.
pub(crate) fn answer_alone(part: &PartReport) -> String {
    shown(part.answer().unwrap_or_default()).replace('\n', "\\n")
}

/// The white space around a one-line answer doesn't count, but that of a picture is part of it.
fn shown(answer: &str) -> String {
    escaped(if answer.trim().contains('\n') { answer } else { answer.trim() })
}
