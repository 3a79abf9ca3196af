//! Linking a day into the runner: a dependency in its manifest, and a line in its list of days.

use crate::files;
use anyhow::{Context, Result};
use plaintext::name_of;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, InlineTable, Item};

const MANIFEST: &str = "crates/runner/Cargo.toml";
const LIST: &str = "crates/runner/src/registry.rs";
const MARKER: &str = "    // `cargo xtask new` adds days above this line.";

fn manifest(root: &Path) -> Result<DocumentMut> {
    let path = files::under(root, MANIFEST);
    files::read(&path)?.parse().with_context(|| name_of(&path))
}

/// The names of the runner's dependencies, in the order of its manifest.
pub(crate) fn dependencies(root: &Path) -> Result<Vec<String>> {
    let manifest = manifest(root)?;
    let table = manifest.get("dependencies").and_then(Item::as_table_like);
    Ok(table.iter().flat_map(|table| table.iter()).map(|(name, _)| name.to_owned()).collect())
}

/// The new content of each of the runner's files that lacks the day. The manifest is first, so
/// that the runner builds even if only that is written.
pub(crate) fn edits(root: &Path, package: &str) -> Result<Vec<(PathBuf, String)>> {
    let mut edits = Vec::new();

    let (path, mut manifest) = (files::under(root, MANIFEST), manifest(root)?);
    let table = manifest.get_mut("dependencies").and_then(Item::as_table_like_mut);
    let table = table.with_context(|| format!("{}: add [dependencies]", name_of(&path)))?;
    if !table.contains_key(package) {
        let dependency = InlineTable::from_iter([
            ("path", &*format!("../{package}")),
            ("version", concat!("=", env!("CARGO_PKG_VERSION"))),
        ]);
        table.insert(package, toml_edit::value(dependency));
        edits.push((path, manifest.to_string()));
    }

    let path = files::under(root, LIST);
    let (mut list, prefix) = (files::read(&path)?, package.replace('-', "_") + "::");
    if !list.lines().any(|line| line.contains(&prefix) && !line.trim_start().starts_with("//")) {
        let at = list.find(MARKER);
        let at = at.with_context(|| format!("{}: put back the line `{MARKER}`", name_of(&path)))?;
        let line_end = if list.contains('\r') { "\r\n" } else { "\n" };
        list.insert_str(at, &format!("    Day::of::<{prefix}Day>(),{line_end}"));
        edits.push((path, list));
    }
    Ok(edits)
}
