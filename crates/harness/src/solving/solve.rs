//! Solving a day's cases, once or repeatedly, and passing on each result as soon as it is known.

use crate::options::Options;
use crate::puzzles::inputs::Inputs;
use crate::report::{Event, Part, Report, Source};
use crate::solving::case::Case;
use crate::solving::day::{Day, Stage};
use solution::{Answer, Puzzle};
use std::hint::black_box;
use std::time::{Duration, Instant};

pub(crate) fn solve(day: &Day, options: &Options, emit: &mut dyn FnMut(Event)) {
    let cases = Case::choose(day, options, &Inputs::locate());
    let share = |budget: Duration| budget / cases.len().max(1) as u32;
    let budget = options.budget.map_or(Duration::MAX, share);
    for Case { mut report, text } in cases {
        emit(Event::Progress(report.clone()));
        match text {
            Err(error) => report.error = Some(format!("{error:#}")),
            Ok(_) if report.source == Source::NoSample => {
                let time = Duration::ZERO;
                let unsolved = |&number| Part { number, answer: Ok(Answer::UNSOLVED), time };
                report.parts = report.wanted.iter().map(unsolved).collect();
                report.parse_time = Some(time);
            }
            Ok(text) => repeat(day, &text, &mut report, options.repeat(), budget, emit),
        }
        emit(Event::End(report));
    }
    emit(Event::Done);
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
    let (wanted, is_sample) = (report.wanted.clone(), matches!(report.source, Source::Sample(_)));
    // For parsing, part 1 and part 2.
    let mut times = [const { Vec::new() }; 3];
    let start = Instant::now();
    for round in 1..=rounds {
        report.parse_time = None;
        report.parts.clear();
        let outcome = (day.solve)(black_box(text), is_sample, &wanted, &mut |stage, time| {
            let index = if let Stage::Part(number, _) = stage { number } else { 0 };
            times[usize::from(index)].push(time);
            record(report, stage, time);
            if round == 1 {
                emit(Event::Progress(report.clone()));
            }
        });
        if let Err(error) = outcome {
            report.fail(format!("{error:#}"));
        }
        if report.has_failed() || start.elapsed() / round * (round + 1) > budget {
            break;
        }
    }
    report.parse_time = report.parse_time.map(|_| median(&mut times[0]));
    for part in &mut report.parts {
        part.time = median(&mut times[usize::from(part.number)]);
    }
}

fn record(report: &mut Report, stage: Stage, time: Duration) {
    let Stage::Part(number, answer) = stage else { return report.parse_time = Some(time) };
    let is_last_star = number == 2
        && report.puzzle == Puzzle::last_of(report.puzzle.year)
        && matches!(report.source, Source::File(_));
    let answer = match (answer, report.known_for(number)) {
        (Err(error), _) => return report.fail(format!("{error:#}")),
        // The site takes any answer for this part, so only its being accepted counts.
        (Ok(_), Some(known)) if is_last_star => known.into(),
        (Ok(answer), _) => answer,
    };
    report.parts.push(Part { number, answer: Ok(answer), time });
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
