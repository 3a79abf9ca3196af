//! What `cargo metadata` says about the workspace's members.

use crate::files::under;
use crate::workspace::cargo::cargo;
use anyhow::{Context, Result, bail, ensure};
use harness::PuzzleName;
use itertools::Itertools;
use jzon::JsonValue;
use plaintext::name_of;
use solution::Puzzle;
use std::path::{Path, PathBuf};
use std::process::Stdio;

pub(super) struct Metadata {
    pub(super) root: PathBuf,
    pub(super) packages: Vec<Package>,
}

/// A member of the workspace.
#[derive(Clone)]
pub(crate) struct Package {
    /// What cargo's messages call it.
    pub(super) id: String,
    pub(crate) name: String,
    pub(crate) folder: PathBuf,
    /// The `puzzle` under `[package.metadata.aoc]`, which makes it a day.
    pub(super) puzzle: Option<Puzzle>,
    pub(super) dependencies: Vec<Dependency>,
    pub(super) binaries: Vec<Target>,
    library: Option<Target>,
    default_run: Option<String>,
}

/// A library or a binary.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) name: String,
    source: PathBuf,
}

#[derive(Clone)]
pub(super) struct Dependency {
    /// The name of its package.
    pub(super) name: String,
    /// Its key in the manifest, if that is not its name.
    pub(super) rename: Option<String>,
    /// Whether it is under `[target]`, for some platforms only.
    pub(super) is_conditional: bool,
}

impl Metadata {
    /// Asks cargo. Nothing is built or downloaded.
    pub(super) fn load() -> Result<Self> {
        let output = cargo()
            .args(["metadata", "--no-deps", "--format-version=1"])
            .stderr(Stdio::inherit())
            .output()
            .context("can't start cargo")?;
        ensure!(
            output.status.success(),
            "cargo can't read the workspace; fix what it reports above"
        );
        let json = jzon::parse(&String::from_utf8_lossy(&output.stdout))
            .context("can't read what `cargo metadata` says")?;
        let packages = json["packages"].members().map(Package::from_json).try_collect()?;
        Ok(Self { root: json["workspace_root"].to_string().into(), packages })
    }
}

impl Package {
    fn from_json(json: &JsonValue) -> Result<Self> {
        let manifest = PathBuf::from(json["manifest_path"].to_string());
        let targets = json["targets"].members();
        let is_library =
            |target: &&JsonValue| target["kind"].contains("lib") || target["kind"].contains("rlib");
        let is_binary = |target: &&JsonValue| target["kind"].contains("bin");
        Ok(Self {
            id: json["id"].to_string(),
            name: json["name"].to_string(),
            folder: manifest.parent().context("a manifest has no folder")?.to_owned(),
            puzzle: parse_puzzle(&json["metadata"]["aoc"]["puzzle"], &manifest)?,
            dependencies: json["dependencies"].members().map(Dependency::from_json).collect(),
            binaries: targets.clone().filter(is_binary).map(Target::from_json).collect(),
            library: targets.clone().find(is_library).map(Target::from_json),
            default_run: json["default_run"].as_str().map(str::to_owned),
        })
    }

    /// Its dependency on the package with this name.
    pub(super) fn dependency(&self, name: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|dependency| dependency.name == name)
    }

    /// What Rust source calls its library.
    pub(super) fn library_name(&self) -> String {
        match &self.library {
            Some(library) => library.name.clone(),
            None => self.name.replace('-', "_"),
        }
    }

    /// The root file of its library.
    pub(crate) fn library_source(&self) -> PathBuf {
        match &self.library {
            Some(library) => library.source.clone(),
            None => under(&self.folder, "src/lib.rs"),
        }
    }

    /// The binary that `cargo run` would start, or else the one in `src/main.rs`.
    pub(super) fn main_binary(&self) -> Option<&Target> {
        if let Some(name) = &self.default_run {
            return self.binaries.iter().find(|binary| binary.name == *name);
        }
        if let [only] = self.binaries.as_slice() {
            return Some(only);
        }
        let main = under(&self.folder, "src/main.rs");
        self.binaries.iter().find(|binary| binary.source == main)
    }
}

impl Target {
    fn from_json(json: &JsonValue) -> Self {
        Self { name: json["name"].to_string(), source: json["src_path"].to_string().into() }
    }
}

impl Dependency {
    fn from_json(json: &JsonValue) -> Self {
        Self {
            name: json["name"].to_string(),
            rename: json["rename"].as_str().map(str::to_owned),
            is_conditional: !json["target"].is_null(),
        }
    }
}

fn parse_puzzle(value: &JsonValue, manifest: &Path) -> Result<Option<Puzzle>> {
    if value.is_null() {
        return Ok(None);
    }
    match value.as_str().and_then(PuzzleName::parse_exact) {
        Some(puzzle) => Ok(Some(puzzle)),
        None => bail!("{}: write its `puzzle` as in \"2018/9\"", name_of(manifest)),
    }
}
