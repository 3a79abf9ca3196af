//! The channel on Unix: two pipes that the worker inherits. It needs neither a socket nor a path such
//! as `/dev/fd`, so it works in a sandbox or a bare container.

use crate::process::channel::Channel;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::libc::STDERR_FILENO;
use nix::unistd::dup;
use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::process::{Child, Command};
use std::{io, mem};

pub(crate) fn spawn(mut command: Command) -> io::Result<(Child, Channel)> {
    let (from_worker, worker_outgoing) = io::pipe()?;
    let (worker_incoming, to_worker) = io::pipe()?;
    // The standard library's descriptors are close-on-exec, but these copies are not. They close here
    // on return, so that the supervisor sees the end of the pipe when the worker ends.
    let worker_incoming = dup(worker_incoming)?;
    let worker_outgoing = dup(worker_outgoing)?;

    let address = format!("{},{}", worker_incoming.as_raw_fd(), worker_outgoing.as_raw_fd());
    let child = command.args(["--supervisor", &address]).spawn()?;
    Ok((child, Channel { incoming: Box::new(from_worker), outgoing: Box::new(to_worker) }))
}

/// A worker calls this once, before it opens any file.
pub(crate) fn connect(address: &str) -> io::Result<Channel> {
    let (incoming, outgoing) = parse_address(address).ok_or(io::ErrorKind::InvalidInput)?;
    Ok(Channel { incoming: Box::new(adopt(incoming)?), outgoing: Box::new(adopt(outgoing)?) })
}

/// Two descriptors that differ, and that are not stdin, stdout or stderr.
fn parse_address(address: &str) -> Option<(RawFd, RawFd)> {
    let (incoming, outgoing) = address.split_once(',')?;
    let incoming: RawFd = incoming.parse().ok()?;
    let outgoing: RawFd = outgoing.parse().ok()?;
    let is_valid = incoming != outgoing && incoming.min(outgoing) > STDERR_FILENO;
    is_valid.then_some((incoming, outgoing))
}

/// Takes an inherited descriptor, and keeps it from the programs that the day starts.
#[expect(unsafe_code, reason = "the safe way is to open `/dev/fd/N`, which many systems lack")]
fn adopt(number: RawFd) -> io::Result<File> {
    // SAFETY: `spawn` left this descriptor open for the worker, and nothing else here owns it. It is
    // not a standard stream, it is adopted once, and the worker has not opened a file yet.
    let descriptor = unsafe { OwnedFd::from_raw_fd(number) };
    if let Err(error) = fcntl(&descriptor, FcntlArg::F_SETFD(FdFlag::FD_CLOEXEC)) {
        // A sandbox or a wrapper has closed it on the way, so it must not be closed again.
        mem::forget(descriptor);
        return Err(error.into());
    }
    Ok(descriptor.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;
    use std::io::Write;
    use std::os::fd::IntoRawFd;
    use std::os::unix::net::UnixStream;

    /// Linux can't open a socket through `/dev/fd`, so this shows that no path is used.
    #[test]
    fn a_descriptor_is_adopted_by_its_number_alone() {
        let (inherited, other_end) = UnixStream::pair().unwrap();
        adopt(inherited.into_raw_fd()).unwrap().write_all(b"event").unwrap();
        assert_eq!(io::read_to_string(other_end).unwrap(), "event");
    }

    #[test]
    fn no_address_names_a_descriptor_that_has_an_owner() {
        assert_eq!(parse_address("4,3"), Some((4, 3)));
        for address in ["", "3", "3,3", "0,3", "3,2", "-1,3"] {
            assert_eq!(parse_address(address), None, "{address}");
        }
    }
}
