//! Writing results to stdout, and the errors that go with them to stderr.

use crate::output::json::Json;
use crate::output::markdown::Markdown;
use crate::output::quiet::Quiet;
use crate::output::reporter::{Reporter, Silent};
use crate::output::text::Text;
use crate::report::{DayReport, PartResult, Report, Verdict};
use crate::settings::Format;
use messages::note;
use plaintext::{escaped, excerpt};
use solution::Puzzle;
use std::io::{self, Write};
use std::process::ExitCode;

/// Prints the results of one run, and works out its exit status.
pub(crate) struct Printer {
    reporter: Box<dyn Reporter>,
    /// Each failure or wrong answer prints an error, apart from a `println!` that panicked on a closed
    /// pipe. So this decides the exit status.
    has_printed_error: bool,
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
        let mut printer = Self { reporter, has_printed_error: false, write_error: None };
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
        let case = &report.case;
        let subject = format!("{} part {}", case.puzzle, result.part);
        if let Err(message) = &result.outcome {
            self.print_error(&subject, message);
        } else if report.verdict(result) == Verdict::Wrong {
            let known = excerpt(case.known.get(result.part).unwrap_or_default());
            let kind = if case.source.is_file() { "saved" } else { "expected" };
            let message = format!("{}: the answer is not the {kind} {known}", case.source);
            self.print_error(&subject, &message);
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

    /// Ends the run, and returns its exit status.
    pub(crate) fn finish(mut self, day_reports: &[DayReport]) -> ExitCode {
        self.print(self.reporter.run_ended(day_reports));
        let status_of_printing = match &self.write_error {
            // For a closed pipe, this prints nothing and gives a success.
            Some(error) => messages::fail(error),
            None => ExitCode::SUCCESS,
        };
        if self.has_printed_error { ExitCode::FAILURE } else { status_of_printing }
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

    fn print_error(&mut self, subject: &str, message: &str) {
        // A day's `println!` panics with these words if stdout is broken. If we can't print either,
        // the day is not at fault, and `finish` reports the cause.
        if self.is_stdout_broken() && message.contains("failed printing to stdout") {
            return;
        }
        note!("error: {subject}: {}", escaped(message));
        self.has_printed_error = true;
    }
}
