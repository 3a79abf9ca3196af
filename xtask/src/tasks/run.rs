//! `cargo xtask run` and `run-all`.

use crate::site::token::Token;
use crate::tasks::fetch;
use crate::usage::Usage;
use crate::workspace::days::{self, Day, Workspace};
use crate::workspace::programs::Build;
use anyhow::{Result, anyhow, ensure};
use harness::{Inputs, Options, PuzzleName, Selection, Summary};
use itertools::Itertools;
use std::process::ExitCode;

#[derive(clap::Args)]
pub(crate) struct Settings {
    /// Makes a release build
    #[arg(long)]
    pub(crate) release: bool,
    #[command(flatten)]
    pub(crate) options: Options,
}

pub(crate) fn one(name: Option<PuzzleName>, settings: &Settings) -> Result<ExitCode> {
    Ok(build_and_run(&[days::day(name)?], settings, false)?.status)
}

/// Fetches the missing inputs of the days that are named, or of all, and runs those days.
pub(crate) fn all(names: &[String], settings: &Settings) -> Result<Summary> {
    let has_input = settings.options.input.is_some();
    ensure!(!has_input, Usage(anyhow!("--input is for one puzzle; use `cargo xtask run`")));
    let days = select(names)?;
    let is_fetched = settings.options.sample || fetch_missing(&days);
    let summary = build_and_run(&days, settings, true)?;
    Ok(if is_fetched { summary } else { Summary { status: ExitCode::FAILURE, ..summary } })
}

fn select(names: &[String]) -> Result<Vec<&'static Day>> {
    let workspace = Workspace::get()?;
    let in_order = workspace.days.iter().sorted_by_key(|day| day.puzzle);
    if names.is_empty() || names == ["all"] {
        return Ok(in_order.collect());
    }
    let find = |name: &String| match name.parse().map_err(Usage)? {
        Selection::Puzzle(name) => Ok(vec![days::day(Some(name))?]),
        year => {
            let puzzles = year.find(&workspace.puzzles()).map_err(Usage)?;
            Ok(in_order.clone().filter(|day| puzzles.contains(&day.puzzle)).collect())
        }
    };
    names.iter().map(find).flatten_ok().collect()
}

/// Returns whether nothing failed. With no token, nothing is tried.
fn fetch_missing(days: &[&Day]) -> bool {
    let (inputs, puzzles) = (Inputs::locate(), days.iter().map(|day| day.puzzle));
    let missing = puzzles.filter(|&it| fetch::is_missing(&inputs, it)).collect_vec();
    // A token that is there but unusable is for `fetch` to report, if it turns out to be needed.
    matches!(Token::find(), Ok(None)) || fetch::all(&inputs, &missing, false)
}

fn build_and_run(days: &[&Day], settings: &Settings, with_total: bool) -> Result<Summary> {
    let build = Build::of(days, settings.release)?;
    let programs = days.iter().map(|day| build.program(day));
    Ok(harness::supervise(programs, &settings.options, with_total, anstream::stdout()))
}
