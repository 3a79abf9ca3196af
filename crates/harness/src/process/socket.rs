//! A connection between two processes, which leaves stdin, stdout and stderr to the day.
//!
//! Without `unsafe`, the standard library can't hand a child a fourth pipe. So this is a socket that
//! needs no file: an abstract one on Linux, where a sandbox may have no network, and else loopback.

#[cfg(target_os = "linux")]
mod platform {
    use std::hash::{BuildHasher, RandomState};
    use std::io;
    use std::os::linux::net::SocketAddrExt;
    pub(crate) use std::os::unix::net::UnixStream as Stream;
    use std::os::unix::net::{SocketAddr, UnixListener};

    pub(crate) fn listen() -> io::Result<(UnixListener, String)> {
        let address = format!("aoc-{:x}", RandomState::new().hash_one(()));
        Ok((UnixListener::bind_addr(&SocketAddr::from_abstract_name(&address)?)?, address))
    }

    pub(crate) fn connect(address: &str) -> io::Result<Stream> {
        Stream::connect_addr(&SocketAddr::from_abstract_name(address)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use std::io;
    pub(crate) use std::net::TcpStream as Stream;
    use std::net::{Ipv4Addr, TcpListener};

    pub(crate) fn listen() -> io::Result<(TcpListener, String)> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.local_addr().map(|address| (listener, address.to_string()))
    }

    pub(crate) fn connect(address: &str) -> io::Result<Stream> {
        Stream::connect(address)
    }
}

pub(super) use platform::{Stream, connect, listen};
