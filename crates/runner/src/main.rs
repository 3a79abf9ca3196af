//! The `runner` command: solves, checks and times the registered days.

mod day;
mod options;
mod output;
mod progress;
mod registry;
mod report;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use options::{Options, Task};
use report::{Heading, Outcome, Report};
use solution::Inputs;
use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    let options = Options::parse();
    let task = options.task().unwrap_or_else(|mistake| {
        Options::command().error(ErrorKind::InvalidValue, mistake).exit()
    });
    let mut has_problems = false;
    let status = run(task, &options, &mut has_problems)
        .map_or_else(|error| plaintext::fail(&error), |()| ExitCode::SUCCESS);
    if has_problems { ExitCode::FAILURE } else { status }
}

fn run(task: Task, options: &Options, has_problems: &mut bool) -> io::Result<()> {
    let out = &mut anstream::stdout();
    let Task::Solve { days, with_total } = task else {
        return registry::DAYS
            .iter()
            .try_for_each(|day| output::heading(out, &Heading::of(day), options));
    };
    let (inputs, mut total) = (Inputs::locate(), 0);
    for day in days {
        let report = Report::new(day, options, &inputs);
        let printed = output::report(out, &report, options);
        for problem in report.problems() {
            plaintext::note(format_args!("error: {problem}"));
            *has_problems = true;
        }
        printed?;
        if let Outcome::Ran { nanos, .. } = report.outcome {
            total += nanos;
        }
    }
    if with_total && !options.quiet && !options.json { output::total(out, total) } else { Ok(()) }
}
