//! Measuring how long a day has run, without the time for which the command was suspended.

use std::time::{Duration, Instant};

/// No single gap between two readings counts for more than this.
const LONGEST_GAP: Duration = Duration::from_millis(100);

/// A stopwatch that must be read often. A long gap between two readings means that this process
/// wasn't running, as after Ctrl-Z, so most of that gap is left out.
pub(super) struct Stopwatch {
    last_reading: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { last_reading: Instant::now(), elapsed: Duration::ZERO }
    }

    pub(super) fn read(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - self.last_reading;
        self.last_reading = now;
        self.elapsed += gap.min(LONGEST_GAP);
        self.elapsed
    }
}
