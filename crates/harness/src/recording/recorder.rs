//! Making a day's reports from its events, and having each result printed as soon as it is known.

use crate::output::printer::Printer;
use crate::recording::event::{Event, Progress};
use crate::recording::open_report::OpenReport;
use crate::report::{Case, DayReport, Report};
use crate::settings::Job;
use solution::Puzzle;
use std::collections::VecDeque;

/// Follows one day.
pub(crate) struct Recorder<'a> {
    printer: &'a mut Printer,
    /// With several rounds, the times are known only at the end, so the stages are printed then.
    is_repeating: bool,
    /// The cases that have not started.
    planned: VecDeque<Case>,
    /// It stays open until the next case starts or the day ends, since a day may still crash after
    /// its last part.
    open: Option<OpenReport>,
    closed: Vec<Report>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(printer: &'a mut Printer, job: &Job) -> Self {
        Self {
            printer,
            is_repeating: job.max_rounds > 1,
            planned: VecDeque::new(),
            open: None,
            closed: Vec::new(),
        }
    }

    pub(crate) fn record(&mut self, event: Event) {
        match event {
            Event::Planned(cases) => self.planned = cases.into(),
            Event::CaseStarted => {
                if let Some(case) = self.planned.pop_front() {
                    self.start_report(case);
                }
            }
            Event::Progress(progress) => self.add_progress(progress),
            Event::Finished => {}
        }
    }

    /// Records that the day could not be started, or has ended before it finished. If it has named
    /// no case, the failure is reported for the `presumed` one.
    pub(crate) fn record_early_end(&mut self, cause: String, presumed: Case) {
        if self.open.is_some() {
            self.add_progress(Progress::Failed(cause));
        } else {
            let case = self.planned.pop_front().unwrap_or(presumed);
            self.add_unstarted_case(case, cause);
        }
        while let Some(case) = self.planned.pop_front() {
            let message = format!("{}: not run, since the day ended early", case.source);
            self.add_unstarted_case(case, message);
        }
    }

    pub(crate) fn finish(mut self, puzzle: Puzzle) -> DayReport {
        self.close_report();
        let day_report = DayReport { puzzle, reports: self.closed };
        self.printer.day_ended(&day_report);
        day_report
    }

    fn start_report(&mut self, case: Case) -> &mut OpenReport {
        self.close_report();
        let open = OpenReport::new(case);
        self.printer.report_started(&open.report);
        self.open.insert(open)
    }

    fn add_unstarted_case(&mut self, case: Case, message: String) {
        self.start_report(case).fail_outside_stages(message);
    }

    fn add_progress(&mut self, progress: Progress) {
        let Some(open) = &mut self.open else { return };
        let is_parse_result = matches!(progress, Progress::Parsed(_));
        let earlier_parts = open.report.parts.len();
        open.add(progress);
        if self.is_repeating {
            return;
        }
        if is_parse_result {
            self.printer.parsed(&open.report);
        }
        // A failure may or may not have ended a part, and only the report knows.
        if let Some(new_result) = open.report.parts.get(earlier_parts) {
            self.printer.part_ended(&open.report, new_result);
        }
    }

    fn close_report(&mut self) {
        let Some(OpenReport { report, .. }) = self.open.take() else { return };
        if self.is_repeating {
            self.printer.parsed(&report);
            for result in &report.parts {
                self.printer.part_ended(&report, result);
            }
        }
        self.printer.report_ended(&report);
        self.closed.push(report);
    }
}
