//! Which folder has a puzzle's crate, or should get it.

use crate::files;
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::days::Workspace;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use solution::Puzzle;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

/// Where a new crate belongs.
pub(crate) struct NewFolder {
    pub(crate) path: PathBuf,
    /// The crate that already has the name or the folder `dayNN`, so that this one has the year too.
    pub(crate) namesake: Option<PathBuf>,
}

/// The folder of the puzzle's crate, if it has one, even if that is not registered. Of several, it is
/// the one that `new` would have made.
pub(crate) fn existing(puzzle: Puzzle, workspace: &Workspace) -> Result<Option<PathBuf>> {
    if let Some(day) = workspace.registered_day(puzzle) {
        return Ok(Some(day.package.folder.clone()));
    }
    let mut folders = Vec::new();
    folders.extend(workspace.day_that_solves(puzzle).map(|day| day.package.folder.clone()));
    for day in days_under_crates(workspace) {
        if day.puzzle == puzzle && !folders.contains(&day.folder) {
            folders.push(day.folder);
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

/// Fails if something is in the way.
pub(crate) fn for_new_crate(puzzle: Puzzle, workspace: &Workspace) -> Result<NewFolder> {
    let namesake = namesake(&short_name(puzzle), workspace);
    let name = if namesake.is_some() { long_name(puzzle) } else { short_name(puzzle) };
    let path = crate_folder(workspace, &name);
    ensure!(
        !files::is_present(&path),
        "{} is in the way; move it, or if it is a day, give its Cargo.toml a `puzzle` under \
         [package.metadata.aoc]",
        workspace.relative_name(&path)
    );
    Ok(NewFolder { path, namesake })
}

/// The folder of a member with this name, or of any day with this name or folder.
fn namesake(name: &str, workspace: &Workspace) -> Option<PathBuf> {
    if let Some(package) = workspace.package(name) {
        return Some(package.folder.clone());
    }
    let folder = crate_folder(workspace, name);
    let mut days = days_under_crates(workspace).into_iter();
    let day = days.find(|day| day.name == name || day.folder == folder)?;
    Some(day.folder)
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
