//! `cargo xtask run-all`.

use crate::site::token::Token;
use crate::tasks::arguments::Arguments;
use crate::tasks::fetch;
use crate::usage::Usage;
use crate::workspace::cargo::Program;
use crate::workspace::days::Workspace;
use anyhow::{Result, anyhow, ensure};
use harness::{Inputs, Selection};
use itertools::Itertools;
use messages::note;
use solution::Puzzle;
use std::process::{ExitCode, Stdio};

/// The exit status for a wrong command line.
const USAGE: u8 = 2;

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let has_input = arguments.has("--input");
    ensure!(!has_input, Usage(anyhow!("--input is for one puzzle; use `cargo xtask run`")));
    let workspace = Workspace::read()?;
    let is_all = arguments.names.is_empty() || arguments.names == ["all"];
    let (known, names) = (workspace.puzzles(), &arguments.names);
    let find = |name: &String| name.parse::<Selection>()?.find(&known);
    let puzzles: Vec<_> = match is_all {
        true => known.iter().copied().sorted().collect(),
        false => names.iter().map(find).flatten_ok().try_collect().map_err(Usage)?,
    };
    let is_fetched = arguments.has("--sample") || fetch_missing(&puzzles);

    let runner = Program { package: "runner", is_release: arguments.is_release };
    let status = if runner.build(Stdio::inherit())? {
        runner.run(if is_all { arguments.naming(["all"]) } else { arguments.naming(names) })?
    } else {
        note!("the runner doesn't compile, so each day runs alone");
        // The runner may be all that is broken, and that is a failure too if all were asked for.
        run_each(&workspace, &puzzles, arguments)?.max(is_all.into())
    };
    Ok(if is_fetched || status == USAGE { status.into() } else { ExitCode::FAILURE })
}

/// Returns whether nothing failed. With no token, nothing is tried.
fn fetch_missing(puzzles: &[Puzzle]) -> bool {
    let inputs = Inputs::locate();
    let missing =
        puzzles.iter().copied().filter(|&it| fetch::is_missing(&inputs, it)).collect_vec();
    // A token that is there but unusable is for `fetch` to report, if it turns out to be needed.
    matches!(Token::find(), Ok(None)) || fetch::all(&inputs, &missing, false)
}

/// Runs the days that compile, names the others, and returns the exit status.
fn run_each(workspace: &Workspace, puzzles: &[Puzzle], arguments: &Arguments) -> Result<u8> {
    let mut status = 0;
    for day in puzzles.iter().filter_map(|&puzzle| workspace.day(puzzle)) {
        let (puzzle, program) = (day.puzzle, day.program(arguments.is_release));
        // Building the runner has shown the compiler's errors already.
        let outcome = match program.build(Stdio::null())? {
            true => program.run(arguments.naming([puzzle])),
            false => {
                Err(anyhow!("{} doesn't compile; see `cargo xtask run {puzzle}`", day.package))
            }
        };
        match outcome.inspect_err(|error| note!("error: {puzzle}: {error:#}")) {
            Ok(0) => {}
            Ok(USAGE) => return Ok(USAGE),
            _ => status = 1,
        }
    }
    Ok(status)
}
