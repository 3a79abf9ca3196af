//! The channel on Unix: two pipes that the worker inherits. It needs no socket, so it works in a
//! sandbox that denies them.

use crate::process::channel::Channel;
use nix::unistd::{close, dup};
use std::fs::{File, OpenOptions};
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::process::{Child, Command};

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

pub(crate) fn connect(address: &str) -> io::Result<Channel> {
    let (incoming, outgoing) = parse_address(address).ok_or(io::ErrorKind::InvalidInput)?;
    let incoming = take_over(incoming, File::options().read(true))?;
    let outgoing = take_over(outgoing, File::options().write(true))?;
    Ok(Channel { incoming: Box::new(incoming), outgoing: Box::new(outgoing) })
}

fn parse_address(address: &str) -> Option<(RawFd, RawFd)> {
    let (incoming, outgoing) = address.split_once(',')?;
    Some((incoming.parse().ok()?, outgoing.parse().ok()?))
}

/// Opens an inherited descriptor by its path, since making a `File` of the number itself is `unsafe`.
/// The original is closed, so that the programs that a day starts don't inherit it in turn.
fn take_over(descriptor: RawFd, options: &OpenOptions) -> io::Result<File> {
    let file = options.open(format!("/dev/fd/{descriptor}"))?;
    close(descriptor)?;
    Ok(file)
}
