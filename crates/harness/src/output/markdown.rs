//! `--markdown`: a table of times, with a row for each day.

use crate::output::reporter::Reporter;
use crate::report::{DayReport, Report, Source};
use solution::{Part, Puzzle, Verdict};
use std::fmt;
use std::time::Duration;

pub(super) struct Markdown;

impl Reporter for Markdown {
    fn run_started(&self) -> Vec<String> {
        Row::HEADER.map(str::to_owned).to_vec()
    }

    fn day_ended(&self, day_report: &DayReport) -> Vec<String> {
        match Row::of(day_report) {
            Some(row) => vec![row.to_string()],
            None => Vec::new(),
        }
    }

    fn run_ended(&self, day_reports: &[DayReport]) -> Vec<String> {
        let total = day_reports.iter().filter_map(Row::of).map(|row| row.total()).sum();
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

    /// `None` if the day has no report, as under `--known` with no known answer.
    pub fn of(day_report: &DayReport) -> Option<Self> {
        let first = &day_report.reports.first()?.case;
        let mut row = Self {
            puzzle: day_report.puzzle,
            title: escape(&first.title),
            source: first.source.clone(),
            has_failed_elsewhere: false,
            parse: Cell::default(),
            part1: Cell::default(),
            part2: Cell::default(),
        };
        for report in &day_report.reports {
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
            self.parse.add_time(time);
        }
        for result in &report.parts {
            let cell = match result.part {
                Part::One => &mut self.part1,
                Part::Two => &mut self.part2,
            };
            match report.verdict(result) {
                Verdict::Correct | Verdict::Unchecked => cell.add_time(result.time),
                problem => cell.add_problem(problem),
            }
        }
        if let Some(failure) = &report.failure {
            if failure.is_in_parsing {
                self.parse.add_problem(Verdict::Failed);
            } else {
                self.has_failed_elsewhere = true;
            }
        }
    }

    /// The sum of the times that it shows.
    pub fn total(&self) -> Duration {
        let cells = [self.parse, self.part1, self.part2];
        cells.iter().filter(|cell| cell.problem.is_none()).filter_map(|cell| cell.time).sum()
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
    fn add_time(&mut self, time: Duration) {
        self.time = Some(self.time.unwrap_or_default() + time);
    }

    /// An unsolved sample doesn't hide one that has failed or is wrong.
    fn add_problem(&mut self, problem: Verdict) {
        if self
            .problem
            .is_none_or(|earlier| matches!(earlier, Verdict::Unsolved | Verdict::Missing))
        {
            self.problem = Some(problem);
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::answers::Answers;
    use crate::report::{Case, PartResult};
    use pretty_assertions::assert_eq;
    use solution::Answer;

    #[test]
    fn a_cell_of_several_samples_shows_the_worst_of_them_and_adds_no_hidden_time() {
        let puzzle = Puzzle { year: 2018, day: 9 };
        let time = Duration::from_secs(1);
        let sample_giving = |answer| {
            let mut case = Case::new(puzzle, "A", Source::Sample(None), vec![Part::One]);
            case.known = Answers::new(Some("1"), None);
            let parts = vec![PartResult { part: Part::One, outcome: Ok(answer), time }];
            Report { case, parse_time: Some(time), parts, failure: None }
        };
        let answers = [Answer::UNSOLVED, 1.into(), 2.into(), Answer::UNSOLVED];
        let row = Row::of(&DayReport { puzzle, reports: answers.map(sample_giving).into() });
        assert_eq!(row.unwrap().to_string(), "| 2018/9 | A (sample) | 4.0s | wrong | - | 4.0s |");
    }
}
