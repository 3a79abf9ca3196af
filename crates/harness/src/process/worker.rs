//! The process that solves one day for a supervisor.

use crate::options::Options;
use crate::process::{socket, wire};
use crate::report::Event;
use crate::solving::day::Day;
use crate::solving::solve::solve;
use std::io::{self, Read, Write};
use std::sync::mpsc;
use std::time::Duration;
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
    let mut send = move |event| {
        // The day may have left a line unfinished, or left a thread that never unlocks stdout.
        let (flushed, is_flushed) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || flushed.send(io::stdout().flush()));
        let _ = is_flushed.recv_timeout(Duration::from_millis(50));
        let _ = stream.write_all(wire::encode(&event).as_bytes());
        let _ = acknowledged.recv();
    };
    // The day is done only once its thread has ended, since dropping a thread-local may crash.
    solution::on_deep_stack(|| solve(day, options, &mut send)).map(|()| send(Event::Done))
}
