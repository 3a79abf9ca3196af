//! The channel on Windows, where the standard library can't pass a child another pipe: a connection
//! on the loopback interface.
//!
//! Any process may connect to that. So the worker is given a secret, and sends it first.

// On Unix, only the tests use this.
#![cfg_attr(unix, allow(dead_code))]

use crate::process::channel::Channel;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Command};
use std::time::Duration;
use std::{env, thread};

/// The secret is not an argument, since other users can read a process's command line.
const SECRET_VARIABLE: &str = "AOC_WORKER_SECRET";
/// How long a connection has to send the secret. The next connection waits meanwhile.
const SECRET_TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) fn spawn(mut command: Command) -> io::Result<(Child, Channel)> {
    let secret = new_secret();
    let (address, channel) = listen(secret.clone())?;
    command.args(["--supervisor", &address.to_string()]).env(SECRET_VARIABLE, secret);
    Ok((command.spawn()?, channel))
}

pub(crate) fn connect(address: &str) -> io::Result<Channel> {
    let secret = env::var(SECRET_VARIABLE).map_err(io::Error::other)?;
    let mut stream = TcpStream::connect(address)?;
    stream.set_nodelay(true)?;
    stream.write_all(secret.as_bytes())?;
    Ok(Channel { incoming: Box::new(stream.try_clone()?), outgoing: Box::new(stream) })
}

/// The standard library takes the keys of a `RandomState` from the system's source of randomness.
fn new_secret() -> String {
    let random = RandomState::new();
    format!("{:016x}{:016x}", random.hash_one(1), random.hash_one(2))
}

/// Returns at once, since the worker may never connect. The channel is a pair of pipes, which a
/// thread joins to the worker's connection when there is one.
fn listen(secret: String) -> io::Result<(SocketAddr, Channel)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    let (incoming, to_supervisor) = io::pipe()?;
    let (from_supervisor, outgoing) = io::pipe()?;
    thread::Builder::new().spawn(move || {
        let worker = accept_worker(listener, &secret)?;
        relay(worker, from_supervisor, to_supervisor)
    })?;
    Ok((address, Channel { incoming: Box::new(incoming), outgoing: Box::new(outgoing) }))
}

fn accept_worker(listener: TcpListener, secret: &str) -> io::Result<TcpStream> {
    loop {
        let (mut stream, _) = listener.accept()?;
        if sends_secret(&mut stream, secret).unwrap_or(false) {
            return Ok(stream);
        }
    }
}

fn sends_secret(stream: &mut TcpStream, secret: &str) -> io::Result<bool> {
    let mut received = vec![0; secret.len()];
    stream.set_read_timeout(Some(SECRET_TIMEOUT))?;
    stream.read_exact(&mut received)?;
    stream.set_read_timeout(None)?;
    Ok(received == secret.as_bytes())
}

/// Copies in both directions, until the worker has ended.
fn relay(
    mut worker: TcpStream,
    mut from_supervisor: PipeReader,
    mut to_supervisor: PipeWriter,
) -> io::Result<()> {
    worker.set_nodelay(true)?;
    let mut to_worker = worker.try_clone()?;
    thread::Builder::new().spawn(move || io::copy(&mut from_supervisor, &mut to_worker))?;
    io::copy(&mut worker, &mut to_supervisor)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::{assert_eq, assert_ne};

    #[test]
    fn only_the_connection_that_has_the_secret_is_heard() {
        let (address, channel) = listen("secret".to_owned()).unwrap();
        for message in ["", "guess!forged", "secretgenuine"] {
            TcpStream::connect(address).unwrap().write_all(message.as_bytes()).unwrap();
        }
        assert_eq!(io::read_to_string(channel.incoming).unwrap(), "genuine");
    }

    #[test]
    fn each_worker_has_a_secret_of_its_own() {
        assert_ne!(new_secret(), new_secret());
    }
}
