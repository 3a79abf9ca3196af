//! The table of times that `--markdown` prints.

use crate::report::{Report, Source, Verdict};
use itertools::Itertools;
use solution::Puzzle;
use std::fmt;
use std::time::Duration;

/// A day's row. It prints without a line end.
#[derive(Clone, Debug)]
pub struct Row {
    /// What its first cell names.
    pub puzzle: Puzzle,
    title: String,
    /// Parsing, part 1 and part 2.
    cells: [Cell; 3],
}

/// A day's samples share its row, so their times add up.
#[derive(Clone, Debug, Default)]
struct Cell {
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

    /// The line below the rows.
    pub fn footer(total: Duration) -> String {
        format!("| Total | | | | | {total:.1?} |")
    }

    /// The row for one day's reports, if it has any.
    pub fn of(reports: &[Report]) -> Option<Self> {
        let crate::Case { puzzle, title, source, .. } = &reports.first()?.case;
        let mark = if matches!(source, Source::Sample(_)) { " (sample)" } else { "" };
        let mut cells = <[Cell; 3]>::default();
        for report in reports {
            match report.parse_time.filter(|_| report.failure.is_none()) {
                Some(time) => *cells[0].time.get_or_insert_default() += time,
                None => cells[0].problem = Some(Verdict::Failed),
            }
            for part in &report.parts {
                let cell = &mut cells[usize::from(part.number.number())];
                match report.verdict(part) {
                    Verdict::Correct | Verdict::Unchecked => {
                        *cell.time.get_or_insert_default() += part.time;
                    }
                    problem => cell.problem = Some(problem),
                }
            }
        }
        Some(Self { puzzle: *puzzle, title: escape(title) + mark, cells })
    }

    /// The sum of its times.
    pub fn total(&self) -> Duration {
        self.cells.iter().filter_map(|cell| cell.time).sum()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { puzzle, title, cells } = self;
        write!(f, "| {puzzle} | {title} | {} | {:.1?} |", cells.iter().join(" | "), self.total())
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
    let escape = |it: char| match it {
        '\\' | '|' | '`' | '*' | '_' | '~' | '[' | ']' | '<' | '>' | '&' | '$' => format!("\\{it}"),
        _ if it.is_control() => " ".to_owned(),
        _ => it.to_string(),
    };
    title.chars().map(escape).collect()
}
