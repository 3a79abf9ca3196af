//! The `main` of the runner, and of a day's own program.
//!
//! Such a process takes one role, and each role has a function here. The process lists its days,
//! supervises them, or is the worker that a supervisor has started. A day's own program may also
//! solve its day itself.

use crate::options::Options;
use crate::output::printer::Printer;
use crate::process::supervisor::{DayProgram, supervise};
use crate::process::worker;
use crate::puzzles::name::{PuzzleName, list_of_registered};
use crate::puzzles::selection::Selection;
use crate::recording::recorder::Recorder;
use crate::settings::{Format, InputChoice, Job, Settings};
use crate::solving::day::Day;
use crate::solving::solve::solve_day;
use anyhow::{Context, Result, anyhow, ensure};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};
use itertools::Itertools;
use solution::{Puzzle, Solution, forbid_exit, on_deep_stack};
use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

/// Solves, checks and times Advent of Code puzzles.
///
/// A puzzle's input is a file such as inputs/2018/day09.txt, or under $AOC_INPUTS if that is set.
/// With neither that nor a saved answer, the puzzle's samples run. A bare day is of $AOC_YEAR if that
/// is set, and otherwise the only registered puzzle with that number.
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
    names: Vec<String>,
    #[command(flatten)]
    options: Options,
    /// Makes this process a worker, which reaches its supervisor at this address.
    #[arg(long, hide = true)]
    supervisor: Option<String>,
    /// The worker's day, among those that solve its puzzle. The first is 0.
    #[arg(long, hide = true, default_value_t = 0)]
    variant: usize,
}

/// What a command line asks for.
enum Request<'a> {
    List(Format),
    Solve { day_indices: Vec<usize>, settings: Settings },
    Work { day: &'a Day, job: Job, address: String },
}

/// The whole of the runner's `main`. If there is only one day, it need not be named.
pub fn main(days: &[Day]) -> ExitCode {
    match Request::from_command_line(days) {
        Request::List(format) => list(days, format),
        Request::Solve { day_indices, settings } => solve_in_workers(days, &day_indices, &settings),
        Request::Work { day, job, address } => work(day, &job, &address),
    }
}

/// The whole of a day's `main`: a runner that has only this day.
///
/// In the text format with no timeout it stays one process, for debuggers and profilers. A
/// crash or an `exit` then ends it with no report.
pub fn day_main<S: Solution + 'static>() -> ExitCode {
    let days = [Day::of::<S>()];
    match Request::from_command_line(&days) {
        Request::List(format) => list(&days, format),
        Request::Solve { day_indices, settings } => {
            if settings.format.is_text() && settings.timeout.is_none() {
                solve_in_this_process(&days[0], &settings)
            } else {
                solve_in_workers(&days, &day_indices, &settings)
            }
        }
        Request::Work { day, job, address } => work(day, &job, &address),
    }
}

fn list(days: &[Day], format: Format) -> ExitCode {
    let mut printer = Printer::start(format);
    for day in days.iter().sorted_by_key(|day| day.puzzle) {
        printer.day_listed(day.puzzle, day.title);
    }
    printer.finish(&[])
}

/// Starts this program again for each day, as a worker.
fn solve_in_workers(days: &[Day], day_indices: &[usize], settings: &Settings) -> ExitCode {
    // It is asked once, since Linux gives a dead path after a rebuild has replaced the file.
    let this_program = match env::current_exe().context("can't find this program to start it again")
    {
        Ok(path) => path,
        Err(error) => return messages::fail(error.as_ref()),
    };
    let programs = day_indices.iter().map(|&index| DayProgram {
        puzzle: days[index].puzzle,
        title: days[index].title,
        command: Ok(worker_command(&this_program, days, index)),
    });
    supervise(programs, settings).status
}

/// It names the day by its puzzle, since a rebuild during the run may give the day another index.
fn worker_command(this_program: &Path, days: &[Day], index: usize) -> Command {
    let puzzle = days[index].puzzle;
    let variant = days[..index].iter().filter(|earlier| earlier.puzzle == puzzle).count();
    let mut command = Command::new(this_program);
    command.arg(puzzle.to_string()).arg(format!("--variant={variant}"));
    command
}

