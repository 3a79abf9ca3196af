//! Days that the runner has, but that the tasks can't see.

use crate::workspace::days::Workspace;
use crate::workspace::metadata::Package;
use crate::workspace::registry::REGISTRY;
use anyhow::{Result, ensure};

/// Fails with what to change, unless each day of the runner is one of the registered crates.
pub(super) fn check_none(workspace: &Workspace) -> Result<()> {
    let mut manifests = Vec::new();
    for package in &workspace.packages {
        if lacks_puzzle(package, workspace) {
            manifests.push(workspace.relative_name(&package.folder.join("Cargo.toml")));
        }
    }
    ensure!(
        manifests.is_empty(),
        "a registered day can't be run, since there is no `puzzle` in {}; add these lines, with \
         the day's own puzzle:\n  [package.metadata.aoc]\n  puzzle = \"2018/9\"",
        manifests.join(" or ")
    );

    let listed = workspace.registry.count_days();
    let known = workspace.registered.len();
    ensure!(
        listed <= known,
        "{REGISTRY} has {listed} days, but the tasks can run only {known} of them; give each day a \
         crate of its own in this workspace, or use `cargo run -p runner -- all`"
    );
    Ok(())
}

/// A registry may name other crates too, but the harness is the only usual one that uses `solution`.
fn lacks_puzzle(package: &Package, workspace: &Workspace) -> bool {
    let is_day = package.dependency("solution").is_some() && package.name != "harness";
    let is_registered = workspace.registry.mentions(&workspace.name_in_runner(package));
    is_day && is_registered && package.puzzle.is_none()
}
