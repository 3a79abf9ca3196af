//! Showing a terminal that a long solve is still going.

use solution::Puzzle;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Does the work. From its first second on, a line on stderr counts the time, and is wiped after.
pub(crate) fn while_showing<T>(puzzle: Puzzle, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, done) = mpsc::channel::<()>();
    let count_seconds = move || {
        let (mut seconds, mut line) = (0, String::new());
        while done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            seconds += 1;
            line = format!("working on {puzzle}: {seconds} s");
            let _ = write!(io::stderr(), "\r{line}");
        }
        if seconds > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(line.len()));
        }
    };
    thread::scope(|scope| {
        // The work matters more than its counter, so it goes ahead without a thread too.
        let _ = thread::Builder::new().spawn_scoped(scope, count_seconds);
        let _working = working;
        work()
    })
}
