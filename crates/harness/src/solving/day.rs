//! Running a day, whatever its type: timed, and with its panics turned into errors.

use anyhow::{Result, anyhow};
use solution::{Answer, Puzzle, Sample, Solution};
use std::cell::Cell;
use std::env;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

/// A day, without its type.
pub struct Day {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: &'static str,
    pub(crate) samples: fn() -> Vec<Sample>,
    solve_once: fn(&str, bool, &[u8], OnStage) -> Result<Duration>,
}

/// A stage of solving that has ended.
pub(crate) enum Stage {
    Parse,
    Part(u8, Result<Answer>),
}

type OnStage<'a> = &'a mut dyn FnMut(Stage, Duration);

impl Day {
    /// The day that a [`Solution`] solves.
    pub const fn of<S: Solution>() -> Self {
        Self {
            puzzle: S::PUZZLE,
            title: S::TITLE,
            samples: solution::samples::<S>,
            solve_once: solve_once::<S>,
        }
    }

    /// Solves `parts` from the text, and returns the time for parsing and the parts.
    ///
    /// Each stage is handed over as it ends, unless `repeat` asks for the medians of several rounds.
    /// A failure is not repeated.
    pub(crate) fn solve(
        &self,
        text: &str,
        is_sample: bool,
        parts: &[u8],
        repeat: usize,
        on_stage: OnStage,
    ) -> Result<Duration> {
        if repeat == 1 {
            return (self.solve_once)(text, is_sample, parts, on_stage);
        }
        let mut totals = Vec::new();
        let mut stage_times = vec![Vec::new(); 1 + parts.len()];
        loop {
            let mut round = Vec::new();
            totals.push((self.solve_once)(
                black_box(text),
                is_sample,
                parts,
                &mut |stage, time| {
                    stage_times[round.len()].push(time);
                    round.push(stage);
                },
            )?);
            let has_failed = round.iter().any(|stage| matches!(stage, Stage::Part(_, Err(_))));
            if totals.len() >= repeat || has_failed {
                for (stage, times) in round.into_iter().zip(stage_times) {
                    on_stage(stage, median(times));
                }
                return Ok(median(totals));
            }
        }
    }
}

fn solve_once<S: Solution>(
    text: &str,
    is_sample: bool,
    parts: &[u8],
    on_stage: OnStage,
) -> Result<Duration> {
    let start = Instant::now();
    let day = contained(|| if is_sample { S::parse_sample(text) } else { S::parse(text) })?;
    let mut total = start.elapsed();
    on_stage(Stage::Parse, total);
    for &part in parts {
        let start = Instant::now();
        let answer = contained(|| if part == 1 { day.part1() } else { day.part2() });
        let time = start.elapsed();
        total += time;
        on_stage(Stage::Part(part, answer), time);
    }
    Ok(total)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

/// Calls a day's code, and turns its panic into an error. The panic is printed in the usual way
/// only if `RUST_BACKTRACE` asks for its backtrace.
fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local! {
        /// `Some` while a day runs, to be filled by its panic.
        static CRASH: Cell<Option<String>> = const { Cell::new(None) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |crash| {
            let is_in_day = CRASH.take().is_some();
            if is_in_day {
                CRASH.set(Some(crash.to_string().replace('\n', " ")));
            }
            if !is_in_day || env::var_os("RUST_BACKTRACE").is_some_and(|it| it != "0") {
                usual(crash);
            }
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

    fn solve(text: &str, repeat: usize) -> Result<Vec<Result<Answer>>> {
        let mut answers = Vec::new();
        let on_stage = &mut |stage, _| {
            if let Stage::Part(_, answer) = stage {
                answers.push(answer);
            }
        };
        Day::of::<Divider>().solve(text, false, &[1, 2], repeat, on_stage)?;
        Ok(answers)
    }

    #[test]
    fn a_panic_is_an_error_that_spares_the_other_part() {
        let answers = solve("0", 1).unwrap();
        let crash = answers[0].as_ref().unwrap_err().to_string();
        assert!(crash.contains("day.rs") && crash.contains("divide by zero"), "{crash}");
        assert_eq!(answers[1].as_ref().unwrap().text(), Some("0"));
        assert!(solve("x", 1).is_err());
    }

    #[test]
    fn each_repeat_starts_from_the_text_and_a_failure_ends_them() {
        assert_eq!((solve("3", 5).unwrap().len(), PARSES.take()), (2, 5));
        assert_eq!((solve("0", 5).unwrap().len(), PARSES.take()), (2, 1));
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
