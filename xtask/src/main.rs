//! `cargo xtask`: the workflow around solving.
//!
//! Each of the [`tasks`] works on the Cargo [`workspace`], on the [`store`] of files in the inputs
//! folder, or on the [`site`]. A module imports only from those that come after it in that list.

mod files;
mod site;
mod store;
mod tasks;
mod usage;
mod workspace;

use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;
use tasks::{bench, ci, fetch, new, read, remove, run, run_all, submit};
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
    New(new::Arguments),
    Read(read::Arguments),
    Run(run::Arguments),
    Submit(submit::Arguments),
    RunAll(run_all::Arguments),
    Bench(bench::Arguments),
    Fetch(fetch::Arguments),
    Remove(remove::Arguments),
    /// Runs every check that a change must pass
    #[command(after_help = "Example:\n  cargo xtask ci")]
    Ci,
}

fn main() -> ExitCode {
    match run_task(Task::parse()) {
        Ok(status) => status,
        Err(error) => {
            let status = messages::fail(error.as_ref());
            if error.is::<Usage>() { ExitCode::from(2) } else { status }
        }
    }
}

fn run_task(task: Task) -> Result<ExitCode> {
    match task {
        Task::New(arguments) => new::run(arguments)?,
        Task::Read(arguments) => read::run(arguments)?,
        Task::Submit(arguments) => submit::run(arguments)?,
        Task::Remove(arguments) => remove::run(arguments)?,
        Task::Ci => ci::run()?,
        // These report a failure of one day or puzzle themselves, and go on to the next.
        Task::Run(arguments) => return run::run(arguments),
        Task::RunAll(arguments) => return run_all::run(arguments),
        Task::Bench(arguments) => return bench::run(arguments),
        Task::Fetch(arguments) => return fetch::run(arguments),
    }
    Ok(ExitCode::SUCCESS)
}
