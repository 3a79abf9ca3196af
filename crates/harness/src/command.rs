//! The `main` of the runner, and of a day's own program.

use crate::options::Options;
use crate::output::printer::Printer;
use crate::process::supervisor::{Program, supervise};
use crate::process::worker;
use crate::puzzles::selection::Selection;
use crate::report::Event;
use crate::settings::{Format, InputChoice, Job, Settings};
use crate::solving::day::Day;
use crate::solving::solve::solve;
use anyhow::{Result, bail, ensure};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use itertools::Itertools;
use solution::{Solution, on_deep_stack};
use std::env;
use std::process::{Command, ExitCode};

/// Solves, checks and times Advent of Code puzzles.
///
/// A puzzle's input is a file such as inputs/2018/day09.txt, or under $AOC_INPUTS if that is set.
/// Without one, the puzzle's samples run. A bare day means that of $AOC_YEAR, if it is registered.
#[derive(clap::Parser)]
#[command(
    version,
    after_help = "Examples:
  runner 9
  runner 2019/13 --input game.txt --part 2 --quiet
  runner 2019 --timeout 10
  runner all --repeat 100 --json
  runner all --markdown
  runner list
  day09 --sample    (a day's own program needs no puzzle)"
)]
struct Arguments {
    /// 9, 09, day09 or 2018/9; a year, or `all`, for its puzzles; `list` to name them
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Makes this process a worker, which sends its events to this address
    #[arg(long, hide = true)]
    supervisor: Option<String>,
    /// The worker's day, by its place in the registry, since two days may solve one puzzle
    #[arg(long, hide = true, default_value_t)]
    entry: usize,
}

/// The whole of a day's `main`: a runner that has only this day.
///
/// In the text format with no timeout it stays one process, for debuggers and profilers.
pub fn day_main<S: Solution>() -> ExitCode {
    run(&[Day::of::<S>()], true)
}

/// The whole of the runner's `main`. If there is only one day, it need not be named.
pub fn main(days: &[Day]) -> ExitCode {
    run(days, false)
}

fn run(days: &[Day], is_days_own: bool) -> ExitCode {
    let program = env::current_exe().unwrap_or_default();
    let name = program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut command = Arguments::command().name(&*name.leak());
    let arguments = Arguments::from_arg_matches(&command.get_matches_mut());
    let Arguments { puzzles, options, supervisor, entry } =
        arguments.unwrap_or_else(|it| it.exit());
    let mut options = options.settings();
    if let Some((address, day)) = supervisor.zip(days.get(entry)) {
        let outcome = worker::work(day, &options.job, &address);
        return outcome.map_or_else(|error| messages::fail(&error), |()| ExitCode::SUCCESS);
    }
    let is_group = |name: &String| matches!(name.parse(), Ok(Selection::All | Selection::Year(_)));
    let has_group = puzzles.iter().any(is_group);
    if has_group {
        options = options.with_total();
    }
    let entries = select(&puzzles, has_group, &options, days)
        .unwrap_or_else(|mistake| command.error(ErrorKind::InvalidValue, mistake).exit());

    if puzzles == ["list"] {
        return Printer::new(&options).list(entries.iter().map(|&entry| &days[entry]));
    } else if is_days_own && options.format.is_text() && options.timeout.is_none() {
        let mut printer = Printer::new(&options);
        let solved = on_deep_stack(|| solve(&days[0], &options.job, &mut |it| printer.event(&it)));
        printer.event(&Event::Done);
        return solved.map_or_else(|it| messages::fail(&it), |()| printer.finish().status);
    }
    let programs = entries.into_iter().map(|entry| {
        let (Day { puzzle, title, .. }, mut command) = (&days[entry], Command::new(&program));
        command.arg(format!("--entry={entry}"));
        Program { puzzle: *puzzle, title, command: Ok(command) }
    });
    supervise(programs, &options).status
}

/// The places in the registry of the days that are named. An error here is a wrong command line.
fn select(
    names: &[String],
    has_group: bool,
    options: &Settings,
    days: &[Day],
) -> Result<Vec<usize>> {
    let known = days.iter().map(|day| day.puzzle).collect_vec();
    ensure!(
        !matches!(options.job.input, InputChoice::File(_)) || names.len() <= 1 && !has_group,
        "--input is for one puzzle, not for several, a year or `all`"
    );
    let find = |name: &String| match name.parse() {
        _ if names.len() > 1 && (name == "all" || name == "list") => {
            bail!("`{name}` stands alone, with no puzzles")
        }
        _ if name == "list" => {
            let is_plain =
                options.job == Job::once(InputChoice::OwnOrSamples) && options.timeout.is_none();
            ensure!(is_plain && options.format != Format::Markdown, "`list` takes only --json");
            Selection::All.indices_in(&known)
        }
        Ok(selection) => Selection::indices_in(selection, &known),
        Err(advice) => {
            let (name, known) = (plaintext::excerpt(name), known.iter().join(", "));
            bail!("{name} is not a puzzle; {advice}; the known puzzles are {known}")
        }
    };
    ensure!(!names.is_empty() || days.len() == 1, "name a puzzle, a year, `all` or `list`");
    if names.is_empty() { Ok(vec![0]) } else { names.iter().map(find).flatten_ok().collect() }
}
