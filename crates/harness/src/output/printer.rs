//! Printing events in any format, with the errors that go to stderr beside them.

use crate::options::{Format, Options};
use crate::output::markdown::Row;
use crate::output::{json, text};
use crate::report::{Event, Part, Report, Verdict};
use messages::note;
use solution::Puzzle;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// Prints each thing as soon as it is known, so that a part that hangs hides nothing.
pub(crate) struct Printer {
    out: Box<dyn Write + Send>,
    format: Format,
    /// The times of repeated rounds are known only at the end.
    is_repeating: bool,
    /// How much of the open report is printed: its heading, its parsing, and then each part.
    stages_printed: usize,
    /// The complete reports of the day that is running, and of those before it.
    reports: Vec<Report>,
    days: Vec<Vec<Report>>,
    /// After a failure to print, the day goes on, so that a wrong answer still sets the exit status.
    write_error: Option<io::Error>,
    has_problems: bool,
}

/// What running some days gave.
#[derive(Debug)]
pub struct Summary {
    /// A failure if any day failed, any answer was wrong, or the results could not be printed.
    pub status: ExitCode,
    /// The reports of each day.
    pub days: Vec<Vec<Report>>,
}

impl Printer {
    pub(crate) fn new(out: Box<dyn Write + Send>, options: &Options) -> Self {
        let mut printer = Self {
            out,
            format: options.format(),
            is_repeating: options.repeat() > 1,
            stages_printed: 0,
            reports: Vec::new(),
            days: Vec::new(),
            write_error: None,
            has_problems: false,
        };
        if printer.format == Format::Markdown {
            printer.line(Row::HEADER.join("\n"));
        }
        printer
    }

    /// Whether stdout has failed, so that no further day need run.
    pub(crate) fn is_closed(&self) -> bool {
        self.write_error.is_some()
    }

    pub(crate) fn listed(&mut self, puzzle: Puzzle, title: &str) {
        match self.format {
            Format::Json => self.line(json::line(&json::heading(puzzle, title))),
            _ => self.line(text::title(puzzle, title)),
        }
    }

    pub(crate) fn event(&mut self, event: &Event) {
        match event {
            Event::Progress(_) if self.is_repeating && self.stages_printed > 0 => {}
            Event::Progress(report) => self.new_stages(report),
            Event::End(report) => {
                self.new_stages(report);
                self.end(report);
                self.stages_printed = 0;
                self.reports.push(report.clone());
            }
            Event::Done => {
                if let (Format::Markdown, Some(row)) = (self.format, Row::of(&self.reports)) {
                    self.line(row);
                }
                self.days.push(std::mem::take(&mut self.reports));
            }
        }
    }

    pub(crate) fn finish(mut self, with_total: bool) -> Summary {
        if self.format == Format::Markdown {
            let rows = self.days.iter().filter_map(|reports| Row::of(reports));
            self.line(Row::footer(rows.map(|row| row.total()).sum()));
        } else if self.format == Format::Text && with_total {
            self.line(text::total(self.days.iter().flatten().map(Report::time).sum()));
        }
        let status = self.write_error.map_or(ExitCode::SUCCESS, |error| messages::fail(&error));
        Summary {
            status: if self.has_problems { ExitCode::FAILURE } else { status },
            days: self.days,
        }
    }

    fn new_stages(&mut self, report: &Report) {
        let (printed, is_text) = (self.stages_printed, self.format == Format::Text);
        if is_text && printed == 0 {
            self.line(text::heading(report));
        }
        if let Some(time) = report.parse_time.filter(|_| is_text && printed < 2) {
            self.line(text::parsed(time));
        }
        for part in report.parts.iter().skip(printed.saturating_sub(2)) {
            self.part(report, part);
        }
        self.stages_printed = 1 + usize::from(report.parse_time.is_some()) + report.parts.len();
    }

    fn part(&mut self, report: &Report, part: &Part) {
        match self.format {
            Format::Text => self.line(text::part(report, part)),
            Format::Quiet => self.line(text::answer_alone(part)),
            Format::Json | Format::Markdown => {}
        }
        let subject = format!("{} part {}", report.puzzle, part.number);
        match (&part.answer, report.known_for(part.number)) {
            (Err(error), _) => self.failure(subject, error),
            (_, Some(known)) if report.verdict(part) == Verdict::Wrong => {
                let (source, known) = (&report.source, plaintext::excerpt(known));
                self.failure(subject, &format!("{source}: the answer is not the saved {known}"));
            }
            _ => {}
        }
    }

    fn end(&mut self, report: &Report) {
        match self.format {
            Format::Text if report.error.is_some() => self.line(text::failed()),
            Format::Quiet => (report.parts.len()..report.wanted.len()).for_each(|_| self.line("")),
            Format::Json => self.line(json::line(&json::report(report))),
            Format::Text | Format::Markdown => {}
        }
        if let Some(error) = &report.error {
            self.failure(report.puzzle, error);
        }
    }

    fn line(&mut self, text: impl Display) {
        if self.write_error.is_none() {
            self.write_error = self.out.write_all(format!("{text}\n").as_bytes()).err();
        }
    }

    fn failure(&mut self, subject: impl Display, error: &str) {
        // A day's `print!` panics with these words if stdout is closed or full. If we can't print
        // either, the day is not at fault, and `finish` reports the cause.
        if !(self.is_closed() && error.contains("failed printing to stdout")) {
            note!("error: {subject}: {}", plaintext::escaped(error));
            self.has_problems = true;
        }
    }
}
