//! A new day's crate, filled in from `xtask/templates`.

use crate::files;
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::days::Workspace;
use anyhow::{Context, Result, ensure};
use solution::Puzzle;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::TempDir;

const MANIFEST_TEMPLATE: &str = include_str!("../../templates/Cargo.toml.in");
const MAIN_TEMPLATE: &str = include_str!("../../templates/main.rs.in");
const TEXT_DAY_TEMPLATE: &str = include_str!("../../templates/text.rs.in");
const INTCODE_DAY_TEMPLATE: &str = include_str!("../../templates/intcode.rs.in");
const TESTS_TEMPLATE: &str = include_str!("../../templates/tests.rs.in");

const INTCODE_DEPENDENCY: &str = "intcode = { workspace = true, features = [\"compiled\"] }\n";

pub(crate) fn is_intcode(Puzzle { year, day }: Puzzle) -> bool {
    let is_odd_from_5 = day >= 5 && day % 2 == 1;
    year == 2019 && (day == 2 || is_odd_from_5)
}

/// The folder of the puzzle's crate, if it has one, even if that is not registered.
pub(crate) fn existing_folder(puzzle: Puzzle, workspace: &Workspace) -> Option<PathBuf> {
    if let Some(day) = workspace.day_that_solves(puzzle) {
        return Some(day.package.folder.clone());
    }
    let folders =
        [long_name(puzzle), short_name(puzzle)].map(|name| crate_folder(workspace, &name));
    folders.into_iter().find(|folder| puzzle_in(folder) == Some(puzzle))
}

/// Where a new crate for the puzzle belongs. Fails if something is there.
pub(crate) fn new_folder(puzzle: Puzzle, workspace: &Workspace) -> Result<PathBuf> {
    let mut folder = crate_folder(workspace, &short_name(puzzle));
    if workspace.package(&short_name(puzzle)).is_some() || puzzle_in(&folder).is_some() {
        folder = crate_folder(workspace, &long_name(puzzle));
    }
    ensure!(
        !files::is_present(&folder),
        "{} is in the way; move it, or if it is a day, give its Cargo.toml a `puzzle` under \
         [package.metadata.aoc]",
        workspace.relative_name(&folder)
    );
    Ok(folder)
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

fn puzzle_in(folder: &Path) -> Option<Puzzle> {
    let manifest = DayManifest::read(folder).ok()?;
    Some(manifest.puzzle)
}

/// Makes the crate, whole or not at all. It has the name of its folder.
pub(crate) fn create(root: &Path, folder: &Path, puzzle: Puzzle) -> Result<()> {
    stage_and_rename(root, folder, puzzle).with_context(|| files::write_failure(folder))
}

fn stage_and_rename(root: &Path, folder: &Path, puzzle: Puzzle) -> io::Result<()> {
    let name = folder.file_name().ok_or(io::ErrorKind::InvalidInput)?.to_string_lossy();
    let day = if is_intcode(puzzle) { INTCODE_DAY_TEMPLATE } else { TEXT_DAY_TEMPLATE };

    let staging = TempDir::with_prefix_in(files::STAGING, root)?;
    let staged = staging.path().join("crate");
    fs::create_dir_all(staged.join("src"))?;
    for (file, template) in [
        ("Cargo.toml", MANIFEST_TEMPLATE),
        ("src/main.rs", MAIN_TEMPLATE),
        ("src/lib.rs", &format!("{day}{TESTS_TEMPLATE}")),
        ("sample.txt", ""),
    ] {
        fs::write(staged.join(file), fill_template(template, &name, puzzle))?;
    }
    fs::rename(staged, folder)
}

fn fill_template(template: &str, name: &str, puzzle: Puzzle) -> String {
    template
        .replace("$NAME", name)
        .replace("$LIBRARY", &name.replace('-', "_"))
        .replace("$INTCODE\n", if is_intcode(puzzle) { INTCODE_DEPENDENCY } else { "" })
        .replace("$YEAR", &puzzle.year.to_string())
        .replace("$DAY", &puzzle.day.to_string())
}
