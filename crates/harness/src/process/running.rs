//! A worker as its supervisor sees it: a process, and the events that it sends.

use crate::process::kill::kill_tree;
use crate::process::{channel, wire};
use crate::recording::event::Event;
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

/// How long [`RunningWorker::poll`] waits for an event.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long it waits once the channel has closed, when the process is about to end.
const EXIT_POLL_INTERVAL: Duration = Duration::from_micros(100);
/// How long it waits for the channel to close once the process has ended. That happens at once,
/// unless the day has forked a process that still has the channel.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// A worker that has been started. Dropping this stops it, if it is still running.
pub(super) struct RunningWorker {
    child: Child,
    /// A thread reads these, since a read from the channel can't have a time limit.
    lines: Receiver<String>,
    to_worker: Box<dyn Write + Send>,
}

/// What a look at a worker has shown.
pub(super) enum Poll {
    Sent(Event),
    /// It is running, and has nothing new to say.
    Busy,
    /// Its process has ended, and all of its events have been read.
    Ended(ExitStatus),
}

impl RunningWorker {
    pub(super) fn start(command: Command) -> Result<Self> {
        let (child, channel) = channel::spawn(command).context("can't start its program")?;
        let (sender, lines) = mpsc::channel();
        let worker = Self { child, lines, to_worker: channel.outgoing };
        let reader = thread::Builder::new().spawn(|| read_lines(channel.incoming, sender));
        reader.context("can't start a thread to read its results")?;
        Ok(worker)
    }

    /// Waits briefly for the next event.
    pub(super) fn poll(&mut self) -> Result<Poll> {
        // This is asked first, so that whatever an ended process has sent is already on its way.
        let status = self.child.try_wait().context("can't tell whether it is running")?;
        let timeout = if status.is_some() { CLOSE_TIMEOUT } else { POLL_INTERVAL };
        match (self.lines.recv_timeout(timeout), status) {
            (Ok(line), _) => {
                let event = wire::decode(&line).context("it sent a result that can't be read")?;
                Ok(Poll::Sent(event))
            }
            (Err(_), Some(status)) => Ok(Poll::Ended(status)),
            (Err(RecvTimeoutError::Timeout), None) => Ok(Poll::Busy),
            (Err(RecvTimeoutError::Disconnected), None) => {
                thread::sleep(EXIT_POLL_INTERVAL);
                Ok(Poll::Busy)
            }
        }
    }

    /// Lets the worker go on, now that its last event has been printed.
    pub(super) fn acknowledge(&mut self) {
        // This fails only if the worker has ended, and the next poll shows that.
        let _ = self.to_worker.write_all(b"\n");
    }
}

impl Drop for RunningWorker {
    fn drop(&mut self) {
        kill_tree(&mut self.child);
    }
}

/// A last line with no line break was cut short by the end of the process, so it is left out.
fn read_lines(from_worker: impl Read, lines: Sender<String>) {
    let mut reader = BufReader::new(from_worker);
    loop {
        let mut line = String::new();
        let is_whole = reader.read_line(&mut line).is_ok() && line.ends_with('\n');
        if !is_whole || lines.send(line).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_line_that_is_cut_short_is_left_out() {
        let (sender, lines) = mpsc::channel();
        read_lines(&b"one\ntwo\nthr"[..], sender);
        assert_eq!(lines.iter().collect_vec(), ["one\n", "two\n"]);
    }
}
