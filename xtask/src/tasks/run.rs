//! `cargo xtask run`.

use crate::Usage;
use crate::workspace::cargo::Profile;
use crate::workspace::puzzles;
use crate::workspace::runner::Runner;
use anyhow::Result;
use std::ffi::OsString;
use std::process::ExitCode;

/// The runner's options that are followed by a value.
const WITH_VALUE: [&str; 3] = ["--input", "--part", "--repeat"];

/// `arguments` are the runner's, so the puzzle may stand anywhere among them.
pub(crate) fn run(mut arguments: Vec<OsString>) -> Result<ExitCode> {
    let puzzle = match puzzle_among(&arguments) {
        Some(name) => puzzles::find(name.parse().map_err(Usage)?)?,
        None => {
            let latest = puzzles::latest()?;
            arguments.insert(0, latest.to_string().into());
            latest
        }
    };
    Runner::build(Profile::Dev, Some(puzzle))?.run(arguments)
}

fn puzzle_among(arguments: &[OsString]) -> Option<String> {
    let mut words = arguments.iter().map(|argument| argument.to_string_lossy());
    while let Some(word) = words.next() {
        if WITH_VALUE.contains(&&*word) {
            words.next();
        } else if !word.starts_with('-') {
            return Some(word.into_owned());
        }
    }
    None
}
