//! Printing any line that a day has left unfinished, before the supervisor prints its next result.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

/// How long a flush may take before the worker goes on without it.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

/// Flushes stdout on a thread of its own. A day may leave a thread that never unlocks stdout, and a
/// direct flush would then wait forever.
pub(super) struct Flusher {
    /// Each request is the sender on which to say that it is done.
    requests: Sender<Sender<()>>,
    /// After one flush has timed out, no other is tried.
    is_stuck: bool,
}

impl Flusher {
    pub(super) fn start() -> io::Result<Self> {
        let (requests, received) = mpsc::channel::<Sender<()>>();
        thread::Builder::new().spawn(move || {
            for reply in received {
                // The supervisor reports a broken stdout, when it fails to print there too.
                let _ = io::stdout().flush();
                let _ = reply.send(());
            }
        })?;
        Ok(Self { requests, is_stuck: false })
    }

    pub(super) fn flush(&mut self) {
        if self.is_stuck {
            return;
        }
        let (reply, replies) = mpsc::channel();
        // If this fails, the reply is dropped with it, and so the wait ends at once.
        let _ = self.requests.send(reply);
        self.is_stuck = replies.recv_timeout(FLUSH_TIMEOUT).is_err();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flush_is_waited_for_and_given_up_if_stdout_stays_locked() {
        let mut flusher = Flusher::start().unwrap();
        let _lock = io::stdout().lock();
        flusher.flush();
        assert!(flusher.is_stuck);
    }
}
