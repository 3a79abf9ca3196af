//! Running a day, whatever its type: timed, and with its panics turned into errors.

use crate::report::{Report, Source};
use anyhow::{Result, anyhow};
use solution::{Puzzle, Sample, Solution};
use std::cell::Cell;
use std::env;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::Instant;

/// A day, without its type.
pub struct Day {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: &'static str,
    pub(crate) samples: fn() -> Vec<Sample>,
    /// Solves a text, and records each stage in the report.
    pub(crate) solve: fn(&str, &mut Report, Show) -> Result<()>,
}

/// It gets the report after each stage.
type Show<'a> = &'a mut dyn FnMut(&Report);

impl Day {
    /// The day that a [`Solution`] solves.
    pub const fn of<S: Solution>() -> Self {
        Self {
            puzzle: S::PUZZLE,
            title: S::TITLE,
            samples: solution::samples::<S>,
            solve: solve::<S>,
        }
    }
}

fn solve<S: Solution>(text: &str, report: &mut Report, show: Show) -> Result<()> {
    let parse = if let Source::File(_) = report.case.source { S::parse } else { S::parse_sample };
    let start = Instant::now();
    let day = contained(|| parse(text))?;
    report.parse_time = Some(start.elapsed());
    show(report);
    for part in report.case.parts.clone() {
        let start = Instant::now();
        let answer =
            contained(|| if part == solution::Part::One { day.part1() } else { day.part2() });
        report.record(part, answer, start.elapsed());
        show(report);
    }
    contained(|| {
        drop(day);
        Ok(())
    })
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
