//! Building the runner with only the days that are wanted and compile, and running it.

use crate::site::token;
use crate::workspace::cargo::{self, BuildEvent, Profile};
use crate::workspace::registry::{Entry, Registry};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use messages::note;
use serde::Deserialize;
use solution::Puzzle;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

const CANT_BUILD: &str = "the runner can't be built; fix what cargo reports above";
/// How each of the runner's JSON objects starts. Inside a string, its quotes would be escaped.
const OBJECT_START: &str = "{\"year\":";

pub(crate) struct Runner {
    program: PathBuf,
    /// The days that are left out because they don't compile.
    pub(crate) broken: Vec<Entry>,
}

/// A line of `runner --json`, with the fields that we use.
#[derive(Deserialize)]
pub(crate) struct Report {
    year: u16,
    day: u8,
    #[serde(default)]
    pub(crate) parts: Vec<Part>,
}

#[derive(Deserialize)]
pub(crate) struct Part {
    pub(crate) answer: Option<String>,
    pub(crate) letters: Option<String>,
}

impl Runner {
    /// Builds the runner for one puzzle, or else for all that compile.
    pub(crate) fn build(profile: Profile, only: Option<Puzzle>) -> Result<Self> {
        let mut registry = Registry::read()?;
        let is_other =
            |entry: &&Entry| only.zip(entry.puzzle).is_some_and(|(only, its)| only != its);
        let others = registry.entries.iter().filter(is_other).cloned().collect_vec();
        let mut broken: Vec<Entry> = Vec::new();
        loop {
            let (left_out, features): (Vec<_>, Vec<_>) =
                registry.default_features().into_iter().partition(|&feature| {
                    others.iter().chain(&broken).any(|entry| entry.package == feature)
                });
            if let Some(program) = cargo::build_runner(profile, &features)? {
                return Ok(Self { program, broken });
            }
            let events = cargo::diagnose_runner(profile, &features)?;
            let linked = registry.entries.iter().filter(|it| !left_out.contains(&&*it.package));
            let failed = linked.filter(|entry| has_failed(entry, &events)).cloned().collect_vec();
            ensure!(!failed.is_empty(), CANT_BUILD);
            for entry in failed {
                if let Some(only) = only.filter(|&only| entry.puzzle == Some(only)) {
                    bail!("{only} doesn't compile; fix what cargo reports above");
                }
                if !registry.default_features().contains(&&*entry.package) {
                    registry.make_optional(&entry).context(CANT_BUILD)?;
                    registry.save()?;
                    note!(
                        "note: {} is now a default feature of the runner, so that it can be left out",
                        entry.package
                    );
                }
                broken.push(entry);
            }
        }
    }

    /// Builds the runner, and asks it what is registered.
    pub(crate) fn list() -> Result<Vec<Puzzle>> {
        let reports = Self::build(Profile::Dev, None)?.reports(["list"])?;
        Ok(reports.into_iter().map(|Report { year, day, .. }| Puzzle { year, day }).collect())
    }

    /// Runs with our stdout and stderr, and returns the status for us to exit with.
    pub(crate) fn run(&self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Result<ExitCode> {
        let status = self.command().args(arguments).status().context("can't start the runner")?;
        let code = status.code().and_then(|code| u8::try_from(code).ok());
        let code =
            code.with_context(|| format!("the runner crashed ({status}) in the last day shown"))?;
        Ok(code.into())
    }

    /// The objects that a `--json` run prints. The runner reports its own failures on stderr.
    pub(crate) fn reports(
        &self,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> Result<Vec<Report>> {
        let mut runner = self.command();
        runner.args(arguments).arg("--json").stdout(Stdio::piped());
        let mut child = runner.spawn().context("can't start the runner")?;
        let mut reports = Vec::new();
        for line in BufReader::new(child.stdout.take().context("no stdout")?).split(b'\n') {
            // A day that is being debugged prints too, and need not end its line.
            let line = String::from_utf8_lossy(&line?).into_owned();
            let object = line.rfind(OBJECT_START).map(|start| &line[start..]);
            reports.extend(object.and_then(|it| serde_json::from_str::<Report>(it).ok()));
        }
        let status = child.wait()?;
        ensure!(status.success(), "the runner failed ({status}); fix what it reports above");
        Ok(reports)
    }

    fn command(&self) -> Command {
        let mut runner = Command::new(&self.program);
        for name in token::VARIABLES {
            runner.env_remove(name);
        }
        runner
    }
}

/// Whether a day's crate failed to compile, or its line in the registry did. The second happens
/// while the crate has no `Day` that implements `Solution`.
fn has_failed(entry: &Entry, events: &[BuildEvent]) -> bool {
    let library = entry.library();
    let mut is_built = false;
    for event in events {
        match event {
            BuildEvent::CompilerArtifact { target, .. } => is_built |= target.name == library,
            BuildEvent::CompilerMessage { message } => {
                if message.lines().any(|line| line.contains(&format!("Day::of::<{library}::"))) {
                    return true;
                }
            }
            BuildEvent::Other => {}
        }
    }
    !is_built
}