/// The day that [`worker_command`] means. xtask names no puzzle, since its programs have one day.
fn day_of_worker<'a>(arguments: &Arguments, days: &'a [Day]) -> Result<&'a Day> {
    let puzzle = arguments.names.first().and_then(|name| PuzzleName::parse_exact(name));
    let mut variants = days.iter().filter(|day| puzzle.is_none_or(|puzzle| day.puzzle == puzzle));
    variants
        .nth(arguments.variant)
        .context("this program was rebuilt without the day; run it again")
}

fn solve_in_this_process(day: &Day, settings: &Settings) -> ExitCode {
    let mut printer = Printer::start(settings.format);
    let mut recorder = Recorder::new(&mut printer, &settings.job);
    let solve = || solve_day(day, &settings.job, &mut |event| recorder.record(event));
    if let Err(error) = on_deep_stack(|| forbid_exit(solve)) {
        return messages::fail(&error);
    }
    let day_report = recorder.finish(day.puzzle);
    printer.finish(&[day_report])
}

fn work(day: &Day, job: &Job, address: &str) -> ExitCode {
    match worker::work(day, job, address) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => messages::fail(error.as_ref()),
    }
}

impl<'a> Request<'a> {
    /// Exits after `--help`, and with status 2 if the command line is wrong.
    fn from_command_line(days: &'a [Day]) -> Self {
        let mut parser = Arguments::command().name(program_name());
        let matches = parser.get_matches_mut();
        let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        match Self::new(arguments, days) {
            Ok(request) => request,
            Err(mistake) => parser.error(ErrorKind::InvalidValue, mistake).exit(),
        }
    }

    fn new(arguments: Arguments, days: &'a [Day]) -> Result<Self> {
        let settings = arguments.options.settings();
        if let Some(address) = arguments.supervisor.clone() {
            let day = day_of_worker(&arguments, days)?;
            return Ok(Self::Work { day, job: settings.job, address });
        }
        match arguments.names.as_slice() {
            [] => {
                ensure!(days.len() == 1, "name a puzzle, a year, `all` or `list`");
                Ok(Self::Solve { day_indices: vec![0], settings })
            }
            [name] if name == "list" => Self::for_list(&settings),
            names => Self::for_puzzles(names, days, settings),
        }
    }

    fn for_list(settings: &Settings) -> Result<Self> {
        let has_default_job = settings.job == Job::once(InputChoice::OwnOrSamples);
        let has_list_format = matches!(settings.format, Format::Text { .. } | Format::Json);
        ensure!(
            has_default_job && has_list_format && settings.timeout.is_none(),
            "`list` takes only --json"
        );
        Ok(Self::List(settings.format))
    }

    fn for_puzzles(names: &[String], days: &[Day], mut settings: Settings) -> Result<Self> {
        let registered = days.iter().map(|day| day.puzzle).collect_vec();
        let mut day_indices = Vec::new();
        let mut has_year_or_all = false;
        for name in names {
            if name == "all" || name == "list" {
                ensure!(names.len() == 1, "`{name}` stands alone, with no puzzles");
            }
            let selection = parse_selection(name, &registered)?;
            has_year_or_all |= matches!(selection, Selection::Year(_) | Selection::All);
            day_indices.extend(selection.indices_in(&registered)?);
        }
        if let InputChoice::File(_) = settings.job.input {
            let is_one_puzzle = names.len() == 1 && !has_year_or_all;
            ensure!(is_one_puzzle, "--input is for one puzzle, not for several, a year or `all`");
        }
        if has_year_or_all {
            settings = settings.with_total();
        }
        Ok(Self::Solve { day_indices, settings })
    }
}

fn parse_selection(name: &str, registered: &[Puzzle]) -> Result<Selection> {
    name.parse().map_err(|advice| {
        let name = plaintext::excerpt(name);
        anyhow!("{name} is not a puzzle; {advice}; {}", list_of_registered(registered))
    })
}

/// What `--version` calls this program. Left to itself, clap would say "harness".
fn program_name() -> &'static str {
    let path = env::current_exe().unwrap_or_default();
    let name = path.file_stem().unwrap_or_default();
    name.to_string_lossy().into_owned().leak()
}
