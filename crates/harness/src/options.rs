//! The command line.

use crate::puzzles::name::Selection;
use crate::solving::day::Day;
use anyhow::{Result, anyhow, ensure};
use itertools::Itertools;
use std::path::PathBuf;

/// Solves, checks and times Advent of Code puzzles.
///
/// A puzzle's input is a file such as inputs/2018/day09.txt, or under $AOC_INPUTS if that is set.
/// Without one, the puzzle's samples run. A bare day means that of $AOC_YEAR, if it is registered.
#[derive(clap::Parser)]
#[command(
    name = "runner",
    version,
    after_help = "Examples:
  runner 9
  runner 2019/13 --input game.txt --part 2 --quiet
  runner 2019
  runner all --repeat 100 --json
  runner all --markdown
  runner list
  day09 --sample    (a day's own program needs no puzzle)"
)]
pub(crate) struct Options {
    /// 9, 09, day09 or 2018/9; a year, or `all`, for its puzzles; `list` to name them
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Solves this file, or stdin for -, and leaves the answers unchecked
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    pub(crate) input: Option<PathBuf>,
    /// Solves the samples, even if there is an input
    #[arg(long)]
    pub(crate) sample: bool,
    /// With --sample: solves only the parts whose answers are known
    #[arg(long, requires = "sample")]
    pub(crate) known: bool,
    /// Solves one part only
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Prints the answers alone; a missing input is then an error
    #[arg(long, short, conflicts_with = "json")]
    pub(crate) quiet: bool,
    /// Prints a JSON object for each input or sample
    #[arg(long)]
    json: bool,
    /// Prints a table of the times, with no answers, for a README
    #[arg(long, conflicts_with_all = ["json", "quiet"])]
    markdown: bool,
    /// Solves N times, and reports the median times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    repeat: Option<u32>,
    /// Stops repeating when another round would end later than this.
    #[arg(skip)]
    pub(crate) budget: Option<std::time::Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Quiet,
    Json,
    Markdown,
}

pub(crate) enum Task<'a> {
    List(Vec<&'a Day>),
    Solve { days: Vec<&'a Day>, with_total: bool },
}

impl Options {
    /// An error here is a wrong command line.
    pub(crate) fn task<'a>(&self, registered: &'a [Day]) -> Result<Task<'a>> {
        let names = self.puzzles.iter().map(String::as_str).collect_vec();
        if names == ["list"] {
            let solves = self.input.is_some() || self.part.is_some() || self.repeat.is_some();
            ensure!(
                !(solves || self.sample || self.quiet || self.markdown),
                "`list` takes only --json"
            );
            return Ok(Task::List(in_order(registered)));
        }
        let days = if names.is_empty() || names == ["all"] {
            in_order(registered)
        } else {
            names.iter().map(|name| find(name, registered)).flatten_ok().try_collect()?
        };
        let is_group = names
            .iter()
            .any(|&name| name == "all" || matches!(name.parse(), Ok(Selection::Year(_))));
        ensure!(
            self.input.is_none() || names.len() <= 1 && !is_group,
            "--input is for one puzzle, not for several, a year or `all`"
        );
        Ok(Task::Solve { days, with_total: is_group })
    }

    pub(crate) fn parts(&self) -> &[u8] {
        self.part.as_ref().map_or(&[1, 2], std::slice::from_ref)
    }

    pub(crate) fn repeat(&self) -> u32 {
        self.repeat.unwrap_or(1)
    }

    pub(crate) fn format(&self) -> Format {
        if self.json {
            Format::Json
        } else if self.quiet {
            Format::Quiet
        } else if self.markdown {
            Format::Markdown
        } else {
            Format::Text
        }
    }
}

fn in_order(days: &[Day]) -> Vec<&Day> {
    days.iter().sorted_by_key(|day| day.puzzle).collect()
}

/// The days of one puzzle, or of a year.
fn find<'a>(name: &str, registered: &'a [Day]) -> Result<Vec<&'a Day>> {
    ensure!(!["all", "list"].contains(&name), "`{name}` stands alone, with no puzzles");
    let known = registered.iter().map(|day| day.puzzle).collect_vec();
    let selection: Selection = name.parse().map_err(|advice| {
        let (name, known) = (plaintext::excerpt(name), known.iter().join(", "));
        anyhow!("{name} is not a puzzle; {advice}; the known puzzles are {known}")
    })?;
    // xtask names the puzzle that a day's manifest gives, so this notices if that is not its own.
    let puzzles = selection.find(&known).map_err(|error| match registered {
        [day] => anyhow!(
            "this day solves {}, not `{name}`; if xtask named that, make `PUZZLE` in the day's \
             source and `puzzle` in its Cargo.toml agree",
            day.puzzle
        ),
        _ => error,
    })?;
    let mut days = in_order(registered);
    days.retain(|day| puzzles.contains(&day.puzzle));
    // Two crates may solve one puzzle. Its name then means the first.
    if let Selection::Puzzle(_) = selection {
        days.truncate(1);
    }
    Ok(days)
}
