//! Calling cargo.

use crate::site::token;
use anyhow::{Context, Result, ensure};
use jzon::JsonValue;
use std::env;
use std::ffi::OsStr;
use std::process::{Command, Stdio};

pub(crate) fn cargo() -> Command {
    command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// A program that gets neither the token nor the variables that describe xtask's own package.
pub(super) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // `cargo run` sets these for us. Build scripts that watch them would rebuild every time.
    let is_ours =
        |name: &str| ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|it| name.starts_with(it));
    let ours =
        env::vars_os().map(|(name, _)| name).filter(|name| name.to_str().is_some_and(is_ours));
    for name in ours.chain(token::VARIABLES.map(Into::into)) {
        command.env_remove(name);
    }
    command
}

/// What cargo knows of the workspace and its members. Nothing is built.
pub(super) fn metadata() -> Result<JsonValue> {
    let output = cargo()
        .args(["metadata", "--no-deps", "--format-version=1"])
        .stderr(Stdio::inherit())
        .output()
        .context("can't start cargo")?;
    ensure!(output.status.success(), "cargo can't read the workspace; fix what it reports above");
    let text = String::from_utf8_lossy(&output.stdout);
    jzon::parse(&text).context("can't read what `cargo metadata` says")
}
