//! What links a day into the runner: a dependency in its [`manifest`], and an entry in its
//! [`Registry`].
//!
//! An edit is made whole or not at all. The two files are written in an order that leaves the runner
//! compilable if the command is killed between them, and the command then finishes when run again.

mod manifest;

use crate::files;
use crate::workspace::cargo::cargo;
use crate::workspace::day_manifest::DayManifest;
use crate::workspace::day_source;
use crate::workspace::days::{RUNNER, Workspace};
use crate::workspace::metadata::Package;
use crate::workspace::registry::{REGISTRY, Registry};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use plaintext::name_of;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;

const MANIFEST: &str = "crates/runner/Cargo.toml";

/// The right to edit the runner. Without its lock, two commands would each undo the other's edit.
pub(crate) struct RunnerEditor<'a> {
    workspace: &'a Workspace,
    _lock: File,
}

/// Whether there was anything to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Change {
    Made,
    NotNeeded,
}

/// One file, before and after.
struct Edit {
    path: PathBuf,
    old: String,
    new: String,
}

impl<'a> RunnerEditor<'a> {
    pub(crate) fn lock(workspace: &'a Workspace) -> Result<Self> {
        let path = files::under(&workspace.root, "target/new.lock");
        Ok(Self { workspace, _lock: files::lock(&path, "adding or removing a day")? })
    }

    /// Adds whichever of the dependency and the entry is missing.
    pub(crate) fn add(&self, day: &DayManifest) -> Result<Change> {
        self.check_name_is_free(day)?;
        let registry = Registry::read(&self.workspace.root)?;
        if let Some(package) = self.unusual_dependency(&day.name) {
            let name = self.workspace.name_in_runner(package);
            if registry.mentions(&name) {
                return Ok(Change::NotNeeded);
            }
            let solution_type =
                day_source::solution_type(day)?.replacen(&day.library_name, &name, 1);
            bail!(
                "{MANIFEST} has {} under another name or under [target]; add \
                 `Day::of::<{solution_type}>(),` to {REGISTRY} by hand",
                day.name
            );
        }
        let mut registry_edit = self.start_edit(REGISTRY)?;
        if !registry.mentions(&day.library_name) {
            day_source::check_puzzle(day)?;
            let solution_type = day_source::solution_type(day)?;
            registry_edit.new = registry.with_entry(&solution_type).context(REGISTRY)?.source;
        }
        let mut manifest_edit = self.start_edit(MANIFEST)?;
        let path = self.path_from_runner(&day.folder);
        manifest_edit.new = manifest::with_day(&manifest_edit.old, day, &path).context(MANIFEST)?;
        self.apply(&[manifest_edit, registry_edit])
    }

    /// Takes out whichever of the entries, the dependency and its features are there.
    pub(crate) fn remove(&self, package: &Package) -> Result<Change> {
        let name = &package.name;
        ensure!(
            self.unusual_dependency(name).is_none(),
            "{MANIFEST} has {name} under another name or under [target]; take it out of that and \
             of {REGISTRY} by hand"
        );
        let registry = Registry::read(&self.workspace.root)?;
        let mut registry_edit = self.start_edit(REGISTRY)?;
        registry_edit.new =
            registry.without_entries(&package.library_name()).context(REGISTRY)?.source;
        let mut manifest_edit = self.start_edit(MANIFEST)?;
        manifest_edit.new = manifest::without_package(&manifest_edit.old, name)
            .with_context(|| format!("{MANIFEST}: take {name} out by hand"))?;
        self.apply(&[registry_edit, manifest_edit])
    }

    /// A crate that was copied may still have the name of its original.
    fn check_name_is_free(&self, day: &DayManifest) -> Result<()> {
        for other in &self.workspace.packages {
            let has_its_name = other.name == day.name || other.library_name() == day.library_name;
            if has_its_name && other.folder != day.folder {
                bail!(
                    "{} has the same name as {}; change the `name` in its Cargo.toml",
                    self.workspace.relative_name(&day.folder),
                    self.workspace.relative_name(&other.folder)
                );
            }
        }
        Ok(())
    }

    /// The member with this name, if the runner has renamed it or has it on some platforms only.
    fn unusual_dependency(&self, name: &str) -> Option<&Package> {
        let runner = self.workspace.package(RUNNER)?;
        let mut uses = runner.dependencies.iter().filter(|dependency| dependency.name == name);
        if uses.any(|dependency| dependency.rename.is_some() || dependency.is_conditional) {
            self.workspace.package(name)
        } else {
            None
        }
    }

    fn path_from_runner(&self, folder: &Path) -> String {
        let root = &self.workspace.root;
        let with_slashes = |path: &Path| path.iter().map(|name| name.display()).join("/");
        if let Ok(in_crates) = folder.strip_prefix(root.join("crates")) {
            format!("../{}", with_slashes(in_crates))
        } else if let Ok(in_root) = folder.strip_prefix(root) {
            format!("../../{}", with_slashes(in_root))
        } else {
            name_of(folder)
        }
    }

    fn start_edit(&self, file: &str) -> Result<Edit> {
        let path = files::under(&self.workspace.root, file);
        let old = files::read_source(&path)?;
        Ok(Edit { path, new: old.clone(), old })
    }

    /// Writes the files in this order, and updates `Cargo.lock`. After a failure it undoes them.
    fn apply(&self, edits: &[Edit]) -> Result<Change> {
        if let Err(error) = self.write_and_check(edits) {
            undo_all(edits).context("the edit has failed, and can't be undone")?;
            return Err(error);
        }
        let has_edited = edits.iter().any(|edit| edit.new != edit.old);
        if has_edited { Ok(Change::Made) } else { Ok(Change::NotNeeded) }
    }

    fn write_and_check(&self, edits: &[Edit]) -> Result<()> {
        for edit in edits {
            if edit.new != edit.old {
                files::replace(&edit.path, &edit.new)?;
            }
        }
        self.update_lockfile()
    }

    /// This also shows that the workspace still loads. Only a day with dependencies of its own may
    /// need the network for it.
    fn update_lockfile(&self) -> Result<()> {
        let update = || {
            let mut cargo = cargo();
            cargo.args(["update", "--workspace", "--quiet"]).current_dir(&self.workspace.root);
            cargo
        };
        let offline = update().arg("--offline").stderr(Stdio::null()).status();
        if offline.context("can't start cargo")?.success() {
            return Ok(());
        }
        let online = update().status().context("can't start cargo")?;
        ensure!(
            online.success(),
            "cargo can't load the workspace with that edit of {MANIFEST}; fix what it reports above"
        );
        Ok(())
    }
}

fn undo_all(edits: &[Edit]) -> Result<()> {
    for edit in edits.iter().rev() {
        if files::read_source(&edit.path)? != edit.old {
            files::replace(&edit.path, &edit.old)?;
        }
    }
    Ok(())
}
