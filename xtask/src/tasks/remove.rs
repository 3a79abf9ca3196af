//! `cargo xtask remove`.

use crate::workspace::choice::{named_puzzle, not_registered};
use crate::workspace::days::{DayCrate, RUNNER, Workspace};
use crate::workspace::readme::Readme;
use crate::workspace::runner::{Change, RunnerEditor};
use anyhow::{Context, Result};
use harness::PuzzleName;
use std::io::{self, Write};

/// Unregisters a day, and leaves its folder and its input as they are
#[derive(clap::Args)]
#[command(after_help = "Example:
  cargo xtask remove 2018/9")]
pub(crate) struct Arguments {
    /// 9, day09 or 2018/9
    puzzle: PuzzleName,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let workspace = Workspace::get()?;
    let puzzle = named_puzzle(arguments.puzzle)?;
    // A removal that was killed leaves a day that Cargo knows, but that is not registered.
    let Some(day) = workspace.day_that_solves(puzzle) else {
        return Err(not_registered(puzzle, workspace));
    };
    let editor = RunnerEditor::lock(workspace)?;
    let change = editor.remove(&day.package).with_context(|| format!("{puzzle} is not removed"))?;
    if change == Change::NotNeeded {
        return Err(not_registered(puzzle, workspace));
    }
    Ok(print_what_is_left(day, workspace)?)
}

fn print_what_is_left(day: &DayCrate, workspace: &Workspace) -> io::Result<()> {
    let puzzle = day.puzzle;
    let mut stdout = io::stdout();
    writeln!(stdout, "{puzzle} is unregistered; `cargo xtask new {puzzle}` registers it again")?;

    let folder = workspace.relative_name(&day.package.folder);
    let mut users = workspace.dependents_of(&day.package.name);
    users.retain(|&user| user != RUNNER);
    if !users.is_empty() {
        let users = users.join(" and ");
        writeln!(stdout, "{folder} is left; it must stay while it is used by {users}")?;
    } else if workspace.lists_as_member(&day.package.folder) {
        writeln!(
            stdout,
            "{folder} is left; to delete it, first take it out of `members` in Cargo.toml"
        )?;
    } else {
        writeln!(stdout, "{folder} is left; you may delete it")?;
    }

    if Readme::read(&workspace.root).is_ok_and(|readme| readme.has_row(puzzle)) {
        writeln!(stdout, "README.md still has its row of times; you may delete that")?;
    }
    Ok(())
}
