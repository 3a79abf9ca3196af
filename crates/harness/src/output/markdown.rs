//! The table of times that `--markdown` prints.

use crate::report::{Outcome, PartOutcome, Verdict};
use crate::solving::case::{Case, Source};
use itertools::Itertools;
use solution::Puzzle;
use std::fmt;
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Table {
    rows: Vec<Row>,
}

struct Row {
    puzzle: Puzzle,
    title: String,
    /// Parsing, part 1 and part 2.
    cells: [Cell; 3],
}

/// A day's samples share its row, so their times add up.
#[derive(Default)]
struct Cell {
    nanos: Option<u64>,
    /// A word that is shown in place of the time.
    problem: Option<&'static str>,
}

impl Table {
    pub(crate) fn add(&mut self, case: &Case, outcome: &Outcome) {
        let puzzle = case.day.puzzle;
        if self.rows.last().is_none_or(|row| row.puzzle != puzzle) {
            let title = match case.source {
                Source::Sample(..) => escape(case.day.title) + " (sample)",
                _ => escape(case.day.title),
            };
            self.rows.push(Row { puzzle, title, cells: Default::default() });
        }
        let cells = &mut self.rows.last_mut().expect("the puzzle has a row").cells;
        let Outcome::Ran { parse_nanos, parts, .. } = outcome else {
            cells[0].problem = Some("failed");
            return;
        };
        *cells[0].nanos.get_or_insert(0) += parse_nanos;
        for part in parts {
            let cell = &mut cells[usize::from(part.part)];
            match &part.outcome {
                PartOutcome::Failed { .. } => cell.problem = Some("failed"),
                PartOutcome::Ran { verdict, nanos, .. } => match verdict {
                    Verdict::Wrong { .. } | Verdict::Unsolved => {
                        cell.problem = Some(verdict.word())
                    }
                    Verdict::Correct | Verdict::Unchecked => *cell.nanos.get_or_insert(0) += nanos,
                },
            }
        }
    }
}

impl Row {
    fn total(&self) -> Duration {
        Duration::from_nanos(self.cells.iter().filter_map(|cell| cell.nanos).sum())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "| Puzzle | Title | Parse | Part 1 | Part 2 | Total |")?;
        writeln!(f, "| --- | --- | ---: | ---: | ---: | ---: |")?;
        for row @ Row { puzzle, title, cells } in &self.rows {
            let cells = cells.iter().join(" | ");
            writeln!(f, "| {puzzle} | {title} | {cells} | {:.1?} |", row.total())?;
        }
        let total: Duration = self.rows.iter().map(Row::total).sum();
        writeln!(f, "| Total | | | | | {total:.1?} |")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.problem, self.nanos) {
            (Some(problem), _) => f.write_str(problem),
            (None, Some(nanos)) => write!(f, "{:.1?}", Duration::from_nanos(nanos)),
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
