//! Turns days into commands: it finds each day's input, and times, judges and prints its answers.
//!
//! A day's own program calls [`day_main`], and the runner calls [`main`]. Other commands name
//! puzzles and find inputs in the same way, with [`PuzzleName`] and [`Inputs`].

mod options;
mod output;
mod puzzles;
mod report;
mod solving;

pub use output::markdown::Row;
pub use output::printer::Summary;
pub use puzzles::inputs::Inputs;
pub use puzzles::name::{PuzzleName, Selection};
pub use report::{Part, Report, Source, Verdict};
pub use solving::day::Day;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use options::{Format, Options, Task};
use output::printer::Printer;
use solution::{Solution, on_deep_stack};
use std::io::{self, Write};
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
    let mut printer = match stream(options.format()) {
        Ok(stream) => Printer::new(stream, &options),
        Err(error) => return messages::fail(&error),
    };
    let (days, with_total) = match task {
        Task::Solve { days, with_total } => (days, with_total),
        Task::List(days) => {
            days.iter().for_each(|day| printer.listed(day.puzzle, day.title));
            return printer.finish(false).status;
        }
    };
    let solve = || {
        for day in days {
            if !printer.is_closed() {
                solving::solve::solve(day, &options, &mut |event| printer.event(event));
            }
        }
        printer.finish(with_total).status
    };
    on_deep_stack(solve).unwrap_or_else(|error| messages::fail(&error))
}

/// Where the results go. In the formats that programs read, they get stdout to themselves, and for
/// the rest of the process whatever a day prints goes to stderr.
fn stream(format: Format) -> io::Result<Box<dyn Write + Send>> {
    if format == Format::Text {
        return Ok(Box::new(anstream::stdout()));
    }
    // Dropping it would undo the redirection, before a day's unfinished line is flushed.
    Ok(Box::new(Box::leak(Box::new(stdio_override::StdoutOverride::from_io_ref(&io::stderr())?))))
}
