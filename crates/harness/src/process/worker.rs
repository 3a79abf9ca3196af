//! The process that solves one day for a supervisor.

use crate::options::Options;
use crate::process::{socket, wire};
use crate::solving::day::Day;
use crate::solving::solve::solve;
use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::{process, thread};

pub(crate) fn work(day: &Day, options: &Options, supervisor: &str) -> io::Result<()> {
    let mut stream = socket::connect(supervisor)?;
    let (mut replies, (acknowledge, acknowledged)) = (stream.try_clone()?, mpsc::channel());
    thread::spawn(move || {
        while replies.read_exact(&mut [0]).is_ok() {
            let _ = acknowledge.send(());
        }
        // The supervisor was killed, and a day that never ends must not outlive it.
        process::exit(1);
    });
    solution::on_deep_stack(move || {
        solve(day, options, &mut |event| {
            // The day may have left a line unfinished.
            let _ = io::stdout().flush();
            let _ = stream.write_all(wire::encode(&event).as_bytes());
            let _ = acknowledged.recv();
        });
    })
}
