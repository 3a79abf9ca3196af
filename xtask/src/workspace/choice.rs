//! Which puzzles and days a command line means.

use crate::usage::{Usage, usage};
use crate::workspace::days::{DayCrate, Workspace};
use crate::workspace::left_out;
use anyhow::{Context, Error, Result, anyhow};
use harness::{PuzzleName, Selection, default_year, list_of_registered};
use itertools::Itertools;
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
        match workspace.registered.iter().find(|day| day.puzzle == self.puzzle) {
            Some(day) => Ok(day),
            None => Err(not_registered(self.puzzle, workspace)),
        }
    }
}

pub(crate) fn not_registered(puzzle: Puzzle, workspace: &Workspace) -> Error {
    let registered = list_of_registered(&workspace.puzzles());
    unknown_name(anyhow!("{puzzle} is not registered; {registered}"), workspace)
}

/// A name that matches no day is the user's mistake, unless it may be that of a day that is left out.
fn unknown_name(error: Error, workspace: &Workspace) -> Error {
    match left_out::check_none(workspace) {
        Ok(()) => Usage(error).into(),
        Err(cause) => cause,
    }
}

/// A bare day is one of `$AOC_YEAR` if that is set, and otherwise the only registered puzzle with
/// that number.
pub(crate) fn named_puzzle(name: PuzzleName) -> Result<Puzzle> {
    if let Some(puzzle) = name.with_default_year().map_err(Usage)? {
        return Ok(puzzle);
    }
    let registered = Workspace::get()?.puzzles();
    let matching = registered.iter().filter(|&&puzzle| name.matches(puzzle)).unique().collect_vec();
    if matching.len() > 1 {
        let puzzles = matching.iter().join(" or ");
        return Err(usage(format!("that may be {puzzles}; give the year too, or set $AOC_YEAR")));
    }
    let index = name.index_in(&registered).map_err(Usage)?;
    Ok(registered[index])
}

/// The registered days that some selections stand for.
pub(crate) fn selected_days(selections: &[Selection]) -> Result<Vec<&'static DayCrate>> {
    let workspace = Workspace::get()?;
    let mut days = Vec::new();
    for &selection in selections {
        if let Selection::Puzzle(name) = selection {
            days.push(Choice::new(Some(name))?.day()?);
        } else {
            let indices = selection.indices_in(&workspace.puzzles());
            let indices = indices.map_err(|error| unknown_name(error, workspace))?;
            days.extend(indices.into_iter().map(|index| &workspace.registered[index]));
        }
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
