//! `--markdown`: a table of times, with a row for each day.

use crate::output::reporter::Reporter;
use crate::report::{DayReport, Report, Source, Verdict};
use solution::{Part, Puzzle};
use std::fmt;
use std::time::Duration;

pub(super) struct Markdown;

impl Reporter for Markdown {
    fn run_started(&self) -> Vec<String> {
        Row::HEADER.map(str::to_owned).to_vec()
    }

    fn day_ended(&self, day: &DayReport) -> Vec<String> {
        match Row::of(day) {
            Some(row) => vec![row.to_string()],
            None => Vec::new(),
        }
    }

    fn run_ended(&self, days: &[DayReport]) -> Vec<String> {
        let total = days.iter().filter_map(Row::of).map(|row| row.total()).sum();
        vec![Row::footer(total)]
    }
}

/// A day's row in the table of times. It prints without a line end.
#[derive(Clone, Debug)]
pub struct Row {
    /// Whose row it is.
    pub puzzle: Puzzle,
    /// As Markdown.
    title: String,
    source: Source,
    /// Whether the day failed at a point that has no cell, such as compiling.
    has_failed_elsewhere: bool,
    parse: Cell,
    part1: Cell,
    part2: Cell,
}

/// What a row shows for parsing or for a part.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    /// A day's samples share its row, so their times add up.
    time: Option<Duration>,
    /// What is shown in place of the time.
    problem: Option<Verdict>,
}

impl Row {
    /// The two lines above the rows.
    pub const HEADER: [&str; 2] = [
        "| Puzzle | Title | Parse | Part 1 | Part 2 | Total |",
        "| --- | --- | ---: | ---: | ---: | ---: |",
    ];

    /// How many cells each row has.
    pub const COLUMN_COUNT: usize = 6;

    /// What ends the title's cell if the times are those of samples.
    pub const SAMPLE_MARK: &str = "(sample)";

    /// The first cell of the line below the rows.
    pub const TOTAL_LABEL: &str = "Total";

    /// The line below the rows.
    pub fn footer(total: Duration) -> String {
        format!("| {} | | | | | {total:.1?} |", Self::TOTAL_LABEL)
    }

    /// A day's row, unless it had nothing to run on.
    pub fn of(day: &DayReport) -> Option<Self> {
        let first = &day.reports.first()?.case;
        let mut row = Self {
            puzzle: day.puzzle,
            title: escape(&first.title),
            source: first.source.clone(),
            has_failed_elsewhere: false,
            parse: Cell::default(),
            part1: Cell::default(),
            part2: Cell::default(),
        };
        for report in &day.reports {
            row.add(report);
        }
        Some(row)
    }

    /// The same row, with its title as a link. The address must be percent-encoded.
    pub fn linked_to(self, url: &str) -> Self {
        Self { title: format!("[{}]({url})", self.title), ..self }
    }

    fn add(&mut self, report: &Report) {
        if let Some(time) = report.parse_time {
            self.parse.add(time);
        }
        for part in &report.parts {
            let cell = match part.number {
                Part::One => &mut self.part1,
                Part::Two => &mut self.part2,
            };
            match report.verdict(part) {
                Verdict::Correct | Verdict::Unchecked => cell.add(part.time),
                problem => cell.problem = Some(problem),
            }
        }
        if let Some(failure) = &report.failure {
            if failure.is_in_parsing {
                self.parse.problem = Some(Verdict::Failed);
            } else {
                self.has_failed_elsewhere = true;
            }
        }
    }

    /// The sum of its times.
    pub fn total(&self) -> Duration {
        [self.parse, self.part1, self.part2].iter().filter_map(|cell| cell.time).sum()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "| {} | {}", self.puzzle, self.title)?;
        if self.has_failed_elsewhere {
            write!(f, " (failed)")?;
        }
        if self.source.is_sample() {
            write!(f, " {}", Self::SAMPLE_MARK)?;
        }
        write!(f, " | {} | {} | {} | {:.1?} |", self.parse, self.part1, self.part2, self.total())
    }
}

impl Cell {
    fn add(&mut self, time: Duration) {
        self.time = Some(self.time.unwrap_or_default() + time);
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.problem, self.time) {
            (Some(problem), _) => problem.fmt(f),
            (None, Some(time)) => write!(f, "{time:.1?}"),
            (None, None) => f.write_str("-"),
        }
    }
}

/// Keeps a title from ending its cell or its row, or from being read as markup.
fn escape(title: &str) -> String {
    let mut escaped = String::new();
    for character in title.chars() {
        if r"\|`*_~[]<>&$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}
