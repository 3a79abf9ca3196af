//! `cargo xtask bench`.

use crate::tasks::run::{self, Settings};
use crate::workspace::days::Workspace;
use crate::workspace::readme::Readme;
use anyhow::Result;
use harness::{Row, Selection};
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
    /// Stops a day that takes longer, which has then failed [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = harness::seconds)]
    timeout: Option<Duration>,
}

pub(crate) fn run(Options { puzzles, save, timeout }: Options) -> Result<ExitCode> {
    let readme = Workspace::get()?.root.join("README.md");
    if save {
        // A mistake in it should not cost the user a whole run.
        Readme::read(&readme)?;
    }
    let options = harness::Options {
        markdown: true,
        repeat: Some(MAX_ROUNDS),
        // Repeating must not take a quick day past its timeout.
        budget: Some(timeout.map_or(BUDGET, |timeout| BUDGET.min(timeout / 2))),
        timeout,
        ..Default::default()
    };
    let summary = run::all(&puzzles, Settings { release: true, options })?;
    if save {
        let rows = summary.days.iter().filter_map(|reports| Row::of(reports)).collect_vec();
        Readme::read(&readme)?.save(&rows)?;
    }
    Ok(summary.status)
}
