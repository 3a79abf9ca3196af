//! `cargo xtask run` and `run-all`.

use crate::site::token::Token;
use crate::tasks::fetch;
use crate::usage::Usage;
use crate::workspace::days::{self, Day};
use crate::workspace::programs::Build;
use anyhow::{Result, anyhow, ensure};
use harness::{InputChoice, Inputs, Options, PuzzleName, Selection, Summary};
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
    Ok(Build::of(&[days::day(name)?], settings.release)?.run(&settings.options.settings()).status)
}

/// Fetches the missing inputs of these days, and runs them.
pub(crate) fn all(
    wanted: &[Selection],
    release: bool,
    options: harness::Settings,
) -> Result<Summary> {
    let has_input = matches!(options.job.input, InputChoice::File(_));
    ensure!(!has_input, Usage(anyhow!("--input is for one puzzle; use `cargo xtask run`")));
    let days: Vec<_> = wanted.iter().map(|&it| days::select(it)).flatten_ok().try_collect()?;
    let is_fetched = matches!(options.job.input, InputChoice::Samples | InputChoice::KnownSamples)
        || fetch_missing(&days);
    let summary = Build::of(&days, release)?.run(&options.with_total());
    Ok(if is_fetched { summary } else { Summary { status: ExitCode::FAILURE, ..summary } })
}

/// Returns whether nothing failed. With no token, nothing is tried.
fn fetch_missing(days: &[&Day]) -> bool {
    let (inputs, puzzles) = (Inputs::locate(), days.iter().map(|day| day.puzzle));
    let missing = puzzles.filter(|&it| fetch::is_missing(&inputs, it)).collect_vec();
    // A token that is there but unusable is for `fetch` to report, if it turns out to be needed.
    matches!(Token::find(), Ok(None)) || fetch::all(&inputs, &missing, false)
}
