//! Printing events in any format, with the errors that go to stderr beside them.

use crate::output::markdown::Row;
use crate::output::{json, text};
use crate::report::{Event, PartReport, Report, Verdict};
use crate::settings::{Format, Settings};
use crate::solving::day::Day;
use messages::note;
use plaintext::{escaped, excerpt};
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Prints each thing as soon as it is known, so that a part that hangs hides nothing.
pub(crate) struct Printer<'a> {
    options: &'a Settings,
    /// How much of the open report is printed: its heading, its parsing, and then each part.
    stages_printed: usize,
    /// The complete reports of the day that is running.
    reports: Vec<Report>,
    summary: Summary,
    /// After a failure to print, the day goes on, so that a wrong answer still sets the exit status.
    pub(crate) write_error: Option<io::Error>,
}

/// What running some days gave.
#[derive(Debug, Default)]
pub struct Summary {
    /// A failure if any day failed, any answer was wrong, or the results could not be printed.
    pub status: ExitCode,
    /// The reports of each day.
    pub days: Vec<Vec<Report>>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(options: &'a Settings) -> Self {
        let (stages_printed, reports, summary, write_error) = Default::default();
        let mut printer = Self { options, stages_printed, reports, summary, write_error };
        printer.line_if(options.format == Format::Markdown, || Row::HEADER.join("\n"));
        printer
    }

    pub(crate) fn list<'d>(mut self, days: impl Iterator<Item = &'d Day>) -> ExitCode {
        for &Day { puzzle, title, .. } in days {
            self.line_if(self.options.format == Format::Json, || {
                json::line(&json::heading(puzzle, title))
            });
            self.line_if(self.options.format.is_text(), || text::title(puzzle, title));
        }
        self.finish().status
    }

    pub(crate) fn event(&mut self, event: &Event) {
        match event {
            // The times of repeated rounds are known only at the end.
            Event::Progress(_) if self.options.job.rounds > 1 && self.stages_printed > 0 => {}
            Event::Progress(report) => self.new_stages(report),
            Event::End(report) => self.end(report),
            Event::Done => {
                if let Some(row) = Row::of(&self.reports) {
                    self.line_if(self.options.format == Format::Markdown, || row);
                }
                self.summary.days.push(std::mem::take(&mut self.reports));
            }
        }
    }

    pub(crate) fn finish(mut self) -> Summary {
        let rows = self.summary.days.iter().filter_map(|reports| Row::of(reports));
        let total_of_rows = rows.map(|row| row.total()).sum();
        self.line_if(self.options.format == Format::Markdown, || Row::footer(total_of_rows));
        let total = self.summary.days.iter().flatten().map(Report::time).sum();
        self.line_if(self.options.format == Format::Text { has_total: true }, || {
            text::total(total)
        });
        if self.write_error.is_some_and(|error| messages::fail(&error) == ExitCode::FAILURE) {
            self.summary.status = ExitCode::FAILURE;
        }
        self.summary
    }

    fn new_stages(&mut self, report: &Report) {
        let (printed, is_text) = (self.stages_printed, self.options.format.is_text());
        self.line_if(is_text && printed == 0, || text::heading(report));
        if let Some(time) = report.parse_time {
            self.line_if(is_text && printed < 2, || text::parsed(time));
        }
        for part in report.parts.iter().skip(printed.saturating_sub(2)) {
            self.part(report, part);
        }
        self.stages_printed = 1 + usize::from(report.parse_time.is_some()) + report.parts.len();
    }

    fn part(&mut self, report: &Report, part: &PartReport) {
        self.line_if(self.options.format.is_text(), || text::part(report, part));
        self.line_if(self.options.format == Format::Quiet, || text::answer_alone(part));
        let subject = format!("{} part {}", report.case.puzzle, part.number);
        if let Err(error) = &part.outcome {
            self.failure(subject, error);
        } else if report.verdict(part) == Verdict::Wrong {
            let known = excerpt(report.case.known.get(part.number).unwrap_or_default());
            let error = format!("{}: the answer is not the saved {known}", report.case.source);
            self.failure(subject, &error);
        }
    }

    fn end(&mut self, report: &Report) {
        self.new_stages(report);
        for _ in report.parts.len()..report.case.parts.len() {
            self.line_if(self.options.format == Format::Quiet, || "");
        }
        self.line_if(self.options.format == Format::Json, || json::line(&json::report(report)));
        if let Some(error) = report.failure.as_ref().map(|failure| &failure.message) {
            self.line_if(self.options.format.is_text(), text::failed);
            self.failure(report.case.puzzle, error);
        }
        self.stages_printed = 0;
        self.reports.push(report.clone());
    }

    /// The text has no control characters but our colours, which only a terminal gets.
    fn line_if<T: Display>(&mut self, is_wanted: bool, text: impl FnOnce() -> T) {
        if is_wanted && self.write_error.is_none() {
            let line = format!("{}\n", text());
            self.write_error = anstream::stdout().write_all(line.as_bytes()).err();
        }
    }

    fn failure(&mut self, subject: impl Display, error: &str) {
        // A day's `print!` panics with these words if stdout is closed or full. If we can't print
        // either, the day is not at fault, and `finish` reports the cause.
        if !(self.write_error.is_some() && error.contains("failed printing to stdout")) {
            note!("error: {subject}: {}", escaped(error));
            self.summary.status = ExitCode::FAILURE;
        }
    }
}
