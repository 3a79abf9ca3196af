//! The time, as a duration since the start of 1970, and waiting for a time.
//!
//! Tests set it with `$AOC_TEST_CLOCK_MS`. It then stands still, and a sleep moves it on at once.

use crate::site::address::Address;
use itertools::Itertools;
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

thread_local! {
    static TEST_TIME: Cell<Option<Duration>> = Cell::new(initial_test_time());
}

fn initial_test_time() -> Option<Duration> {
    Address::from_env().ok()?.test_duration("AOC_TEST_CLOCK_MS")
}

pub(crate) fn now() -> Duration {
    match TEST_TIME.get() {
        Some(time) => time,
        None => SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default(),
    }
}

pub(super) fn sleep(duration: Duration) {
    match TEST_TIME.get() {
        Some(time) => TEST_TIME.set(Some(time + duration)),
        None => thread::sleep(duration),
    }
}

/// The time left before `end`, which is zero once that has passed.
pub(crate) fn until(end: Duration) -> Duration {
    end.saturating_sub(now())
}

/// Waits until `end`, and shows the time left if stderr is a terminal. It reads the clock each
/// second, since one long sleep would run late on a laptop that suspends.
pub(crate) fn count_down(end: Duration) {
    while !until(end).is_zero() {
        show_in_place(&in_words(until(end)));
        sleep(until(end).min(Duration::from_secs(1)));
    }
    show_in_place("");
}

fn show_in_place(text: &str) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "{text:20}\r");
    }
}

/// As the site writes a wait, such as `3m 30s`. A part of a second counts as a whole one.
pub(crate) fn in_words(wait: Duration) -> String {
    let seconds = wait.as_millis().div_ceil(1000);
    if seconds == 0 {
        return "0s".to_owned();
    }
    [(seconds / 3600, "h"), (seconds / 60 % 60, "m"), (seconds % 60, "s")]
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, unit)| format!("{count}{unit}"))
        .join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_wait_is_rounded_up_and_shows_no_unit_that_is_zero() {
        for (millis, expected) in [(0, "0s"), (1, "1s"), (60_000, "1m"), (3_604_001, "1h 5s")] {
            assert_eq!(in_words(Duration::from_millis(millis)), expected);
        }
    }
}
