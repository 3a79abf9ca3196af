//! `cargo xtask remove`.

use crate::usage::Usage;
use crate::workspace::choice::{Choice, named_puzzle};
use crate::workspace::days::Workspace;
use crate::workspace::registry::Registry;
use anyhow::{Result, anyhow, ensure};
use harness::PuzzleName;
use itertools::Itertools;
use std::io::{self, Write};

pub(crate) fn run(name: PuzzleName) -> Result<()> {
    let (puzzle, workspace) = (named_puzzle(name)?, Workspace::get()?);
    // A removal that was killed leaves a day that Cargo knows, but the registry doesn't.
    let day =
        workspace.day_that_solves(puzzle).map_or_else(|| Choice::new(Some(name))?.day(), Ok)?;
    let _lock = Registry::lock(&workspace.root)?;
    let mut registry = Registry::read(&workspace.root)?;
    registry.remove(&day.package.name)?;
    ensure!(registry.save()?, Usage(anyhow!("{puzzle} is not registered")));

    let folder = workspace.name_of(&day.package.folder);
    let users = workspace
        .dependents_of(&day.package.name)
        .into_iter()
        .filter(|&it| it != "runner")
        .join(" and ");
    let fate = match users.as_str() {
        "" => "you may delete it".to_owned(),
        users => format!("it must stay, since it is used by {users}"),
    };
    let undo = format!("`cargo xtask new {puzzle}` registers it again");
    Ok(writeln!(io::stdout(), "{puzzle} is unregistered; {undo}\n{folder} is left; {fate}")?)
}
