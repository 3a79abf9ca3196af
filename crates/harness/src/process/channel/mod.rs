//! A private connection between a supervisor and its worker. It leaves stdin, stdout and stderr to
//! the day.
//!
//! Each platform has the same two functions. `spawn` starts a worker with an address in its
//! `--supervisor` option, and returns the supervisor's end. The worker gives that address to
//! `connect`, which returns its own end.

#[cfg(any(not(unix), test))]
mod loopback;
#[cfg(unix)]
mod pipes;

#[cfg(not(unix))]
pub(super) use loopback::{connect, spawn};
#[cfg(unix)]
pub(super) use pipes::{connect, spawn};

use std::io::{Read, Write};

/// One end of the connection.
pub(super) struct Channel {
    pub(super) incoming: Box<dyn Read + Send>,
    pub(super) outgoing: Box<dyn Write + Send>,
}
