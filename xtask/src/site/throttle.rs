//! Spacing requests, also across the processes that share an inputs folder.
//!
//! `.last-request` holds the time of the last request, in milliseconds since 1970. Processes take
//! turns by locking it.

use crate::files;
use crate::site::address::Address;
use crate::site::clock;
use anyhow::{Context, Result};
use harness::Inputs;
use messages::note;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;

const SPACING: Duration = Duration::from_secs(3);
const DIGITS: usize = 20;

/// This process's turn to use the site.
pub(crate) struct Throttle {
    path: PathBuf,
    file: File,
}

impl Throttle {
    pub(crate) fn lock(inputs: &Inputs) -> Result<Self> {
        let path = inputs.folder().join(".last-request");
        Ok(Self { file: files::lock(&path, "using the site")?, path })
    }

    /// Waits until the next request may be made.
    pub(crate) fn wait(&mut self) -> Result<()> {
        let spacing = Address::from_env()?.test_setting("AOC_TEST_SPACING_MS").unwrap_or(SPACING);
        let passed = self.time_since_last().context("can't read .last-request")?;
        let wait = spacing.saturating_sub(passed);
        if !wait.is_zero() {
            note!("waiting {:.1} s, to space out requests", wait.as_secs_f64());
            clock::sleep(wait);
        }
        Ok(())
    }

    /// Makes a request, as soon as it may be made.
    pub(crate) fn paced<T>(&mut self, request: impl FnOnce() -> T) -> Result<T> {
        self.wait()?;
        // The time is recorded before the request, in case this process is killed, and again after
        // it, since the request may have reached the site late.
        self.stamp().with_context(|| files::write_failure(&self.path))?;
        let outcome = request();
        let _ = self.stamp();
        Ok(outcome)
    }

    /// A time that is garbled, or in the future, counts as just now.
    fn time_since_last(&mut self) -> io::Result<Duration> {
        let mut stamp = Vec::new();
        self.file.rewind()?;
        (&self.file).take(DIGITS as u64).read_to_end(&mut stamp)?;
        let last = String::from_utf8_lossy(&stamp).trim().parse().map(Duration::from_millis);
        let passed = last.map_or(Duration::ZERO, |last| clock::now().saturating_sub(last));
        Ok(if stamp.is_empty() { Duration::MAX } else { passed })
    }

    /// One write of a fixed width, so that the file is never half written.
    fn stamp(&mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.write_all(format!("{:DIGITS$}\n", clock::now().as_millis() + 1).as_bytes())
    }
}
