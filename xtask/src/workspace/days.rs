//! The workspace's days.

use crate::files;
use crate::workspace::metadata::{Metadata, Package};
use crate::workspace::registry::Registry;
use anyhow::Result;
use plaintext::name_of;
use solution::Puzzle;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use toml_edit::{Array, DocumentMut, Value};

/// The package that links the days.
pub(crate) const RUNNER: &str = "runner";

/// A member of the workspace that solves a puzzle.
pub(crate) struct DayCrate {
    pub(crate) puzzle: Puzzle,
    pub(crate) package: Package,
}

pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    /// The days that the runner links, in the order of its registry.
    pub(super) registered: Vec<DayCrate>,
    /// The other days that Cargo knows, such as one that only the arcade uses.
    pub(super) unregistered: Vec<DayCrate>,
    /// All of the members, days included.
    pub(super) packages: Vec<Package>,
    pub(super) registry: Registry,
}

impl Workspace {
    /// The workspace as it was at the first call. A task that never calls this needs no workspace.
    pub(crate) fn get() -> Result<&'static Self> {
        static WORKSPACE: OnceLock<Workspace> = OnceLock::new();
        if let Some(workspace) = WORKSPACE.get() {
            return Ok(workspace);
        }
        let workspace = Self::load()?;
        Ok(WORKSPACE.get_or_init(|| workspace))
    }

    fn load() -> Result<Self> {
        let Metadata { root, packages } = Metadata::load()?;
        let registry = Registry::read(&root)?;
        let mut workspace =
            Self { root, registered: Vec::new(), unregistered: Vec::new(), packages, registry };
        for (position, day) in workspace.days_by_position() {
            match position {
                Some(_) => workspace.registered.push(day),
                None => workspace.unregistered.push(day),
            }
        }
        Ok(workspace)
    }

    /// Each day with its position in the registry, if it has one, in that order.
    fn days_by_position(&self) -> Vec<(Option<usize>, DayCrate)> {
        let mut days = Vec::new();
        for package in &self.packages {
            let Some(puzzle) = package.puzzle else { continue };
            let position = self.registry.position_of(&self.name_in_runner(package));
            days.push((position, DayCrate { puzzle, package: package.clone() }));
        }
        days.sort_by_key(|&(position, _)| position);
        days
    }

    /// The puzzles of the registered days, in their order.
    pub(crate) fn puzzles(&self) -> Vec<Puzzle> {
        self.registered.iter().map(|day| day.puzzle).collect()
    }

    /// The first registered day that solves a puzzle.
    pub(super) fn registered_day(&self, puzzle: Puzzle) -> Option<&DayCrate> {
        self.registered.iter().find(|day| day.puzzle == puzzle)
    }

    /// The same, or else one that is not registered.
    pub(crate) fn day_that_solves(&self, puzzle: Puzzle) -> Option<&DayCrate> {
        self.registered_day(puzzle).or(self.unregistered.iter().find(|day| day.puzzle == puzzle))
    }

    /// The member that has this name.
    pub(super) fn package(&self, name: &str) -> Option<&Package> {
        self.packages.iter().find(|package| package.name == name)
    }

    /// What the runner's source calls a member's library.
    pub(super) fn name_in_runner(&self, package: &Package) -> String {
        let dependency = self.package(RUNNER).and_then(|runner| runner.dependency(&package.name));
        match dependency.and_then(|dependency| dependency.rename.as_ref()) {
            Some(rename) => rename.replace('-', "_"),
            None => package.library_name(),
        }
    }

    /// The names of the members that depend on a package.
    pub(crate) fn dependents_of(&self, name: &str) -> Vec<&str> {
        let mut dependents = Vec::new();
        for package in &self.packages {
            if package.dependency(name).is_some() {
                dependents.push(package.name.as_str());
            }
        }
        dependents
    }

    /// Whether the root manifest names this folder, so that Cargo can't load the workspace without it.
    pub(crate) fn lists_as_member(&self, folder: &Path) -> bool {
        let members = self.listed_members().unwrap_or_default();
        members.iter().filter_map(Value::as_str).any(|member| self.root.join(member) == folder)
    }

    fn listed_members(&self) -> Option<Array> {
        let text = files::read_source(&self.root.join("Cargo.toml")).ok()?;
        let manifest: DocumentMut = text.parse().ok()?;
        manifest.get("workspace")?.get("members")?.as_array().cloned()
    }

    /// What a message calls a path: the part of it below the root.
    pub(crate) fn relative_name(&self, path: &Path) -> String {
        name_of(path.strip_prefix(&self.root).unwrap_or(path))
    }
}
