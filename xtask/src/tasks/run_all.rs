//! `cargo xtask run-all`.

use crate::site::token::Token;
use crate::store::fetcher::is_input_missing;
use crate::tasks::fetch::{self, Wanted};
use crate::tasks::run::ReleaseOption;
use crate::usage::usage;
use crate::workspace::build::{self, Profile};
use crate::workspace::choice::{check_selection_is_whole, selected_days};
use crate::workspace::days::DayCrate;
use anyhow::Result;
use harness::{InputChoice, Inputs, Options, Report, Selection, Settings, Summary};
use itertools::Itertools;
use messages::note;
use std::process::ExitCode;

/// Fetches missing inputs if a token is found, then runs every day
#[derive(clap::Args)]
#[command(
    mut_arg("input", |input| input.hide(true)),
    after_help = "Examples:
  cargo xtask run-all 2019
  cargo xtask run-all --timeout 10"
)]
pub(crate) struct Arguments {
    /// Registered days, or years
    #[arg(value_name = "PUZZLE", default_value = "all")]
    puzzles: Vec<Selection>,
    #[command(flatten)]
    release: ReleaseOption,
    #[command(flatten)]
    options: Options,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let settings = arguments.options.settings().with_total();
    if let InputChoice::File(_) = settings.job.input {
        return Err(usage("--input is for one puzzle; use `cargo xtask run`"));
    }
    let days = selected_days(&arguments.puzzles)?;
    let summary = fetch_and_run(&days, arguments.release.profile(), &settings)?;
    let mut reports = summary.day_reports.iter().flat_map(|day_report| &day_report.reports);
    if reports.any(Report::lacks_known_answer) {
        note!(
            "note: some parts have no saved answer to check; `cargo xtask fetch --answers` saves \
             those that the site has accepted"
        );
    }
    check_selection_is_whole(&arguments.puzzles)?;
    Ok(summary.status)
}

/// The days run even if a download fails, but the status is then a failure.
pub(super) fn fetch_and_run(
    days: &[&DayCrate],
    profile: Profile,
    settings: &Settings,
) -> Result<Summary> {
    if days.is_empty() {
        note!("note: no day is registered; add one with `cargo xtask new`");
    }
    let needs_inputs = matches!(settings.job.input, InputChoice::OwnOrSamples | InputChoice::Own);
    let fetch_status = if needs_inputs { fetch_missing(days) } else { ExitCode::SUCCESS };
    let mut summary = build::run_days(days, profile, settings)?;
    if fetch_status != ExitCode::SUCCESS {
        note!("error: an input could not be fetched; the cause is above the results");
        summary.status = fetch_status;
    }
    Ok(summary)
}

fn fetch_missing(days: &[&DayCrate]) -> ExitCode {
    // With no token, the samples run instead. An unusable one is reported if it is needed.
    if let Ok(None) = Token::find() {
        return ExitCode::SUCCESS;
    }
    let inputs = Inputs::locate();
    let puzzles = days.iter().map(|day| day.puzzle);
    let missing = puzzles.filter(|&puzzle| is_input_missing(&inputs, puzzle)).collect_vec();
    fetch::fetch_each(&inputs, &missing, Wanted::Inputs)
}
