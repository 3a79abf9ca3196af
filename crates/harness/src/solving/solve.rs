//! Solving a day's cases, once or repeatedly, and passing on each result as soon as it is known.

use crate::report::{Event, Report};
use crate::settings::Job;
use crate::solving::cases::{self, Content, LoadedCase};
use crate::solving::day::Day;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Emits every event but `Done`, which is the caller's to add.
pub(crate) fn solve(day: &Day, job: &Job, emit: &mut dyn FnMut(Event)) {
    let cases = cases::load(day, job);
    let budget = job.budget.unwrap_or(Duration::MAX) / cases.len().max(1) as u32;
    for LoadedCase { case, content } in cases {
        let mut report = Report::new(case);
        emit(Event::Progress(report.clone()));
        match content {
            Content::Text(text) => repeat(day, &text, &mut report, job.rounds, budget, emit),
            Content::Unreadable(error) => {
                report.failure =
                    Some(crate::Failure { message: format!("{error:#}"), is_in_parsing: false });
            }
            Content::NoSample => {
                report.parse_time = Some(Duration::ZERO);
                for part in job.parts() {
                    report.record(part, Ok(solution::Answer::UNSOLVED), Duration::ZERO);
                }
            }
        }
        emit(Event::End(report));
    }
}

/// Solves up to `rounds` times, while another round fits in the budget, and leaves the median times
/// in the report. Only the first round shows its progress, and a failure is not repeated.
fn repeat(
    day: &Day,
    text: &str,
    report: &mut Report,
    rounds: u32,
    budget: Duration,
    emit: &mut dyn FnMut(Event),
) {
    let (mut times, start) = ([const { Vec::new() }; 3], Instant::now());
    for round in 1..=rounds {
        (report.parse_time, report.parts) = (None, Vec::new());
        let show = &mut |it: &Report| _ = (round == 1).then(|| emit(Event::Progress(it.clone())));
        (day.solve)(black_box(text), report, show).unwrap_or_else(|error| report.fail(&error));
        stage_times(report).zip(&mut times).for_each(|(time, all)| all.push(*time));
        if report.has_failed() || start.elapsed() / round * (round + 1) > budget {
            break;
        }
    }
    stage_times(report).zip(&mut times).for_each(|(time, all)| *time = median(all));
}

fn stage_times(report: &mut Report) -> impl Iterator<Item = &mut Duration> {
    report.parse_time.iter_mut().chain(report.parts.iter_mut().map(|part| &mut part.time))
}

fn median(times: &mut [Duration]) -> Duration {
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_median_ignores_outliers() {
        let median_of = |all: &[u64]| {
            median(&mut all.iter().copied().map(Duration::from_secs).collect::<Vec<_>>())
        };
        assert_eq!(
            [median_of(&[90, 1, 2]), median_of(&[90, 1, 2, 4])],
            [2, 3].map(Duration::from_secs)
        );
    }
}
