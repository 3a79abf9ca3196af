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
/// The width of the time in the file.
const DIGITS: usize = 20;

/// This process's turn to use the site. It ends when this is dropped.
pub(crate) struct Throttle {
    path: PathBuf,
    file: File,
    /// Whether the wait for the next request is over.
    has_waited: bool,
}

impl Throttle {
    pub(crate) fn lock(inputs: &Inputs) -> Result<Self> {
        let path = inputs.folder().join(".last-request");
        let file = files::lock(&path, "using the site")?;
        Ok(Self { path, file, has_waited: false })
    }

    /// Waits until the next request may be made. That request then doesn't wait again.
    pub(crate) fn wait(&mut self) -> Result<()> {
        if self.has_waited {
            return Ok(());
        }
        let spacing = Address::from_env()?.test_duration("AOC_TEST_SPACING_MS").unwrap_or(SPACING);
        let passed = self.time_since_last_request().context("can't read .last-request")?;
        let wait = spacing.saturating_sub(passed);
        if !wait.is_zero() {
            note!("waiting {:.1} s, to space out requests", wait.as_secs_f64());
            clock::sleep(wait);
        }
        self.has_waited = true;
        Ok(())
    }

    /// Waits, and records the time now, in case this process is killed during the request.
    pub(super) fn start_request(&mut self) -> Result<()> {
        self.wait()?;
        self.has_waited = false;
        self.record_time().with_context(|| files::write_failure(&self.path))
    }

    /// Records the time again, since the request may have reached the site late.
    pub(super) fn end_request(&mut self) {
        // If this fails, the time of the request's start stands.
        let _ = self.record_time();
    }

    /// A time that is garbled, or in the future, counts as just now.
    fn time_since_last_request(&mut self) -> io::Result<Duration> {
        let mut bytes = Vec::new();
        self.file.rewind()?;
        (&self.file).take(DIGITS as u64).read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return Ok(Duration::MAX);
        }
        match String::from_utf8_lossy(&bytes).trim().parse() {
            Ok(millis) => Ok(clock::now().saturating_sub(Duration::from_millis(millis))),
            Err(_) => Ok(Duration::ZERO),
        }
    }

    /// One write of a fixed width, so that the file is never half written.
    fn record_time(&mut self) -> io::Result<()> {
        let millis_rounded_up = clock::now().as_millis() + 1;
        self.file.rewind()?;
        self.file.write_all(format!("{millis_rounded_up:DIGITS$}\n").as_bytes())
    }
}
