//! `cargo xtask`: the workflow around solving. Each task has its own module.

mod calendar;
mod cargo;
mod ci;
mod fetch;
mod files;
mod lock;
mod new;
mod page;
mod rejected;
mod run_all;
mod site;
mod submit;
mod token;

use clap::Parser;
use solution::PuzzleName;
use std::ffi::OsString;
use std::process::ExitCode;

/// Fetches inputs, runs and submits solutions, and adds days.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    after_help = "Examples:
  cargo xtask run-all
  cargo xtask new 2019/9
  cargo xtask fetch 2019/9
  cargo xtask submit 2019/9 1"
)]
enum Task {
    /// Fetches missing inputs if a token is found, then runs every day in release mode
    #[command(after_help = "Example:\n  cargo xtask run-all --repeat 100 --json")]
    RunAll {
        /// Passed on: --sample, --part N, --quiet, --json, --repeat N
        #[arg(allow_hyphen_values = true, value_name = "RUNNER OPTIONS")]
        options: Vec<OsString>,
    },
    /// Downloads the inputs that are missing
    #[command(
        after_help = "Examples:\n  cargo xtask fetch\n  cargo xtask fetch 9 2020/1 --answers"
    )]
    Fetch {
        /// A registered day, or any YEAR/DAY [default: every registered puzzle]
        #[arg(value_name = "PUZZLE")]
        puzzles: Vec<PuzzleName>,
        /// Also saves the answers that the site has accepted
        #[arg(long)]
        answers: bool,
    },
    /// Solves your input and sends one part's answer, unless that is sure to be in vain
    #[command(after_help = "Example:\n  cargo xtask submit 2018/9 1")]
    Submit {
        /// 9, day09 or 2018/9
        puzzle: PuzzleName,
        /// 1 or 2
        #[arg(value_parser = clap::value_parser!(u8).range(1..=2))]
        part: u8,
    },
    /// Makes and registers a day's crate
    #[command(after_help = "Example:\n  cargo xtask new 2019/9")]
    New {
        #[arg(value_name = "YEAR/DAY")]
        puzzle: PuzzleName,
    },
    /// Runs every check that a change must pass
    #[command(after_help = "Example:\n  cargo xtask ci")]
    Ci,
}

/// A wrong command line that only shows once the task has started.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Usage(anyhow::Error);

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::RunAll { options } => run_all::run(&options),
        Task::Fetch { puzzles, answers } => fetch::run(&puzzles, answers),
        Task::Submit { puzzle, part } => submit::run(puzzle, part).map(|()| ExitCode::SUCCESS),
        Task::New { puzzle } => new::run(puzzle).map(|()| ExitCode::SUCCESS),
        Task::Ci => ci::run().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        let status = plaintext::fail(error.as_ref());
        if error.is::<Usage>() { ExitCode::from(2) } else { status }
    })
}
