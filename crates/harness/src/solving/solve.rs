//! Solving each of a day's cases.

use crate::event::Progress;
use crate::open_report::OpenReport;
use crate::report::Event;
use crate::settings::Job;
use crate::solving::cases::{self, Content, LoadedCase};
use crate::solving::day::Day;
use crate::solving::rounds::Rounds;
use solution::Answer;
use std::time::Duration;

/// Emits every event but [`Event::Done`], which is the caller's to add.
pub(crate) fn solve_day(day: &Day, job: &Job, emit: &mut dyn FnMut(Event)) {
    let cases = cases::load(day, job);

    let day_budget = job.budget.unwrap_or(Duration::MAX);
    for LoadedCase { case, content } in &cases {
        let mut open = OpenReport::new(case.clone());
        emit(Event::Progress(open.report.clone()));
        let mut emit_progress = |progress| {
            let is_shown = !matches!(progress, Progress::RoundStarted(_));
            open.add(progress);
            if is_shown {
                emit(Event::Progress(open.report.clone()));
            }
        };
        match content {
            Content::Text(text) => {
                let budget = day_budget / cases.len() as u32;
                let rounds = Rounds { day, case, text, max_rounds: job.rounds, budget };
                rounds.run(&mut emit_progress);
            }
            Content::Unreadable(error) => emit_progress(Progress::ReadFailed(format!("{error:#}"))),
            Content::NoSample => {
                let time = Duration::ZERO;
                emit_progress(Progress::Parsed(time));
                for _part in &case.parts {
                    emit_progress(Progress::PartSolved { answer: Answer::UNSOLVED, time });
                }
            }
        }
        emit(Event::End(open.report));
    }
}
