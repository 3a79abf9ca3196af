//! Solving each of a day's cases.

use crate::recording::event::{Event, Progress};
use crate::report::Case;
use crate::settings::Job;
use crate::solving::cases::{self, Content, LoadedCase};
use crate::solving::day::Day;
use crate::solving::rounds::Rounds;
use solution::Answer;
use std::time::Duration;

/// Emits every event but [`Event::Finished`], which only a worker sends.
pub(crate) fn solve_day(day: &Day, job: &Job, emit: &mut dyn FnMut(Event)) {
    let cases = cases::load(day, job);
    emit(Event::Planned(cases.iter().map(|loaded| loaded.case.clone()).collect()));

    let day_budget = job.budget.unwrap_or(Duration::MAX);
    for LoadedCase { case, content } in &cases {
        emit(Event::CaseStarted);
        let mut emit_progress = |progress| emit(Event::Progress(progress));
        match content {
            Content::Text(text) => {
                let budget = day_budget / cases.len() as u32;
                let rounds = Rounds { day, case, text, max_rounds: job.max_rounds, budget };
                rounds.run(&mut emit_progress);
            }
            Content::Unreadable(error) => emit_progress(Progress::ReadFailed(format!("{error:#}"))),
            Content::NoSample => emit_unsolved_parts(case, &mut emit_progress),
        }
    }
}

/// With no sample there is nothing to run, but every format still has an entry for each part.
fn emit_unsolved_parts(case: &Case, emit: &mut dyn FnMut(Progress)) {
    let time = Duration::ZERO;
    emit(Progress::Parsed(time));
    for _part in &case.parts {
        emit(Progress::PartSolved { answer: Answer::UNSOLVED, time });
    }
}
