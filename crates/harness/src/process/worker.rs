//! The process that solves one day for a supervisor.

use crate::event::Event;
use crate::process::{socket, wire};
use crate::settings::Job;
use crate::solving::day::Day;
use crate::solving::solve::solve_day;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{process, thread};

pub(crate) fn work(day: &Day, job: &Job, supervisor: &str) -> io::Result<()> {
    // It stays open until the process ends, and the supervisor listens for as long.
    let mut stream = ManuallyDrop::new(socket::connect(supervisor)?);
    // A second connection is never accepted, so it breaks only if the supervisor is killed. A day
    // that never ends must not outlive that.
    let mut idle = socket::connect(supervisor)?;
    thread::spawn(move || {
        let _ = idle.read_exact(&mut [0]);
        process::exit(1);
    });
    let flush = flusher();
    let mut send = move |event| {
        flush();
        let _ = stream.write_all(wire::encode(&event).as_bytes());
        let _ = stream.read_exact(&mut [0]);
    };
    // The day is done only once its thread has ended, since dropping a thread-local may crash.
    solution::on_deep_stack(|| solve_day(day, job, &mut send)).map(|()| send(Event::Finished))
}

/// A function that prints any line that the day has left unfinished. It waits only briefly, since
/// the day may have left a thread that never unlocks stdout.
fn flusher() -> impl Fn() {
    let (request, requests) = mpsc::channel::<Sender<_>>();
    thread::spawn(move || requests.iter().for_each(|reply| _ = reply.send(io::stdout().flush())));
    move || {
        let (reply, flushed) = mpsc::channel();
        let _ = request.send(reply).map(|()| flushed.recv_timeout(Duration::from_millis(50)));
    }
}
