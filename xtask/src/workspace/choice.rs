//! Which puzzles and days a command line means.

use crate::usage::{Usage, usage};
use crate::workspace::days::{DayCrate, Workspace};
use crate::workspace::left_out;
use anyhow::{Context, Error, Result};
use harness::{PuzzleName, Selection, default_year};
use messages::note;
use solution::Puzzle;
use std::env;

/// The one puzzle that a task works on. It need not have a crate.
pub(crate) struct Choice {
    pub(crate) puzzle: Puzzle,
    /// The day that the puzzle was taken from, if the user named none.
    current_day: Option<&'static DayCrate>,
}

impl Choice {
    pub(crate) fn new(name: Option<PuzzleName>) -> Result<Self> {
        match name {
            Some(name) => Ok(Self { puzzle: named_puzzle(name)?, current_day: None }),
            None => {
                let day = current_day(Workspace::get()?)?;
                Ok(Self { puzzle: day.puzzle, current_day: Some(day) })
            }
        }
    }

    /// Fails if no registered day solves the puzzle.
    pub(crate) fn day(&self) -> Result<&'static DayCrate> {
        if let Some(day) = self.current_day {
            return Ok(day);
        }
        let workspace = Workspace::get()?;
        match workspace.registered_day(self.puzzle) {
            Some(day) => Ok(day),
            None => Err(not_registered(self.puzzle, workspace)),
        }
    }
}

pub(crate) fn not_registered(puzzle: Puzzle, workspace: &Workspace) -> Error {
    unknown_name(harness::not_registered(puzzle, &workspace.puzzles()), workspace)
}

/// A name that matches no day is the user's mistake, unless it may be that of a day that is left out.
fn unknown_name(error: Error, workspace: &Workspace) -> Error {
    match left_out::check_none(workspace) {
        Ok(()) => Usage(error).into(),
        Err(cause) => cause,
    }
}

/// The puzzle that a name means. It need not be registered.
pub(crate) fn named_puzzle(name: PuzzleName) -> Result<Puzzle> {
    // A name whose year is known needs no workspace, so it works while Cargo can't load that.
    if let Some(puzzle) = name.with_default_year().map_err(Usage)? {
        return Ok(puzzle);
    }
    let workspace = Workspace::get()?;
    name.resolve(&workspace.puzzles()).map_err(|error| unknown_name(error, workspace))
}

/// The registered days that some selections stand for.
pub(crate) fn selected_days(selections: &[Selection]) -> Result<Vec<&'static DayCrate>> {
    let workspace = Workspace::get()?;
    let mut days = Vec::new();
    for selection in selections {
        let indices = selection.indices_in(&workspace.puzzles());
        let indices = indices.map_err(|error| unknown_name(error, workspace))?;
        days.extend(indices.into_iter().map(|index| &workspace.registered[index]));
    }
    Ok(days)
}

/// Fails if a year or `all` may stand for a day that [`selected_days`] can't see.
pub(crate) fn check_selection_is_whole(selections: &[Selection]) -> Result<()> {
    if selections.iter().all(|selection| matches!(selection, Selection::Puzzle(_))) {
        return Ok(());
    }
    left_out::check_none(Workspace::get()?)
}

/// The day whose folder the user is in. Elsewhere it is the last in the registry, of `$AOC_YEAR` if
/// that has one. The user is told which it is.
fn current_day(workspace: &Workspace) -> Result<&DayCrate> {
    let here = env::current_dir().context("can't find the current folder")?;
    let is_here = |day: &&DayCrate| here.starts_with(&day.package.folder);
    if let Some(day) = workspace.unregistered.iter().find(is_here) {
        return Err(usage(format!(
            "this folder's {} is not registered; name a puzzle",
            day.puzzle
        )));
    }
    if let Some(day) = workspace.registered.iter().find(is_here) {
        note!("{} is the day of this folder", day.puzzle);
        return Ok(day);
    }
    let year = default_year().map_err(Usage)?;
    if let Some(day) = workspace.registered.iter().rfind(|day| Some(day.puzzle.year) == year) {
        note!("{} is the day that was registered last for $AOC_YEAR", day.puzzle);
        return Ok(day);
    }
    let day = workspace.registered.last().context("no day is registered; run `cargo xtask new`")?;
    note!("{} is the day that was registered last", day.puzzle);
    Ok(day)
}
