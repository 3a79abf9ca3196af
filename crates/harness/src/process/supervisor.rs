//! Running each day as a worker, and printing what it reports.

use crate::options::arguments_for;
use crate::output::printer::Printer;
use crate::process::ending::{Ending, Phase};
use crate::process::running::{Poll, RunningWorker};
use crate::process::stopwatch::Stopwatch;
use crate::process::wire;
use crate::recording::event::Event;
use crate::recording::recorder::Recorder;
use crate::report::DayReport;
use crate::settings::Settings;
use crate::solving::cases::presumed_case;
use anyhow::{Result, ensure};
use messages::note;
use solution::Puzzle;
use std::io;
use std::process::{Command, ExitCode};
use std::time::Duration;

/// A note names a day that has run for this long.
const SLOW: Duration = Duration::from_secs(5);

/// A day to run in a process of its own.
#[derive(Debug)]
pub struct DayProgram<'a> {
    /// The puzzle that it should solve.
    pub puzzle: Puzzle,
    /// What to call it if it fails before it gives its title.
    pub title: &'a str,
    /// What starts a program that calls [`main`](crate::main) or [`day_main`](crate::day_main), or
    /// why there is none.
    pub command: Result<Command>,
}

/// What running some days gave.
#[derive(Debug)]
pub struct Summary {
    /// A failure if any day has not passed, or if the results could not be printed for another reason
    /// than a closed pipe.
    pub status: ExitCode,
    /// One for each day that ran, in order.
    pub day_reports: Vec<DayReport>,
}

/// Runs the days and prints their results. They run one after another, so that their times can be
/// compared. Each is taken from `programs` only once the one before it has ended.
pub fn supervise<'a>(
    programs: impl IntoIterator<Item = DayProgram<'a>>,
    settings: &Settings,
) -> Summary {
    let mut printer = Printer::start(settings.format);
    let mut day_reports = Vec::new();
    for program in programs {
        day_reports.push(run_day(program, settings, &mut printer));
        if printer.is_stdout_broken() {
            break;
        }
    }
    Summary { status: printer.finish(&day_reports), day_reports }
}

fn run_day(program: DayProgram, settings: &Settings, printer: &mut Printer) -> DayReport {
    let DayProgram { puzzle, title, command } = program;
    let mut recorder = Recorder::new(printer, &settings.job);
    let ending = command.and_then(|command| run_worker(command, puzzle, settings, &mut recorder));
    let failure = match ending {
        Ok(ending) => ending.failure(),
        Err(error) => Some(format!("{error:#}")),
    };
    if let Some(cause) = failure {
        recorder.record_early_end(cause, presumed_case(puzzle, title, &settings.job));
    }
    recorder.finish(puzzle)
}

/// Records a worker's events until it ends. It is stopped after an error or a timeout.
fn run_worker(
    mut command: Command,
    puzzle: Puzzle,
    settings: &Settings,
    recorder: &mut Recorder,
) -> Result<Ending> {
    command.args(arguments_for(&settings.job));
    if !settings.format.is_text() {
        command.stdout(io::stderr());
    }
    let mut worker = RunningWorker::start(command)?;
    let mut stopwatch = Stopwatch::start();
    let mut phase = Phase::Starting;
    // In the text format, the heading already names the day that is running.
    let mut needs_slow_note = !settings.format.is_text();
    loop {
        match worker.poll()? {
            Poll::Sent(event) => {
                check_puzzle(&event, puzzle)?;
                phase = if event == Event::Finished { Phase::Finished } else { Phase::Solving };
                let needs_acknowledgement = wire::needs_acknowledgement(&event);
                recorder.record(event);
                if needs_acknowledgement {
                    worker.acknowledge();
                }
            }
            Poll::Busy => {}
            Poll::Ended(status) => return Ok(Ending::of(status, phase)),
        }
        let elapsed = stopwatch.read();
        if let Some(limit) = settings.timeout
            && elapsed >= limit
        {
            return Ok(Ending::TimedOut(limit));
        }
        if needs_slow_note && elapsed >= SLOW {
            note!("note: {puzzle} has run for {SLOW:?}, and is still running");
            needs_slow_note = false;
        }
    }
}

/// xtask knows a day's puzzle from its manifest, which may disagree with its source.
fn check_puzzle(event: &Event, expected: Puzzle) -> Result<()> {
    if let Event::Planned(cases) = event {
        for case in cases {
            ensure!(
                case.puzzle == expected,
                "this day solves {}; make `PUZZLE` in its source and `puzzle` in its Cargo.toml agree",
                case.puzzle
            );
        }
    }
    Ok(())
}
