//! The process that solves one day for a supervisor.

use crate::process::flusher::Flusher;
use crate::process::{channel, wire};
use crate::recording::event::Event;
use crate::settings::Job;
use crate::solving::day::Day;
use crate::solving::solve::solve_day;
use anyhow::{Context, Result};
use solution::on_deep_stack;
use std::io::{self, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{process, thread};

/// Solves the day, and sends its events to the supervisor at this address.
pub(crate) fn work(day: &Day, job: &Job, address: &str) -> Result<()> {
    let mut sender = EventSender::connect(address).context(
        "a day's process can't reach the command that started it; check any sandbox or wrapper \
         around it",
    )?;
    on_deep_stack(|| solve_day(day, job, &mut |event| sender.send(&event)))?;
    // The day has finished only now that its thread has ended: dropping a thread-local may crash.
    sender.send(&Event::Finished);
    Ok(())
}

struct EventSender {
    to_supervisor: Box<dyn Write + Send>,
    acknowledgements: Receiver<()>,
    flusher: Flusher,
}

impl EventSender {
    fn connect(address: &str) -> io::Result<Self> {
        let channel = channel::connect(address)?;
        let (acknowledged, acknowledgements) = mpsc::channel();
        thread::Builder::new().spawn(|| read_acknowledgements(channel.incoming, acknowledged))?;
        Ok(Self { to_supervisor: channel.outgoing, acknowledgements, flusher: Flusher::start()? })
    }

    fn send(&mut self, event: &Event) {
        if wire::needs_acknowledgement(event) {
            self.flusher.flush();
            self.write(event);
            let _ = self.acknowledgements.recv();
        } else {
            self.write(event);
        }
    }

    fn write(&mut self, event: &Event) {
        // This fails only if the supervisor has ended, and `read_acknowledgements` deals with that.
        let _ = self.to_supervisor.write_all(wire::encode(event).as_bytes());
    }
}

/// Ends this process when the channel closes. A day that never returns must not outlive a
/// supervisor that was killed.
fn read_acknowledgements(mut from_supervisor: impl Read, acknowledged: Sender<()>) {
    let mut acknowledgement = [0];
    while from_supervisor.read_exact(&mut acknowledgement).is_ok() {
        let _ = acknowledged.send(());
    }
    process::exit(1);
}
