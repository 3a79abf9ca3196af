//! Starting each day's process, passing on its events, and reporting one that ends early.

use crate::options::{Format, Options};
use crate::output::printer::{Printer, Summary};
use crate::process::kill::kill_tree;
use crate::process::socket::{self, Stream};
use crate::process::wire;
use crate::puzzles::inputs::Inputs;
use crate::report::{Event, Report, Source};
use crate::solving::case::{file_for, source_of};
use anyhow::{Context, Result, bail, ensure};
use messages::note;
use solution::Puzzle;
use std::convert::Infallible;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A day that has run for this long is named, unless the format shows which is running.
const SLOW: Duration = Duration::from_secs(5);
/// How often the time and the process are checked, while a day runs and once it has disconnected.
const TICK: Duration = Duration::from_millis(20);
const LAST_TICK: Duration = Duration::from_micros(100);

/// Each line that a worker sends, with the stream to acknowledge it on.
type Lines = Receiver<(String, Arc<Stream>)>;

/// A day to run in a process of its own.
#[derive(Debug)]
pub struct Program {
    /// The puzzle that it should solve.
    pub puzzle: Puzzle,
    /// What to call it if it fails before it gives its title.
    pub title: String,
    /// What starts a program that calls [`day_main`](crate::day_main), or why there is none.
    pub command: Result<Command>,
}

/// Runs the days one after another, so that their times can be compared. It writes one report to
/// `out`, and each failure to stderr.
pub fn supervise(
    programs: impl IntoIterator<Item = Program>,
    options: &Options,
    with_total: bool,
    out: impl Write + Send + 'static,
) -> Summary {
    let mut printer = Printer::new(Box::new(out), options);
    for Program { puzzle, title, command } in programs {
        if printer.is_closed() {
            break;
        }
        let mut run = Run { puzzle, options, printer: &mut printer, last: None };
        match (command.and_then(|command| run.start(command)), run.last) {
            (Ok(()), _) => {}
            (Err(cause), Some(Event::Progress(mut report))) => {
                report.fail(format!("{cause:#}"));
                printer.event(&Event::End(report));
            }
            (Err(cause), _) => {
                let file = file_for(puzzle, options, &Inputs::locate());
                let source = file.map_or(Source::Sample(None), |file| source_of(&file));
                let mut report = Report::new(puzzle, &title, source, options.parts());
                report.error = Some(format!("{cause:#}"));
                printer.event(&Event::End(report));
            }
        }
        printer.event(&Event::Done);
    }
    printer.finish(with_total)
}

struct Run<'a> {
    puzzle: Puzzle,
    options: &'a Options,
    printer: &'a mut Printer,
    last: Option<Event>,
}

impl Run<'_> {
    /// Fails unless the process says that it is done, whatever its exit status.
    fn start(&mut self, mut command: Command) -> Result<()> {
        let (address, lines) = listen().context("can't open a socket for its results")?;
        command.args(self.options.for_worker()).args(["--supervisor", &address]);
        if self.options.format() != Format::Text {
            command.stdout(io::stderr());
        }
        let mut child = command.spawn().context("can't start its program")?;
        let Err(ending) = self.watch(&mut child, &lines);
        if matches!(child.try_wait(), Ok(None)) {
            kill_tree(&mut child);
        }
        if matches!(self.last, Some(Event::Done)) { Ok(()) } else { Err(ending) }
    }

    /// Passes on events until the process ends or must be stopped, and fails with the reason.
    fn watch(&mut self, child: &mut Child, lines: &Lines) -> Result<Infallible> {
        let (start, limit) = (Instant::now(), self.options.timeout.unwrap_or(Duration::MAX));
        let mut is_named = self.options.format() == Format::Text;
        loop {
            match lines.recv_timeout(TICK) {
                Ok((line, stream)) => {
                    self.pass_on(&line)?;
                    let _ = stream.as_ref().write_all(b"\n");
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => thread::sleep(LAST_TICK),
            }
            match child.try_wait()? {
                Some(status) if status.code().is_some_and(|code| code >= 0) => {
                    bail!("it exited early ({status}); return an answer or an error instead")
                }
                // A signal, or on Windows an exception.
                Some(status) => bail!(
                    "it crashed ({status}); the cause may be above, such as a stack overflow or \
                     too little memory"
                ),
                None => {
                    ensure!(start.elapsed() < limit, "it was stopped by the timeout of {limit:?}")
                }
            }
            if !is_named && start.elapsed() >= SLOW {
                note!("note: {} has run for {SLOW:?}, and is still running", self.puzzle);
                is_named = true;
            }
        }
    }

    fn pass_on(&mut self, line: &str) -> Result<()> {
        let event = wire::decode(line).context("its process sent a result that is cut short")?;
        if let Event::Progress(report) | Event::End(report) = &event {
            ensure!(
                report.puzzle == self.puzzle,
                "this day solves {}; make `PUZZLE` in its source and `puzzle` in its Cargo.toml agree",
                report.puzzle
            );
            self.printer.event(&event);
        }
        self.last = Some(event);
        Ok(())
    }
}

/// The address for a worker, and what arrives there.
fn listen() -> io::Result<(String, Lines)> {
    let ((listener, address), (sender, lines)) = (socket::listen()?, mpsc::channel());
    thread::Builder::new().spawn(move || {
        let stream = Arc::new(listener.accept().ok()?.0);
        drop(listener);
        let mut lines = BufReader::new(stream.as_ref()).lines();
        lines.try_for_each(|line| sender.send((line.ok()?, stream.clone())).ok())
    })?;
    Ok((address, lines))
}
