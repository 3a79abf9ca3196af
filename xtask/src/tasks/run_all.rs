//! `cargo xtask run-all`.

use crate::site::token::Token;
use crate::tasks::fetch;
use crate::workspace::cargo::Profile;
use crate::workspace::puzzles;
use crate::workspace::runner::Runner;
use anyhow::Result;
use harness::Inputs;
use messages::note;
use std::ffi::OsString;
use std::process::ExitCode;

pub(crate) fn run(options: &[OsString]) -> Result<ExitCode> {
    let inputs = Inputs::locate();
    let wants_samples = options.iter().any(|option| option == "--sample");
    let mut is_fetched = true;
    // A token that is there but unusable is for `fetch` to report, if it turns out to be needed.
    if !wants_samples && !matches!(Token::find(), Ok(None)) {
        let mut missing = puzzles::registered()?;
        missing.retain(|&puzzle| fetch::is_missing(&inputs, puzzle));
        is_fetched = fetch::all(&inputs, &missing, false);
    }
    let runner = Runner::build(Profile::Release, None)?;
    let status = runner.run([OsString::from("all")].iter().chain(options))?;
    for day in &runner.broken {
        let puzzle = day.puzzle.map(|puzzle| format!("{puzzle}, in ")).unwrap_or_default();
        note!(
            "error: {puzzle}crates/{}, didn't run, since it doesn't compile; cargo's report is above",
            day.package
        );
    }
    let is_usage = status == ExitCode::from(2);
    let is_success = status == ExitCode::SUCCESS && is_fetched && runner.broken.is_empty();
    Ok(if is_success || is_usage { status } else { ExitCode::FAILURE })
}
