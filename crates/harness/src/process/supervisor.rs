//! Starting each day's process, passing on its events, and reporting one that ends early.

use crate::event::Event;
use crate::options::arguments_for;
use crate::output::printer::Printer;
use crate::process::kill::KillOnDrop;
use crate::process::socket::{self, Stream};
use crate::process::wire;
use crate::recorder::Recorder;
use crate::report::DayReport;
use crate::settings::Settings;
use crate::solving::cases::presumed_case;
use anyhow::{Context, Result, bail, ensure};
use messages::note;
use solution::Puzzle;
use std::convert::Infallible;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, ExitCode};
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
pub struct Program<'a> {
    /// The puzzle that it should solve.
    pub puzzle: Puzzle,
    /// What to call it if it fails before it gives its title.
    pub title: &'a str,
    /// What starts a program that calls [`day_main`](crate::day_main), or why there is none.
    pub command: Result<Command>,
}

/// What running some days gave.
#[derive(Debug)]
pub struct Summary {
    /// A failure if any day failed, any answer was wrong, or the results could not be printed.
    pub status: ExitCode,
    /// The days that ran, in order.
    pub days: Vec<DayReport>,
}

/// Runs the days one after another, so that their times can be compared, and prints one report.
pub fn supervise<'a>(programs: impl Iterator<Item = Program<'a>>, options: &Settings) -> Summary {
    let mut printer = Printer::start(options.format);
    let mut days = Vec::new();
    for Program { puzzle, title, command } in programs {
        let mut recorder = Recorder::new(&mut printer, &options.job);
        let mut has_finished = false;
        let on_event = &mut |event| {
            has_finished |= event == Event::Finished;
            recorder.record(event);
        };
        let Err(ending) = command.and_then(|command| run(command, puzzle, options, on_event));
        if !has_finished {
            let case = presumed_case(puzzle, title, &options.job);
            recorder.record_early_end(format!("{ending:#}"), case);
        }
        days.push(recorder.finish(puzzle));
        if printer.is_stdout_broken() {
            break;
        }
    }
    Summary { status: printer.finish(&days), days }
}

/// Passes on a process's events until it ends or must be stopped, and fails with the reason.
fn run(
    mut command: Command,
    puzzle: Puzzle,
    options: &Settings,
    on_event: &mut dyn FnMut(Event),
) -> Result<Infallible> {
    let (address, lines) = listen().context("can't open a socket for its results")?;
    command.args(arguments_for(&options.job)).args(["--supervisor", &address]);
    if !options.format.is_text() {
        command.stdout(io::stderr());
    }
    let mut child = KillOnDrop(command.spawn().context("can't start its program")?);
    let (start, limit) = (Instant::now(), options.timeout.unwrap_or(Duration::MAX));
    let mut is_named = options.format.is_text();
    loop {
        match lines.recv_timeout(TICK) {
            Ok((line, stream)) => {
                let event = wire::decode(&line).context("its process sent an unreadable result")?;
                if let Event::Planned(cases) = &event
                    && let Some(case) = cases.first()
                {
                    ensure!(
                        case.puzzle == puzzle,
                        "this day solves {}; make `PUZZLE` in its source and `puzzle` in its Cargo.toml agree",
                        case.puzzle
                    );
                }
                on_event(event);
                let _ = stream.as_ref().write_all(b"\n");
                continue;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(LAST_TICK),
        }
        match child.0.try_wait()? {
            Some(status) if status.code().is_some_and(|code| code >= 0) => {
                bail!("it exited early ({status}); return an answer or an error instead")
            }
            // A signal, or on Windows an exception.
            Some(status) => bail!(
                "it crashed ({status}); the cause may be above, such as a stack overflow or too \
                 little memory"
            ),
            None => ensure!(start.elapsed() < limit, "it was stopped by the timeout of {limit:?}"),
        }
        if !is_named && start.elapsed() >= SLOW {
            note!("note: {puzzle} has run for {SLOW:?}, and is still running");
            is_named = true;
        }
    }
}

/// The address for a worker, and what arrives there. Closing the listener would end the worker.
fn listen() -> io::Result<(String, Lines)> {
    let ((listener, address), (sender, lines)) = (socket::listen()?, mpsc::channel());
    thread::Builder::new().spawn(move || {
        let stream = Arc::new(listener.accept().ok()?.0);
        let mut lines = BufReader::new(stream.as_ref()).lines();
        lines.try_for_each(|line| sender.send((line.ok()?, stream.clone())).ok())
    })?;
    Ok((address, lines))
}
