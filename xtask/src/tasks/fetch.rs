//! `cargo xtask fetch`.

use crate::site::calendar;
use crate::site::failure::is_fatal;
use crate::store::fetcher::Fetcher;
use crate::workspace::choice::named_puzzle;
use crate::workspace::days::Workspace;
use anyhow::Result;
use harness::{Inputs, Selection};
use itertools::Itertools;
use messages::note;
use solution::Puzzle;
use std::process::ExitCode;

/// Downloads the inputs that are missing
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask fetch
  cargo xtask fetch 2019
  cargo xtask fetch 9 2020/1 --answers")]
pub(crate) struct Arguments {
    /// A registered day, any YEAR/DAY, a YEAR, or all the registered puzzles
    #[arg(value_name = "PUZZLE", default_value = "all")]
    puzzles: Vec<Selection>,
    /// Also saves the answers that the site has accepted
    #[arg(long)]
    answers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Inputs,
    InputsAndAnswers,
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut puzzles = Vec::new();
    for selection in arguments.puzzles {
        match selection {
            Selection::All => puzzles.extend(Workspace::get()?.puzzles()),
            Selection::Year(year) => puzzles.extend(calendar::unlocked_in(year)?),
            Selection::Puzzle(name) => puzzles.push(named_puzzle(name)?),
        }
    }
    let wanted = if arguments.answers { Wanted::InputsAndAnswers } else { Wanted::Inputs };
    Ok(fetch_each(&Inputs::locate(), &puzzles, wanted))
}

/// Reports each failure, and goes on to the next puzzle unless that would fail too.
pub(super) fn fetch_each(inputs: &Inputs, puzzles: &[Puzzle], wanted: Wanted) -> ExitCode {
    let puzzles = puzzles.iter().copied().unique().collect_vec();
    let mut fetcher = Fetcher::new(inputs);
    let mut status = ExitCode::SUCCESS;
    for (number, &puzzle) in (1..).zip(&puzzles) {
        if puzzles.len() > 1 {
            note!("[{number} of {}] {puzzle}", puzzles.len());
        }
        if let Err(error) = fetch_one(&mut fetcher, puzzle, wanted) {
            note!("error: can't fetch {puzzle}: {error:#}");
            status = ExitCode::FAILURE;
            if is_fatal(&error) {
                break;
            }
        }
    }
    status
}

fn fetch_one(fetcher: &mut Fetcher, puzzle: Puzzle, wanted: Wanted) -> Result<()> {
    fetcher.fetch_input(puzzle)?;
    if wanted == Wanted::InputsAndAnswers {
        fetcher.fetch_answers(puzzle)?;
    }
    Ok(())
}
