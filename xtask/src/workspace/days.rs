//! The workspace's days, and which of them a command line means.

use crate::usage::Usage;
use crate::workspace::cargo;
use crate::workspace::registry::Registry;
use anyhow::{Context, Result, anyhow, bail, ensure};
use harness::{PuzzleName, Selection, default_year};
use itertools::Itertools;
use jzon::JsonValue;
use messages::note;
use plaintext::name_of;
use solution::Puzzle;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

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
        let puzzle = puzzle.as_str().and_then(PuzzleName::parse_exact);
        let puzzle = puzzle
            .with_context(|| format!("{}: write its `puzzle` as in \"2018/9\"", name_of(manifest)));
        Some(puzzle.map(|puzzle| Self { puzzle, package, folder }))
    }
}

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// The days that the runner links, in the order of its registry.
    pub(crate) days: Vec<Day>,
    /// The other days that Cargo knows, such as one that only the arcade uses.
    pub(crate) unregistered: Vec<Day>,
    metadata: JsonValue,
}

impl Workspace {
    /// The workspace as it was at the first call.
    pub(crate) fn get() -> Result<&'static Self> {
        static WORKSPACE: OnceLock<Workspace> = OnceLock::new();
        if let Some(workspace) = WORKSPACE.get() {
            return Ok(workspace);
        }
        let metadata = cargo::metadata()?;
        let root: PathBuf = metadata["workspace_root"].to_string().into();
        let registry = Registry::read(&root)?;
        let all: Vec<Day> = metadata["packages"].members().filter_map(Day::of).try_collect()?;
        let place = |day: &Day| registry.place(&day.package);
        let (days, unregistered) =
            all.into_iter().sorted_by_key(place).partition(|day| place(day).is_some());
        Ok(WORKSPACE.get_or_init(|| Self { root, days, unregistered, metadata }))
    }

    pub(crate) fn puzzles(&self) -> Vec<Puzzle> {
        self.days.iter().map(|day| day.puzzle).collect()
    }

    /// The first day that solves a puzzle, registered or not.
    pub(crate) fn solver_of(&self, puzzle: Puzzle) -> Option<&Day> {
        self.days.iter().chain(&self.unregistered).find(|day| day.puzzle == puzzle)
    }

    /// The names of the members that depend on a package.
    pub(crate) fn dependents(&self, package: &str) -> impl Iterator<Item = &JsonValue> {
        let members = self.metadata["packages"].members();
        let uses =
            move |it: &&JsonValue| it["dependencies"].members().any(|it| it["name"] == package);
        members.filter(uses).map(|member| &member["name"])
    }

    /// The day whose folder the user is in. Elsewhere it is the last in the registry, of
    /// `$AOC_YEAR` if that has one. The user is told which it is.
    fn current_day(&self) -> Result<&Day> {
        let here = env::current_dir()?;
        let is_here = |day: &&Day| here.starts_with(&day.folder);
        if let Some(Day { puzzle, .. }) = self.unregistered.iter().find(is_here) {
            bail!(Usage(anyhow!("this folder's {puzzle} is not registered; name a puzzle")));
        } else if let Some(day) = self.days.iter().find(is_here) {
            note!("{} is the day of this folder", day.puzzle);
            return Ok(day);
        }
        let year = default_year().map_err(Usage)?;
        let of_year = self.days.iter().rfind(|day| Some(day.puzzle.year) == year);
        let day = of_year.or(self.days.last());
        let day = day.context("no day is registered; run `cargo xtask new`")?;
        let scope = if of_year.is_some() { " for $AOC_YEAR" } else { "" };
        note!("{} is the day that was registered last{scope}", day.puzzle);
        Ok(day)
    }
}

/// The puzzle that a task means, which needs no crate if its year is known. A bare day is one of
/// `$AOC_YEAR` if that is set, and otherwise the only registered puzzle with that number.
pub(crate) fn puzzle(name: Option<PuzzleName>) -> Result<Puzzle> {
    let Some(name) = name else { return Ok(Workspace::get()?.current_day()?.puzzle) };
    if let Some(puzzle) = name.with_default_year().map_err(Usage)? {
        return Ok(puzzle);
    }
    let known = Workspace::get()?.puzzles();
    let named = known.iter().filter(|&&puzzle| name.matches(puzzle)).unique().collect_vec();
    let (names, advice) = (named.iter().join(" or "), "give the year too, or set $AOC_YEAR");
    ensure!(named.len() < 2, Usage(anyhow!("that may be {names}; {advice}")));
    Ok(known[name.index_in(&known).map_err(Usage)?])
}

/// The same, for a task that needs a registered day.
pub(crate) fn day(name: Option<PuzzleName>) -> Result<&'static Day> {
    let workspace = Workspace::get()?;
    if name.is_none() {
        return workspace.current_day();
    }
    let place = PuzzleName::from(puzzle(name)?).index_in(&workspace.puzzles());
    Ok(&workspace.days[place.map_err(Usage)?])
}

/// The registered days that a selection stands for.
pub(crate) fn select(selection: Selection) -> Result<Vec<&'static Day>> {
    let workspace = Workspace::get()?;
    if let Selection::Puzzle(name) = selection {
        return Ok(vec![day(Some(name))?]);
    }
    let places = selection.indices_in(&workspace.puzzles()).map_err(Usage)?;
    Ok(places.into_iter().map(|place| &workspace.days[place]).collect())
}
