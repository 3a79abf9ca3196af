//! Running a day, whatever its type: timed, and with its panics turned into errors.

use anyhow::{Result, anyhow};
use solution::{Answer, Puzzle, Sample, Solution};
use std::cell::Cell;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

pub(crate) struct Day {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: &'static str,
    pub(crate) sample: Sample,
    solve_once: fn(&str, &[u8]) -> Result<Run>,
}

/// An input that parsed.
pub(crate) struct Run {
    /// For parsing and the parts.
    pub(crate) time: Duration,
    pub(crate) parts: Vec<(Result<Answer>, Duration)>,
}

impl Day {
    pub(crate) const fn of<S: Solution>() -> Self {
        Self { puzzle: S::PUZZLE, title: S::TITLE, sample: S::SAMPLE, solve_once: solve_once::<S> }
    }

    /// Solves `parts` from the text `repeat` times, and reports medians. A failure is not repeated.
    pub(crate) fn solve(&self, text: &str, parts: &[u8], repeat: usize) -> Result<Run> {
        let (mut totals, mut part_times) = (Vec::new(), vec![Vec::new(); parts.len()]);
        loop {
            let mut run = (self.solve_once)(black_box(text), parts)?;
            totals.push(run.time);
            part_times.iter_mut().zip(&run.parts).for_each(|(times, part)| times.push(part.1));
            if totals.len() >= repeat || run.parts.iter().any(|(answer, _)| answer.is_err()) {
                run.time = median(totals);
                run.parts
                    .iter_mut()
                    .zip(part_times)
                    .for_each(|(part, times)| part.1 = median(times));
                return Ok(run);
            }
        }
    }
}

fn solve_once<S: Solution>(text: &str, parts: &[u8]) -> Result<Run> {
    let start = Instant::now();
    let day = contained(|| S::parse(text))?;
    let solve_part = |&part: &u8| {
        let start = Instant::now();
        (contained(|| if part == 1 { day.part1() } else { day.part2() }), start.elapsed())
    };
    let parts = parts.iter().map(solve_part).collect();
    Ok(Run { time: start.elapsed(), parts })
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

/// Calls a day's code, and turns its panic into an error with no backtrace.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local! {
        /// `Some` while a day runs, to be filled by its panic.
        static CRASH: Cell<Option<String>> = const { Cell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |crash| match CRASH.take() {
            Some(_) => CRASH.set(Some(crash.to_string().replace('\n', " "))),
            None => usual(crash),
        }));
    });
    CRASH.set(Some(String::new()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    let crash = CRASH.take().unwrap_or_default();
    outcome.unwrap_or_else(|_| Err(anyhow!("the solver has a bug: {crash}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    thread_local!(static PARSES: Cell<usize> = const { Cell::new(0) });

    struct Divider(u32);

    impl Solution for Divider {
        const PUZZLE: Puzzle = Puzzle { year: 2015, day: 1 };
        const TITLE: &str = "Divider";
        const SAMPLE: Sample = Sample { input: "", answers: [None, None] };

        fn parse(text: &str) -> Result<Self> {
            PARSES.set(PARSES.get() + 1);
            Ok(Self(text.parse().expect("a number")))
        }

        fn part1(&self) -> Result<Answer> {
            Ok((12 / self.0).into())
        }

        fn part2(&self) -> Result<Answer> {
            Ok(self.0.into())
        }
    }

    const DAY: Day = Day::of::<Divider>();

    #[test]
    fn a_panic_is_an_error_that_spares_the_other_part() {
        let run = DAY.solve("0", &[1, 2], 1).unwrap();
        let crash = run.parts[0].0.as_ref().unwrap_err().to_string();
        assert!(crash.contains("day.rs") && crash.contains("divide by zero"), "{crash}");
        assert_eq!(run.parts[1].0.as_ref().unwrap().text(), Some("0"));
        assert!(DAY.solve("x", &[1], 1).is_err());
    }

    #[test]
    fn each_repeat_starts_from_the_text() {
        DAY.solve("3", &[1, 2], 5).unwrap();
        assert_eq!(PARSES.get(), 5);
    }

    #[test]
    fn a_median_ignores_outliers() {
        let median_of =
            |all: &[u64]| median(all.iter().copied().map(Duration::from_secs).collect());
        assert_eq!(
            [median_of(&[90, 1, 2]), median_of(&[90, 1, 2, 4])],
            [2, 3].map(Duration::from_secs)
        );
    }
}
