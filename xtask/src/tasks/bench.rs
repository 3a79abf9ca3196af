//! `cargo xtask bench`.

use crate::tasks::run_all::fetch_and_run;
use crate::workspace::build::Profile;
use crate::workspace::choice::{check_selection_is_whole, selected_days};
use crate::workspace::days::{DayCrate, Workspace};
use crate::workspace::readme::{NewRow, Readme};
use anyhow::Result;
use harness::{Format, InputChoice, Job, Selection, Settings, TimeoutOption};
use itertools::Itertools;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

/// How long each day is repeated for, and how often at most.
const BUDGET: Duration = Duration::from_secs(1);
const MAX_ROUNDS: u32 = 1000;

/// Times each day for about a second in a release build, and prints the table of medians
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask bench
  cargo xtask bench 2022 --save --timeout 30")]
pub(crate) struct Arguments {
    /// Registered days, or years
    #[arg(value_name = "PUZZLE", default_value = "all")]
    puzzles: Vec<Selection>,
    /// Also puts the rows in the table in README.md
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    timeout: TimeoutOption,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let root = &Workspace::get()?.root;
    if arguments.save {
        // A mistake in it should not cost the user a whole run.
        Readme::read(root)?;
    }
    // A day that is named twice would get two rows.
    let days = selected_days(&arguments.puzzles)?;
    let days = days.into_iter().unique_by(|day| &day.package.name).collect_vec();
    let summary = fetch_and_run(&days, Profile::Release, &settings(arguments.timeout.limit))?;
    if arguments.save {
        let mut rows = Vec::new();
        for (day, day_report) in days.iter().zip(&summary.day_reports) {
            rows.extend(NewRow::of(day_report, &source_url(day, root)));
        }
        // It is read again, since the user may have edited it during the run.
        Readme::read(root)?.save(&rows)?;
    }
    check_selection_is_whole(&arguments.puzzles)?;
    Ok(summary.status)
}

fn settings(timeout: Option<Duration>) -> Settings {
    let budget = match timeout {
        // Repeating must not take a quick day past its timeout.
        Some(timeout) => BUDGET.min(timeout / 2),
        None => BUDGET,
    };
    let input = InputChoice::OwnOrSamples;
    let job = Job { input, part: None, max_rounds: MAX_ROUNDS, budget: Some(budget) };
    Settings { job, format: Format::Markdown, timeout }
}

/// The address of a day's source, relative to the README.
fn source_url(day: &DayCrate, root: &Path) -> String {
    let source = day.package.library_source();
    let relative = source.strip_prefix(root).unwrap_or(&source);
    relative.iter().map(|name| percent_encode(&name.to_string_lossy())).join("/")
}

fn percent_encode(text: &str) -> String {
    let encoded: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    // Only in a form is a space written as `+`.
    encoded.replace('+', "%20")
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn a_folders_name_cant_end_its_link_or_its_cell() {
        assert_eq!(percent_encode("day-5 (a|b+c).rs"), "day-5%20%28a%7Cb%2Bc%29.rs");
    }

    #[test]
    fn the_rounds_take_a_second_or_half_of_the_timeout() {
        let budget = |timeout| settings(timeout).job.budget.unwrap();
        assert_eq!(budget(None), BUDGET);
        assert_eq!(budget(Some(30 * BUDGET)), BUDGET);
        assert_eq!(budget(Some(BUDGET)), BUDGET / 2);
    }
}
