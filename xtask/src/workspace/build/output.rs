//! One call of `cargo build`, and what cargo says that it has built.

use crate::workspace::cargo::cargo;
use crate::workspace::days::DayCrate;
use anyhow::{Context, Result};
use jzon::JsonValue;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Stdio;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Profile {
    Dev,
    Release,
}

#[derive(Default)]
pub(super) struct BuildOutput {
    /// Whether cargo stopped before it tried to compile anything.
    pub(super) is_refused: bool,
    pub(super) executables: Vec<BuiltExecutable>,
    pub(super) scripts: Vec<ScriptOutput>,
}

pub(super) struct BuiltExecutable {
    pub(super) package_id: String,
    pub(super) name: String,
    pub(super) path: PathBuf,
}

/// What a package's build script has made and asked for.
pub(super) struct ScriptOutput {
    pub(super) package_id: String,
    pub(super) out_dir: String,
    pub(super) variables: Vec<(String, String)>,
    /// Where the linker was told to look for libraries.
    pub(super) library_folders: Vec<PathBuf>,
}

/// Builds the program of each day that compiles. The compiler's errors go to stderr.
pub(super) fn run_cargo_build(days: &[&DayCrate], profile: Profile) -> Result<BuildOutput> {
    let mut targets = Vec::new();
    for day in days {
        if let Some(binary) = day.package.main_binary() {
            targets.extend(["--package", &day.package.name, "--bin", &binary.name]);
        }
    }
    if targets.is_empty() {
        return Ok(BuildOutput::default());
    }
    let mut cargo = cargo();
    cargo.args(["build", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(targets);
    if profile == Profile::Release {
        cargo.arg("--release");
    }
    // A first build takes a while, so a person at a terminal sees its progress.
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    let output = cargo.stderr(Stdio::inherit()).output().context("can't start cargo")?;
    Ok(BuildOutput::parse(&String::from_utf8_lossy(&output.stdout)))
}

impl BuildOutput {
    fn parse(messages: &str) -> Self {
        let mut output = Self { is_refused: true, ..Self::default() };
        for line in messages.lines() {
            // A procedural macro may print lines of its own.
            let Ok(message) = jzon::parse(line) else { continue };
            match message["reason"].as_str() {
                Some("compiler-artifact") => {
                    output.executables.extend(BuiltExecutable::from_json(&message))
                }
                Some("build-script-executed") => {
                    output.scripts.push(ScriptOutput::from_json(&message))
                }
                // Cargo says this once it has tried, even if nothing compiled.
                Some("build-finished") => output.is_refused = false,
                _ => {}
            }
        }
        output
    }
}

impl BuiltExecutable {
    /// `None` if the artifact is a library.
    fn from_json(message: &JsonValue) -> Option<Self> {
        Some(Self {
            package_id: message["package_id"].to_string(),
            name: message["target"]["name"].to_string(),
            path: message["executable"].as_str()?.into(),
        })
    }
}

impl ScriptOutput {
    fn from_json(message: &JsonValue) -> Self {
        let variables = message["env"].members();
        let linked_paths = message["linked_paths"].members().filter_map(JsonValue::as_str);
        Self {
            package_id: message["package_id"].to_string(),
            out_dir: message["out_dir"].to_string(),
            variables: variables.map(|pair| (pair[0].to_string(), pair[1].to_string())).collect(),
            library_folders: linked_paths.map(without_kind).collect(),
        }
    }
}

/// A linked path may have its kind before it, as in `native=PATH`.
fn without_kind(linked_path: &str) -> PathBuf {
    match linked_path.split_once('=') {
        Some((_kind, path)) => path.into(),
        None => linked_path.into(),
    }
}
