//! Having each result of a day printed as soon as it is known.

use crate::output::printer::Printer;
use crate::report::{DayReport, Event, Report};
use crate::settings::Job;
use solution::Puzzle;

pub(crate) struct Recorder<'a> {
    printer: &'a mut Printer,
    job: &'a Job,
    printed: Option<Report>,
    closed: Vec<Report>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(printer: &'a mut Printer, job: &'a Job) -> Self {
        Self { printer, job, printed: None, closed: Vec::new() }
    }

    pub(crate) fn record(&mut self, event: &Event) {
        match event {
            Event::Progress(_) if self.job.rounds > 1 && self.printed.is_some() => {}
            Event::Progress(report) => self.print_new_stages(report),
            Event::End(report) => {
                self.print_new_stages(report);
                self.printer.report_ended(report);
                self.closed.extend(self.printed.take());
            }
            Event::Done => {}
        }
    }

    fn print_new_stages(&mut self, report: &Report) {
        if self.printed.is_none() {
            self.printer.report_started(report);
        }
        let printed =
            self.printed.replace(report.clone()).unwrap_or(Report::new(report.case.clone()));
        if printed.parse_time.is_none() {
            self.printer.parsed(report);
        }
        for part in &report.parts[printed.parts.len()..] {
            self.printer.part_ended(report, part);
        }
    }

    pub(crate) fn finish(self, puzzle: Puzzle) -> DayReport {
        let day = DayReport { puzzle, reports: self.closed };
        self.printer.day_ended(&day);
        day
    }
}
