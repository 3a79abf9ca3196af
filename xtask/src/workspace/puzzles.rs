//! Which puzzle a command line means.

use crate::Usage;
use crate::site::calendar;
use crate::workspace::registry::Registry;
use crate::workspace::runner::Runner;
use anyhow::{Context, Result};
use harness::PuzzleName;
use itertools::Itertools;
use messages::note;
use solution::Puzzle;

/// In the order of the registry. The runner is asked only if the source doesn't name them all.
pub(crate) fn registered() -> Result<Vec<Puzzle>> {
    let entries = Registry::read()?.entries;
    let named = entries.iter().map(|entry| entry.puzzle).collect_vec();
    let mut others = Vec::new();
    if named.contains(&None) {
        others = Runner::list().context("can't list the registered puzzles")?;
    }
    let mut others = others.into_iter().filter(|&puzzle| !named.contains(&Some(puzzle)));
    let in_place = named.iter().filter_map(|puzzle| puzzle.or_else(|| others.next())).collect_vec();
    Ok(in_place.into_iter().chain(others).collect())
}

/// The registered puzzle that has this name, as the runner would find it.
pub(crate) fn find(name: PuzzleName) -> Result<Puzzle> {
    let registered = registered()?;
    Ok(registered[name.find(&registered).map_err(Usage)?])
}

/// The puzzle for a task that needs no crate. `$AOC_YEAR` comes before the registered days.
pub(crate) fn resolve(name: PuzzleName) -> Result<Puzzle> {
    let in_default_year = name.with_default_year().filter(|&it| calendar::unlock_time(it).is_ok());
    name.exact().or(in_default_year).map_or_else(|| find(name), Ok)
}

/// What a command that names no puzzle means. It tells the user which that is.
pub(crate) fn latest() -> Result<Puzzle> {
    let puzzle = registered()?.pop().context("no day is registered; run `cargo xtask new`")?;
    note!("{puzzle} is the day that was registered last");
    Ok(puzzle)
}
