//! Turns days into commands: it finds each day's input, and times, judges and prints its answers.
//!
//! A day's own program calls [`day_main`], and the runner calls [`main`]. Other commands name
//! puzzles and find inputs in the same way, with [`PuzzleName`] and [`Inputs`].

mod options;
mod output;
mod puzzles;
mod report;
mod solving;

pub use puzzles::inputs::Inputs;
pub use puzzles::name::{PuzzleName, Selection};
pub use solving::day::Day;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use options::{Options, Task};
use output::printer::{self, Printer};
use report::Outcome;
use solution::{Solution, on_deep_stack};
use solving::case::Case;
use std::io;
use std::process::ExitCode;

/// The whole of a day's `main`: a runner that has only this day.
pub fn day_main<S: Solution>() -> ExitCode {
    main(&[Day::of::<S>()])
}

/// Does what the command line asks with these days. If there is only one, it need not be named.
pub fn main(days: &[Day]) -> ExitCode {
    let needs_name = days.len() != 1;
    let command = Options::command().arg_required_else_help(needs_name);
    let mut command = command.mut_arg("puzzles", |puzzles| puzzles.required(needs_name));
    let options = Options::from_arg_matches(&command.get_matches_mut())
        .unwrap_or_else(|mistake| mistake.exit());
    let task = options
        .task(days)
        .unwrap_or_else(|mistake| command.error(ErrorKind::InvalidValue, mistake).exit());
    let mut printer = match printer::stream(options.format()) {
        Ok(stream) => Printer::new(stream, options.format()),
        Err(error) => return messages::fail(&error),
    };
    let status = on_deep_stack(|| run(task, &options, &Inputs::locate(), &mut printer))
        .flatten()
        .map_or_else(|error| messages::fail(&error), |()| ExitCode::SUCCESS);
    if printer.has_problems() { ExitCode::FAILURE } else { status }
}

fn run(task: Task, options: &Options, inputs: &Inputs, printer: &mut Printer) -> io::Result<()> {
    let (days, with_total) = match task {
        Task::List(days) => return days.iter().try_for_each(|day| printer.listed(day)),
        Task::Solve { days, with_total } => (days, with_total),
    };
    let mut total = 0;
    for day in days {
        for case in Case::choose(day, options, inputs) {
            printer.start(&case);
            let outcome = solving::solve::solve(&case, options.repeat(), inputs, printer);
            if let Ok(Outcome::Ran { nanos, .. }) = outcome {
                total += nanos;
            }
            let failed = |error| Outcome::Failed { error: format!("{error:#}") };
            printer.end(&case, outcome.unwrap_or_else(failed))?;
        }
    }
    printer.finish(with_total.then_some(total))
}
