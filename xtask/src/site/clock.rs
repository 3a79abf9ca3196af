//! The time, as a duration since the start of 1970.
//!
//! Tests set it with `$AOC_TEST_CLOCK_MS`. It then stands still, and a sleep moves it on at once.

use crate::site::address::Address;
use std::sync::{LazyLock, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub(crate) fn now() -> Duration {
    let real = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    test_time().map_or_else(real, |time| *time)
}

pub(crate) fn sleep(duration: Duration) {
    match test_time() {
        Some(mut time) => *time += duration,
        None => thread::sleep(duration),
    }
}

fn test_time() -> Option<MutexGuard<'static, Duration>> {
    static TIME: LazyLock<Option<Mutex<Duration>>> = LazyLock::new(|| {
        Address::from_env().ok()?.test_duration("AOC_TEST_CLOCK_MS").map(Mutex::new)
    });
    TIME.as_ref()?.lock().ok()
}
