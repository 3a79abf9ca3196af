//! The `main` of the runner, and of a day's own program.

use crate::options::{Format, Options};
use crate::output::printer::Printer;
use crate::process::supervisor::{Program, supervise};
use crate::process::worker;
use crate::puzzles::name::Selection;
use crate::solving::day::Day;
use crate::solving::solve::solve;
use anyhow::{Result, anyhow, bail, ensure};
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
    if let Some((address, day)) = supervisor.zip(days.get(entry)) {
        let outcome = worker::work(day, &options, &address);
        return outcome.map_or_else(|error| messages::fail(&error), |()| ExitCode::SUCCESS);
    }
    let (entries, is_group) = select(&puzzles, &options, days)
        .unwrap_or_else(|mistake| command.error(ErrorKind::InvalidValue, mistake).exit());

    if puzzles == ["list"] {
        let mut printer = Printer::new(Box::new(anstream::stdout()), &options);
        entries.iter().for_each(|&entry| printer.listed(days[entry].puzzle, days[entry].title));
        return printer.finish(false).status;
    }
    if is_days_own && options.format() == Format::Text && options.timeout.is_none() {
        let mut printer = Printer::new(Box::new(anstream::stdout()), &options);
        let solved = on_deep_stack(|| solve(&days[0], &options, &mut |it| printer.event(&it)));
        return solved.map_or_else(|it| messages::fail(&it), |()| printer.finish(is_group).status);
    }
    let programs = entries.into_iter().map(|entry| {
        let mut command = Command::new(&program);
        command.arg(format!("--entry={entry}"));
        Program {
            puzzle: days[entry].puzzle,
            title: days[entry].title.into(),
            command: Ok(command),
        }
    });
    supervise(programs, &options, is_group, anstream::stdout()).status
}

/// The places in the registry of the days that are named, and whether a year or `all` is among the
/// names. An error here is a wrong command line.
fn select(names: &[String], options: &Options, days: &[Day]) -> Result<(Vec<usize>, bool)> {
    let in_order = (0..days.len()).sorted_by_key(|&entry| days[entry].puzzle).collect_vec();
    let is_group =
        names.iter().any(|name| name == "all" || matches!(name.parse(), Ok(Selection::Year(_))));
    ensure!(
        options.input.is_none() || names.len() <= 1 && !is_group,
        "--input is for one puzzle, not for several, a year or `all`"
    );
    let known = days.iter().map(|day| day.puzzle).collect_vec();
    let find = |name: &String| {
        ensure!(name != "all" && name != "list", "`{name}` stands alone, with no puzzles");
        let selection: Selection = name.parse().map_err(|advice| {
            let (name, known) = (plaintext::excerpt(name), known.iter().join(", "));
            anyhow!("{name} is not a puzzle; {advice}; the known puzzles are {known}")
        })?;
        let puzzles = selection.find(&known)?;
        let found = in_order.iter().copied().filter(move |&it| puzzles.contains(&days[it].puzzle));
        // Two days may solve one puzzle. Its name then means the first.
        Ok(found.take(if let Selection::Puzzle(_) = selection { 1 } else { usize::MAX }))
    };
    let entries = match names {
        [] if days.len() != 1 => bail!("name a puzzle, a year, `all` or `list`"),
        [name] if name == "list" => {
            let is_plain = options.for_worker().is_empty() && options.timeout.is_none();
            ensure!(is_plain && !options.markdown, "`list` takes only --json");
            in_order
        }
        [] => in_order,
        [name] if name == "all" => in_order,
        _ => names.iter().map(find).flatten_ok().try_collect()?,
    };
    Ok((entries, is_group))
}
