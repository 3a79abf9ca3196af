//! Calling cargo.

use crate::site::token;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Profile {
    /// That of `cargo run -p runner`.
    Dev,
    Release,
}

/// A line of `cargo build --message-format json`, with the fields that we use.
#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub(super) enum BuildEvent {
    CompilerArtifact {
        target: Target,
        executable: Option<PathBuf>,
    },
    CompilerMessage {
        message: Diagnostic,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) name: String,
}

#[derive(Deserialize)]
pub(super) struct Diagnostic {
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    text: Vec<SourceLine>,
}

#[derive(Deserialize)]
struct SourceLine {
    text: String,
}

impl Diagnostic {
    /// The lines of source that it points at.
    pub(super) fn lines(&self) -> impl Iterator<Item = &str> {
        self.spans.iter().flat_map(|span| &span.text).map(|line| line.text.as_str())
    }
}

pub(crate) fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo run` sets these for us. Build scripts that watch them would rebuild every time.
    let is_ours =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_ours)) {
        cargo.env_remove(name);
    }
    for name in token::VARIABLES {
        cargo.env_remove(name);
    }
    cargo
}

/// Builds the runner with these features, and shows the user what the compiler says. Returns the
/// program, if the build succeeds.
pub(super) fn build_runner(profile: Profile, features: &[&str]) -> Result<Option<PathBuf>> {
    let mut cargo = build_command(profile, features);
    // A first build takes a while, so a person at a terminal sees its progress.
    cargo.args((!io::stderr().is_terminal()).then_some("--quiet"));
    let events =
        events_of(cargo.arg("--message-format=json-render-diagnostics"), Stdio::inherit())?;
    Ok(events.into_iter().find_map(|event| match event {
        BuildEvent::CompilerArtifact { executable, .. } => executable,
        _ => None,
    }))
}

/// Repeats a failed build in silence, to learn what compiles and where the errors are.
pub(super) fn diagnose_runner(profile: Profile, features: &[&str]) -> Result<Vec<BuildEvent>> {
    events_of(build_command(profile, features).arg("--message-format=json"), Stdio::null())
}

fn build_command(profile: Profile, features: &[&str]) -> Command {
    let mut cargo = cargo();
    cargo.args(["build", "--package", "runner", "--keep-going", "--no-default-features"]);
    cargo.arg(format!("--features={}", features.join(",")));
    cargo.args((profile == Profile::Release).then_some("--release"));
    cargo
}

fn events_of(cargo: &mut Command, stderr: Stdio) -> Result<Vec<BuildEvent>> {
    let stdout = cargo.stderr(stderr).output().context("can't start cargo")?.stdout;
    // A procedural macro may print lines of its own among them.
    let lines = stdout.split(|&byte| byte == b'\n');
    Ok(lines.filter_map(|line| serde_json::from_slice(line).ok()).collect())
}
