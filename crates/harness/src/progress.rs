//! A progress line for the terminal, while a long solve is running.

use solution::Puzzle;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

/// A line on stderr that counts the seconds.
#[derive(Default)]
pub(crate) struct Progress {
    /// The columns that the line takes up now.
    width: Mutex<usize>,
}

impl Progress {
    /// Wipes the line, so that `print` starts on a clean one.
    pub(crate) fn hide_during(&self, print: impl FnOnce()) {
        let mut width = self.lock();
        if *width > 0 {
            let _ = write!(io::stderr(), "\r{}\r", " ".repeat(*width));
            *width = 0;
        }
        print();
    }

    fn show(&self, line: &str) {
        let mut width = self.lock();
        let _ = write!(io::stderr(), "\r{line}");
        *width = line.len();
    }

    fn lock(&self) -> MutexGuard<'_, usize> {
        self.width.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Does the work. From its first second on, a line on stderr counts the time, and is wiped after.
pub(crate) fn while_showing<T>(puzzle: Puzzle, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (working, done) = mpsc::channel::<()>();
    let count_seconds = move || {
        let mut seconds = 0;
        while done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
            seconds += 1;
            progress.show(&format!("working on {puzzle}: {seconds} s"));
        }
        progress.hide_during(|| ());
    };
    thread::scope(|scope| {
        // The work matters more than its counter, so it goes ahead without a thread too.
        let _ = thread::Builder::new().spawn_scoped(scope, count_seconds);
        let _working = working;
        work(progress)
    })
}
