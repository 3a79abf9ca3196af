//! Turns days into commands: it finds each day's input, and times, judges and prints its answers.
//!
//! A day's own program calls [`day_main`], and the runner calls [`runner_main`]. Other commands name
//! puzzles and find inputs in the same way, with [`PuzzleName`] and [`Inputs`].

mod case;
mod day;
mod inputs;
mod markdown;
mod name;
mod options;
mod output;
mod report;
mod solve;
#[cfg(test)]
mod tests;

pub use day::Day;
pub use inputs::Inputs;
pub use name::{PuzzleName, Selection};

use case::Case;
use clap::error::ErrorKind;
use clap::{Command, CommandFactory, FromArgMatches};
use options::{Options, Task};
use output::Printer;
use report::{Heading, Outcome};
use solution::{Solution, on_deep_stack};
use std::io;
use std::process::ExitCode;

/// The whole of a day's `main`. It takes the runner's options, and needs no puzzle to be named.
pub fn day_main<S: Solution>() -> ExitCode {
    main_of_day(Day::of::<S>())
}

/// This is not generic, so that an edit to a day doesn't compile it again.
fn main_of_day(day: Day) -> ExitCode {
    let about = format!("Solves, checks and times {}, {}", day.puzzle, day.title);
    let command = Options::command().about(about).long_about(None);
    let command = command
        .arg_required_else_help(false)
        .mut_arg("puzzles", |puzzles| puzzles.required(false).help("This day's, or none"))
        .after_help("Examples:\n  cargo run -p day09\n  cargo run -p day09 -- --sample --part 2");
    main(command, |options| options.task_of_day(&day))
}

/// The whole of the runner's `main`: it does what the command line asks with these days.
pub fn runner_main(days: &[Day]) -> ExitCode {
    main(Options::command(), |options| options.task(days))
}

fn main<'a>(
    mut command: Command,
    task: impl FnOnce(&Options) -> anyhow::Result<Task<'a>>,
) -> ExitCode {
    let options = Options::from_arg_matches(&command.get_matches_mut())
        .unwrap_or_else(|mistake| mistake.exit());
    let task = task(&options)
        .unwrap_or_else(|mistake| command.error(ErrorKind::InvalidValue, mistake).exit());
    let mut printer = match output::stream(options.format()) {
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
        Task::List(days) => {
            return days.iter().try_for_each(|day| printer.listed(&Heading::of(day)));
        }
        Task::Solve { days, with_total } => (days, with_total),
    };
    let mut total = 0;
    for day in days {
        for case in Case::choose(day, options, inputs) {
            printer.start(&case);
            let outcome = solve::solve(&case, options.repeat(), inputs, printer);
            if let Ok(Outcome::Ran { nanos, .. }) = outcome {
                total += nanos;
            }
            let failed = |error| Outcome::Failed { error: format!("{error:#}") };
            printer.end(&case, outcome.unwrap_or_else(failed))?;
        }
    }
    printer.finish(with_total.then_some(total))
}
