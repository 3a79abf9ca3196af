//! What links a day into the runner: a dependency in its manifest, and an entry in `registry.rs`.

use crate::files;
use crate::workspace::cargo::cargo;
use anyhow::{Context, Result, ensure};
use messages::note;
use plaintext::excerpt;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, TableLike};

const MANIFEST: &str = "crates/runner/Cargo.toml";
const LIST: &str = "crates/runner/src/registry.rs";
const MARKER: &str = "    // `cargo xtask new` adds days above this line.";

/// The runner's two files. Edits stay in memory until they are saved.
pub(crate) struct Registry {
    root: PathBuf,
    manifest: DocumentMut,
    list: String,
    /// A day must leave the list before it leaves the manifest, and join them in the other order.
    is_removal: bool,
}

impl Registry {
    /// Hold it from reading to saving, or two commands would each undo the other's edit.
    pub(crate) fn lock(root: &Path) -> Result<File> {
        files::lock(&files::under(root, "target/new.lock"), "adding or removing a day")
    }

    pub(crate) fn read(root: &Path) -> Result<Self> {
        let manifest =
            files::read_source(&files::under(root, MANIFEST))?.parse().context(MANIFEST)?;
        let list = files::read_source(&files::under(root, LIST))?;
        Ok(Self { root: root.into(), manifest, list, is_removal: false })
    }

    /// Where the list last names a package's library, outside its comments.
    pub(crate) fn position_of(&self, package: &str) -> Option<usize> {
        let is_code = |before: &str| {
            let line = before.rsplit('\n').next().unwrap_or_default();
            let is_comment = line.contains("//") || before.rfind("/*") > before.rfind("*/");
            !is_comment && line.ends_with(['<', ' '])
        };
        let path = package.replace('-', "_") + "::";
        self.list.rmatch_indices(&path).map(|(at, _)| at).find(|&at| is_code(&self.list[..at]))
    }

    /// Adds whichever of the dependency and the entry is missing.
    pub(crate) fn add(&mut self, package: &str, solution: &str) -> Result<()> {
        let dependency = InlineTable::from_iter([
            ("path", &*format!("../{package}")),
            ("version", concat!("=", env!("CARGO_PKG_VERSION"))),
        ]);
        let table = self
            .table("dependencies")
            .with_context(|| format!("{MANIFEST}: add [dependencies]"))?;
        table.entry(package).or_insert(toml_edit::value(dependency));
        if self.position_of(package).is_none() {
            let at = self.list.find(MARKER);
            let at = at.with_context(|| format!("{LIST}: put back the line `{MARKER}`"))?;
            let line_end = if self.list.contains('\r') { "\r\n" } else { "\n" };
            self.list.insert_str(at, &format!("    Day::of::<{solution}>(),{line_end}"));
        }
        Ok(())
    }

    /// Takes out whichever of the entries, the dependency and its features are there.
    pub(crate) fn remove(&mut self, package: &str) -> Result<()> {
        self.is_removal = true;
        while let Some(at) = self.position_of(package) {
            let start = self.list[..at].rfind('\n').map_or(0, |end| end + 1);
            let line = self.list[start..].split_inclusive('\n').next().unwrap_or_default();
            let entry = line.trim_start().strip_prefix("Day::of::<");
            ensure!(
                entry.is_some_and(|rest| rest.contains(">()") && !rest.contains("Day::of")),
                "{LIST}: {} is not one entry; take {package} out by hand, and run this again",
                excerpt(line.trim())
            );
            self.list.replace_range(start..start + line.len(), "");
        }
        self.table("dependencies").and_then(|table| table.remove(package));
        let features = self.table("features").into_iter().flat_map(|table| table.iter_mut());
        for enabled in features.filter_map(|(_, it)| it.as_array_mut()) {
            enabled.retain(|it| it.as_str().and_then(|it| it.split('/').next()) != Some(package));
        }
        Ok(())
    }

    fn table(&mut self, name: &str) -> Option<&mut dyn TableLike> {
        self.manifest.as_table_mut().get_mut(name)?.as_table_like_mut()
    }

    /// Writes the files that have changed, updates `Cargo.lock`, and returns whether any changed.
    /// The runner builds between the writes, and a command that was killed finishes when run again.
    pub(crate) fn save(self) -> Result<bool> {
        let mut has_changed = false;
        let (manifest, list) = ((MANIFEST, self.manifest.to_string()), (LIST, self.list));
        for (name, content) in if self.is_removal { [list, manifest] } else { [manifest, list] } {
            let path = files::under(&self.root, name);
            // toml_edit drops the carriage returns of a file that it has not changed, too.
            if !files::read_source(&path)?.lines().eq(content.lines()) {
                files::replace(&path, content)?;
                has_changed = true;
            }
        }
        let lockfile = || fs::read(self.root.join("Cargo.lock")).ok();
        let (before, mut cargo) = (lockfile(), cargo());
        cargo.args(["update", "--workspace", "--offline", "--quiet"]).current_dir(&self.root);
        if !cargo.status().is_ok_and(|status| status.success()) {
            note!("warning: Cargo.lock is out of date; the next build updates it");
        }
        Ok(has_changed || lockfile() != before)
    }
}
