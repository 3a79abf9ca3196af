//! Everything that the `runner` command does with its days: options, timing, verdicts and output.
//!
//! The runner is compiled again after each edit to a day. Keeping this code in a crate that
//! depends on no day makes that build about a quarter shorter.

mod case;
pub mod day;
mod inputs;
mod markdown;
mod name;
mod options;
mod output;
mod progress;
mod report;
#[cfg(test)]
mod tests;

pub use inputs::{Inputs, workspace_root};
pub use name::PuzzleName;

use case::Case;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use day::Day;
use options::{Options, Task};
use output::Printer;
use report::{Heading, Outcome, Report};
use solution::on_deep_stack;
use std::io::{self, Write};
use std::process::ExitCode;

/// Does what the command line asks with these days, and returns the exit status.
pub fn main(days: &[Day]) -> ExitCode {
    let options = Options::parse();
    let task = options.task(days).unwrap_or_else(|mistake| {
        Options::command().error(ErrorKind::InvalidValue, mistake).exit()
    });
    let mut printer = match output::stream(options.format()) {
        Ok(stream) => Printer::new(stream, options.format()),
        Err(error) => return messages::fail(&error),
    };
    let status = on_deep_stack(|| run(task, &options, &Inputs::locate(), &mut printer))
        .flatten()
        .map_or_else(|error| messages::fail(&error), |()| ExitCode::SUCCESS);
    if printer.has_problems() { ExitCode::FAILURE } else { status }
}

fn run(
    task: Task,
    options: &Options,
    inputs: &Inputs,
    printer: &mut Printer<impl Write>,
) -> io::Result<()> {
    let (days, with_total) = match task {
        Task::List(days) => {
            return days.iter().try_for_each(|day| printer.listed(&Heading::of(day)));
        }
        Task::Solve { days, with_total } => (days, with_total),
    };
    let mut total = 0;
    for day in days {
        for case in Case::choose(day, options, inputs) {
            printer.start(&case);
            let report = progress::while_showing(day.puzzle, |progress| {
                Report::new(&case, options.repeat(), inputs, |update| {
                    progress.hide_during(|| printer.update(&case, update));
                })
            });
            printer.end(&case, &report)?;
            if let Outcome::Ran { nanos, .. } = report.outcome {
                total += nanos;
            }
        }
    }
    printer.finish(with_total.then_some(total))
}
