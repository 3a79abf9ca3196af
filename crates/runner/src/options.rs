//! The command line.

use crate::day::Day;
use crate::registry::DAYS;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use solution::PuzzleName;
use std::path::PathBuf;

/// Solves, checks and times Advent of Code puzzles.
///
/// A puzzle's input is a file such as inputs/2018/day09.txt, or under $AOC_INPUTS if that is set.
/// Without one, the puzzle's sample runs.
#[derive(clap::Parser)]
#[command(
    version,
    arg_required_else_help = true,
    after_help = "Examples:
  runner 9
  runner 2019/13 --input game.txt --part 2 --quiet
  runner all --repeat 100 --json
  runner list"
)]
pub(crate) struct Options {
    /// 9, 09, day09 or 2018/9; `all` for every puzzle; `list` to name them
    #[arg(required = true, value_name = "PUZZLE")]
    puzzles: Vec<String>,
    /// Solves this file, or stdin for -, and leaves the answers unchecked
    #[arg(long, value_name = "FILE", conflicts_with = "sample")]
    pub(crate) input: Option<PathBuf>,
    /// Solves the sample, even if there is an input
    #[arg(long)]
    pub(crate) sample: bool,
    /// Solves one part only
    #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u8).range(1..=2))]
    part: Option<u8>,
    /// Prints the answers alone; a missing input is then an error
    #[arg(long, short, conflicts_with = "json")]
    pub(crate) quiet: bool,
    /// Prints a JSON object for each puzzle
    #[arg(long)]
    pub(crate) json: bool,
    /// Solves N times, and reports the median times
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub(crate) repeat: Option<u32>,
}

pub(crate) enum Task {
    List,
    Solve { days: Vec<&'static Day>, with_total: bool },
}

impl Options {
    /// An error here is a wrong command line.
    pub(crate) fn task(&self) -> Result<Task> {
        let days: Vec<_> = match self.puzzles.iter().map(String::as_str).collect_vec()[..] {
            ["list"] => {
                let solves = self.input.is_some() || self.part.is_some() || self.repeat.is_some();
                ensure!(!(solves || self.sample || self.quiet), "`list` takes only --json");
                return Ok(Task::List);
            }
            ["all"] => {
                ensure!(self.input.is_none(), "--input is for one puzzle, not for `all`");
                return Ok(Task::Solve { days: DAYS.iter().collect(), with_total: true });
            }
            ref names => names.iter().map(|name| find(name)).try_collect()?,
        };
        ensure!(self.input.is_none() || days.len() == 1, "--input is for one puzzle, not several");
        Ok(Task::Solve { days, with_total: false })
    }

    pub(crate) fn parts(&self) -> &[u8] {
        self.part.as_ref().map_or(&[1, 2], std::slice::from_ref)
    }
}

fn find(name: &str) -> Result<&'static Day> {
    let known = DAYS.iter().map(|day| day.puzzle).collect_vec();
    match name.parse::<PuzzleName>() {
        Ok(name) => Ok(&DAYS[name.find(&known)?]),
        Err(_) if ["all", "list"].contains(&name) => {
            bail!("`{name}` stands alone, with no puzzles")
        }
        Err(advice) => {
            let (name, known) = (plaintext::excerpt(name), known.iter().join(", "));
            bail!("{name} is not a puzzle; {advice}; the known puzzles are {known}")
        }
    }
}
