//! Calling cargo, which builds and starts every program that the tasks run.

use crate::site::token;
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::env;
use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::process::{Command, ExitStatus, Stdio};

/// Cargo's exit status when a build fails. Our programs exit with 0, 1 or 2.
const BUILD_FAILED: i32 = 101;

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

/// What cargo knows of the workspace and its members. Nothing is built.
pub(crate) fn metadata() -> Result<Value> {
    let output = cargo()
        .args(["metadata", "--no-deps", "--format-version=1"])
        .stderr(Stdio::inherit())
        .output()
        .context("can't start cargo")?;
    ensure!(output.status.success(), "cargo can't read the workspace; fix what it reports above");
    serde_json::from_slice(&output.stdout).context("can't read what `cargo metadata` says")
}

/// The program of one package: a day, or the runner.
#[derive(Clone, Copy)]
pub(crate) struct Program<'a> {
    pub(crate) package: &'a str,
    pub(crate) is_release: bool,
}

impl Program<'_> {
    /// Returns whether it builds. `report` gets what the compiler says.
    pub(crate) fn build(self, report: Stdio) -> Result<bool> {
        let status = self.command("build").arg("--keep-going").stderr(report).status();
        Ok(status.context("can't start cargo")?.success())
    }

    /// Builds and runs it, with our stdin, stdout and stderr, and returns its exit status.
    pub(crate) fn run(self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<u8> {
        let status = self.command("run").arg("--").args(arguments).status();
        let status = self.unless_unbuilt(status.context("can't start cargo")?)?;
        let code = status.code().and_then(|code| u8::try_from(code).ok());
        code.with_context(|| format!("{} crashed ({status})", self.package))
    }

    /// The same with `--json`, but it also returns the objects instead of showing them.
    pub(crate) fn reports(
        self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<(ExitStatus, Vec<Value>)> {
        let mut command = self.command("run");
        command.args(["--", "--json"]).args(arguments);
        let output = command.stdin(Stdio::inherit()).stderr(Stdio::inherit()).output();
        let output = output.context("can't start cargo")?;
        // During the build, a procedural macro may print lines of its own.
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let reports = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok((self.unless_unbuilt(output.status)?, reports))
    }

    fn command(self, action: &str) -> Command {
        let mut cargo = cargo();
        cargo.args([action, "--package", self.package]);
        cargo.args(self.is_release.then_some("--release"));
        // A first build takes a while, so a person at a terminal sees its progress.
        cargo.args((!io::stderr().is_terminal()).then_some("--quiet"));
        cargo
    }

    fn unless_unbuilt(self, status: ExitStatus) -> Result<ExitStatus> {
        if status.code() == Some(BUILD_FAILED) {
            bail!("{} doesn't compile; fix what cargo reports above", self.package);
        }
        Ok(status)
    }
}
