//! Which folder has a puzzle's crate, or should get it.

use crate::files;
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::days::Workspace;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use solution::Puzzle;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

/// The folder for a puzzle's crate.
pub(crate) enum Folder {
    /// The crate is there, registered or not.
    Existing(PathBuf),
    /// Nothing is there yet.
    New {
        path: PathBuf,
        /// The crate that has the name or the folder `dayNN`, so that this one has the year too.
        namesake: Option<PathBuf>,
    },
}

/// Fails if it can't tell which crate is meant, or if something is in a new one's way.
pub(crate) fn locate(puzzle: Puzzle, workspace: &Workspace) -> Result<Folder> {
    if let Some(day) = workspace.registered_day(puzzle) {
        return Ok(Folder::Existing(day.package.folder.clone()));
    }
    let days = days_under_crates(workspace);
    match unregistered_crate(puzzle, &days, workspace)? {
        Some(path) => Ok(Folder::Existing(path)),
        None => for_new_crate(puzzle, &days, workspace),
    }
}

/// Of several that have the puzzle, it is the one that `new` would have made.
fn unregistered_crate(
    puzzle: Puzzle,
    days: &[DayManifest],
    workspace: &Workspace,
) -> Result<Option<PathBuf>> {
    let mut folders = Vec::new();
    folders.extend(workspace.day_that_solves(puzzle).map(|day| day.package.folder.clone()));
    for day in days {
        if day.puzzle == puzzle && !folders.contains(&day.folder) {
            folders.push(day.folder.clone());
        }
    }
    for name in [long_name(puzzle), short_name(puzzle)] {
        let usual = crate_folder(workspace, &name);
        if folders.contains(&usual) {
            return Ok(Some(usual));
        }
    }
    if folders.len() > 1 {
        let names = folders.iter().map(|folder| workspace.relative_name(folder)).join(" and ");
        bail!("{names} each have this puzzle; move all but one out of the folder `crates`");
    }
    Ok(folders.pop())
}

fn for_new_crate(puzzle: Puzzle, days: &[DayManifest], workspace: &Workspace) -> Result<Folder> {
    let namesake = namesake(&short_name(puzzle), days, workspace);
    let name = if namesake.is_some() { long_name(puzzle) } else { short_name(puzzle) };
    let path = crate_folder(workspace, &name);
    ensure!(
        !files::is_present(&path),
        "{} is in the way; move it, or if it is a day, give its Cargo.toml a `puzzle` under \
         [package.metadata.aoc]",
        workspace.relative_name(&path)
    );
    Ok(Folder::New { path, namesake })
}

/// The folder of a member with this name, or of any day with this name or folder.
fn namesake(name: &str, days: &[DayManifest], workspace: &Workspace) -> Option<PathBuf> {
    if let Some(package) = workspace.package(name) {
        return Some(package.folder.clone());
    }
    let folder = crate_folder(workspace, name);
    let day = days.iter().find(|day| day.name == name || day.folder == folder)?;
    Some(day.folder.clone())
}

/// It reads their manifests itself, since Cargo knows only the crates that a member depends on.
fn days_under_crates(workspace: &Workspace) -> Vec<DayManifest> {
    let walk = WalkDir::new(workspace.root.join("crates")).follow_links(true).sort_by_file_name();
    let folders = walk.into_iter().filter_entry(may_hold_crates).flatten();
    folders.filter_map(|folder| DayManifest::read(folder.path()).ok()).collect()
}

/// A build folder may have copies of a crate, and so may a hidden one, such as an editor's history.
fn may_hold_crates(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    entry.file_type().is_dir() && name != "target" && !name.starts_with('.')
}

fn short_name(puzzle: Puzzle) -> String {
    format!("day{:02}", puzzle.day)
}

fn long_name(puzzle: Puzzle) -> String {
    format!("day{:02}-{}", puzzle.day, puzzle.year)
}

fn crate_folder(workspace: &Workspace, name: &str) -> PathBuf {
    workspace.root.join("crates").join(name)
}
