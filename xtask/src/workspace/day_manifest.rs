//! What a day's own `Cargo.toml` says. `new` reads this itself, since Cargo may not know a day that is
//! not yet registered.

use crate::files::{self, under};
use anyhow::{Context, Result};
use harness::PuzzleName;
use itertools::Itertools;
use plaintext::name_of;
use solution::Puzzle;
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

/// The feature that turns on the Intcode JIT, in the runner and in a day that has it.
pub(super) const JIT_FEATURE: &str = "compiled";

pub(crate) struct DayManifest {
    pub(crate) folder: PathBuf,
    pub(crate) puzzle: Puzzle,
    pub(super) name: String,
    pub(super) version: Option<String>,
    /// What Rust source calls its library.
    pub(super) library_name: String,
    pub(crate) library_source: PathBuf,
    /// Where its binaries may have their `main`.
    pub(super) binary_sources: Vec<PathBuf>,
    pub(super) has_jit_feature: bool,
}

impl DayManifest {
    /// Fails if the folder is not a day's crate.
    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let text = files::read_source(&path)?;
        Self::parse(folder, &text).with_context(|| name_of(&path))
    }

    fn parse(folder: &Path, text: &str) -> Result<Self> {
        let manifest: DocumentMut = text.parse()?;
        let text_at = |keys: &[&str]| item_at(&manifest, keys)?.as_str();
        let puzzle =
            text_at(&["package", "metadata", "aoc", "puzzle"]).and_then(PuzzleName::parse_exact);
        let puzzle =
            puzzle.context("it needs a `puzzle` under [package.metadata.aoc], as in \"2018/9\"")?;
        let name = text_at(&["package", "name"]).context("it needs a `name`")?;
        let version = match item_at(&manifest, &["package", "version", "workspace"]) {
            // xtask has the workspace's version too.
            Some(_) => Some(env!("CARGO_PKG_VERSION")),
            None => text_at(&["package", "version"]),
        };
        Ok(Self {
            folder: folder.to_owned(),
            puzzle,
            name: name.to_owned(),
            version: version.map(str::to_owned),
            library_name: text_at(&["lib", "name"]).unwrap_or(name).replace('-', "_"),
            library_source: under(folder, text_at(&["lib", "path"]).unwrap_or("src/lib.rs")),
            binary_sources: binary_sources(folder, &manifest),
            has_jit_feature: item_at(&manifest, &["features", JIT_FEATURE]).is_some(),
        })
    }
}

fn item_at<'a>(manifest: &'a DocumentMut, keys: &[&str]) -> Option<&'a Item> {
    let mut item = manifest.as_item();
    for key in keys {
        item = item.get(key)?;
    }
    Some(item)
}

/// `src/main.rs`, then the `path` of each `[[bin]]`, and then the files in `src/bin`.
fn binary_sources(folder: &Path, manifest: &DocumentMut) -> Vec<PathBuf> {
    let mut sources = vec![under(folder, "src/main.rs")];
    if let Some(binaries) = manifest.get("bin").and_then(Item::as_array_of_tables) {
        let paths = binaries.iter().filter_map(|binary| binary.get("path")?.as_str());
        sources.extend(paths.map(|path| under(folder, path)));
    }
    if let Ok(entries) = under(folder, "src/bin").read_dir() {
        sources.extend(entries.flatten().map(|entry| entry.path()).sorted());
    }
    sources
}
