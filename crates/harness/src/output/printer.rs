//! Writing results to stdout, and the errors that go with them to stderr.

use crate::output::json::Json;
use crate::output::markdown::Markdown;
use crate::output::quiet::Quiet;
use crate::output::reporter::{Reporter, Silent};
use crate::output::text::Text;
use crate::report::{DayReport, PartResult, Report};
use crate::settings::Format;
use messages::note;
use plaintext::escaped;
use solution::Puzzle;
use std::io::{self, Write};
use std::process::ExitCode;

/// Prints the results of one run.
pub(crate) struct Printer {
    reporter: Box<dyn Reporter>,
    /// After a failure to print, the day goes on, so that a wrong answer still sets the exit status.
    write_error: Option<io::Error>,
}

impl Printer {
    /// Starts a run, and prints the format's header if it has one.
    pub(crate) fn start(format: Format) -> Self {
        let reporter: Box<dyn Reporter> = match format {
            Format::Text { has_total } => Box::new(Text { has_total }),
            Format::Quiet => Box::new(Quiet),
            Format::Json => Box::new(Json),
            Format::Markdown => Box::new(Markdown),
            Format::Silent => Box::new(Silent),
        };
        let mut printer = Self { reporter, write_error: None };
        printer.print(printer.reporter.run_started());
        printer
    }

    pub(crate) fn day_listed(&mut self, puzzle: Puzzle, title: &str) {
        self.print(self.reporter.day_listed(puzzle, title));
    }

    pub(crate) fn report_started(&mut self, report: &Report) {
        self.print(self.reporter.report_started(report));
    }

    pub(crate) fn parsed(&mut self, report: &Report) {
        if let Some(time) = report.parse_time {
            self.print(self.reporter.parsed(time));
        }
    }

    pub(crate) fn part_ended(&mut self, report: &Report, result: &PartResult) {
        self.print(self.reporter.part_ended(report, result));
        if let Some(message) = report.error_of(result) {
            self.print_error(&format!("{} part {}", report.case.puzzle, result.part), &message);
        }
    }

    pub(crate) fn report_ended(&mut self, report: &Report) {
        self.print(self.reporter.report_ended(report));
        if let Some(failure) = &report.failure {
            self.print_error(&report.case.puzzle.to_string(), &failure.message);
        }
    }

    pub(crate) fn day_ended(&mut self, day_report: &DayReport) {
        self.print(self.reporter.day_ended(day_report));
    }

    /// Whether a write has failed, as it does when stdout is a closed pipe or on a full disk.
    pub(crate) fn is_stdout_broken(&self) -> bool {
        self.write_error.is_some()
    }

    /// Ends the run, and returns its exit status: that of the reports, unless a write has failed.
    pub(crate) fn finish(mut self, day_reports: &[DayReport]) -> ExitCode {
        self.print(self.reporter.run_ended(day_reports));
        let status_of_printing = match &self.write_error {
            // For a closed pipe, this prints nothing and gives a success.
            Some(error) => messages::fail(error),
            None => ExitCode::SUCCESS,
        };
        let mut errors = day_reports.iter().flat_map(DayReport::errors);
        let has_passed = errors.all(|error| self.is_due_to_broken_stdout(&error));
        if has_passed { status_of_printing } else { ExitCode::FAILURE }
    }

    /// The lines have no control characters but our colours, which only a terminal gets.
    fn print(&mut self, lines: Vec<String>) {
        for line in lines {
            if self.is_stdout_broken() {
                return;
            }
            if let Err(error) = writeln!(anstream::stdout(), "{line}") {
                self.write_error = Some(error);
            }
        }
    }

    fn print_error(&self, subject: &str, message: &str) {
        if !self.is_due_to_broken_stdout(message) {
            note!("error: {subject}: {}", escaped(message));
        }
    }

    /// A day's `println!` panics with these words if stdout is broken. If we can't print either, the
    /// day is not at fault, and `finish` reports the cause.
    fn is_due_to_broken_stdout(&self, error: &str) -> bool {
        self.is_stdout_broken() && error.contains("failed printing to stdout")
    }
}
