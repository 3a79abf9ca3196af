//! `cargo xtask`: the workflow around solving. Each task has its own module.

mod files;
mod site;
mod store;
mod tasks;
mod usage;
mod workspace;

use clap::Parser;
use harness::PuzzleName;
use std::process::ExitCode;
use tasks::{bench, ci, fetch, new, read, remove, run, run_all, solve, submit};
use usage::Usage;

/// Adds days, shows their puzzles, fetches their inputs, and runs and submits them.
#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    after_help = "Examples:
  cargo xtask new 2022/5
  cargo xtask read
  cargo xtask run --sample
  cargo xtask submit
  cargo xtask run-all
  cargo xtask bench --save"
)]
enum Task {
    Read(read::Arguments),
    Run(run::Arguments),
    RunAll(run_all::Arguments),
    Bench(bench::Arguments),
    Fetch(fetch::Arguments),
    /// Solves your input and sends one part's answer, unless it is known to be wrong or accepted
    #[command(after_help = "Examples:\n  cargo xtask submit\n  cargo xtask submit 2021/13 2 HELP")]
    Submit {
        /// 9, day09 or 2018/9 [default: this folder's day, or else the last]
        puzzle: Option<PuzzleName>,
        /// 1 or 2 [default: the first part that is not yet accepted]
        part: Option<solution::Part>,
        /// Sends this, and solves nothing; the puzzle then needs no crate or input
        #[arg(allow_negative_numbers = true, value_parser = solve::one_line)]
        answer: Option<String>,
    },
    New(new::Arguments),
    Remove(remove::Arguments),
    /// Runs every check that a change must pass
    #[command(after_help = "Example:\n  cargo xtask ci")]
    Ci,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Read(options) => read::run(options).map(|()| ExitCode::SUCCESS),
        Task::Run(arguments) => run::run(arguments),
        Task::RunAll(arguments) => run_all::run(arguments),
        Task::Bench(arguments) => bench::run(arguments),
        Task::Fetch(arguments) => fetch::run(arguments),
        Task::Submit { puzzle, part, answer } => {
            submit::run(puzzle, part, answer).map(|()| ExitCode::SUCCESS)
        }
        Task::New(arguments) => new::run(arguments).map(|()| ExitCode::SUCCESS),
        Task::Remove(arguments) => remove::run(arguments).map(|()| ExitCode::SUCCESS),
        Task::Ci => ci::run().map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        let status = messages::fail(error.as_ref());
        if error.is::<Usage>() { ExitCode::from(2) } else { status }
    })
}
