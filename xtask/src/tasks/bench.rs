//! `cargo xtask bench`.

use crate::tasks::run_all;
use crate::workspace::build::Profile;
use crate::workspace::choice::selected_days;
use crate::workspace::days::Workspace;
use crate::workspace::readme::Readme;
use anyhow::Result;
use harness::{Format, InputChoice, Job, Row, Selection, Settings, TimeoutOption};
use itertools::Itertools;
use std::process::ExitCode;
use std::time::Duration;

const BUDGET: Duration = Duration::from_secs(1);
const MAX_ROUNDS: u32 = 1000;

/// Times each day for about a second in a release build, and prints the table of medians
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  cargo xtask bench\n  cargo xtask bench 2022 --save --timeout 30"
)]
pub(crate) struct Options {
    /// Registered days, or years
    #[arg(value_name = "PUZZLE", default_value = "all")]
    puzzles: Vec<Selection>,
    /// Also puts the rows in the table in README.md
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    timeout: TimeoutOption,
}

pub(crate) fn run(Options { puzzles, save, timeout }: Options) -> Result<ExitCode> {
    let readme = Workspace::get()?.root.join("README.md");
    if save {
        // A mistake in it should not cost the user a whole run.
        Readme::read(&readme)?;
    }
    let timeout = timeout.limit;
    // Repeating must not take a quick day past its timeout.
    let budget = Some(timeout.map_or(BUDGET, |timeout| BUDGET.min(timeout / 2)));
    let job = Job { input: InputChoice::OwnOrSamples, part: None, rounds: MAX_ROUNDS, budget };
    let summary = run_all::fetch_and_run(
        &selected_days(&puzzles)?,
        Profile::Release,
        &Settings { job, format: Format::Markdown, timeout },
    )?;
    if save {
        let rows = summary.days.iter().filter_map(Row::of).collect_vec();
        Readme::read(&readme)?.save(&rows)?;
    }
    Ok(summary.status)
}
