//! The workspace's days, as Cargo knows them, and which of them a command line means.

use crate::site::calendar;
use crate::usage::Usage;
use crate::workspace::cargo;
use crate::workspace::registry;
use anyhow::{Context, Result};
use harness::PuzzleName;
use jzon::JsonValue;
use messages::note;
use plaintext::name_of;
use solution::Puzzle;
use std::path::{Path, PathBuf};

/// A package whose manifest has `puzzle` under `[package.metadata.aoc]`.
#[derive(Clone)]
pub(crate) struct Day {
    pub(crate) puzzle: Puzzle,
    pub(crate) package: String,
    pub(crate) folder: PathBuf,
}

impl Day {
    fn of(package: &JsonValue) -> Option<Result<Self>> {
        let puzzle = package["metadata"]["aoc"].get("puzzle")?;
        let manifest = Path::new(package["manifest_path"].as_str()?);
        let (package, folder) = (package["name"].as_str()?.into(), manifest.parent()?.into());
        let puzzle = puzzle.as_str().and_then(|it| it.parse::<PuzzleName>().ok()?.exact());
        let puzzle = puzzle
            .with_context(|| format!("{}: write its `puzzle` as in \"2018/9\"", name_of(manifest)));
        Some(puzzle.map(|puzzle| Self { puzzle, package, folder }))
    }
}

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// In the order in which they were added.
    pub(crate) days: Vec<Day>,
}

impl Workspace {
    pub(crate) fn read() -> Result<Self> {
        let metadata = cargo::metadata()?;
        let root = Path::new(metadata["workspace_root"].as_str().context("cargo names no root")?);
        let packages = metadata["packages"].members();
        let mut days = packages.filter_map(Day::of).collect::<Result<Vec<_>>>()?;
        // Cargo sorts what it reports, so only the runner's manifest has this order.
        let added = registry::dependencies(root)?;
        days.sort_by_key(|day| added.iter().position(|name| *name == day.package));
        Ok(Self { root: root.into(), days })
    }

    pub(crate) fn puzzles(&self) -> Vec<Puzzle> {
        self.days.iter().map(|day| day.puzzle).collect()
    }

    pub(crate) fn day(&self, puzzle: Puzzle) -> Option<&Day> {
        self.days.iter().find(|day| day.puzzle == puzzle)
    }

    /// The day that has this name, as the runner would find it. With no name, it is the day that
    /// was added last, and the user is told which that is.
    pub(crate) fn find(&self, name: Option<PuzzleName>) -> Result<Day> {
        let day = match name {
            Some(name) => self.day(name.find(&self.puzzles()).map_err(Usage)?),
            None => self.days.last().inspect(|day| {
                note!("{} is the day that was registered last", day.puzzle);
            }),
        };
        day.cloned().context("no day is registered; run `cargo xtask new`")
    }
}

/// The puzzle for a task that needs no crate. `$AOC_YEAR` comes before the registered days.
pub(crate) fn resolve(name: Option<PuzzleName>) -> Result<Puzzle> {
    let exists = |&puzzle: &Puzzle| calendar::unlock_time(puzzle).is_ok();
    match name.and_then(|name| name.exact().or(name.with_default_year().filter(exists))) {
        Some(puzzle) => Ok(puzzle),
        None => Ok(Workspace::read()?.find(name)?.puzzle),
    }
}
