//! Building the days' own programs, and starting them as `cargo run` would.

use crate::files::under;
use crate::workspace::cargo::{cargo, command};
use crate::workspace::days::Day;
use crate::workspace::scaffold;
use anyhow::{Context, Result};
use harness::{DayProgram, Settings, Summary};
use jzon::JsonValue;
use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Where the system looks for shared libraries.
const LIBRARY_PATH: &str = match () {
    () if cfg!(windows) => "PATH",
    () if cfg!(target_os = "macos") => "DYLD_FALLBACK_LIBRARY_PATH",
    () => "LD_LIBRARY_PATH",
};

/// Some days, and what cargo said while it built them.
pub(crate) struct Build<'a> {
    days: &'a [&'a Day],
    messages: Vec<JsonValue>,
}

impl<'a> Build<'a> {
    /// Builds all that compile, in one call. The compiler's errors go to stderr.
    pub(crate) fn of(days: &'a [&Day], is_release: bool) -> Result<Self> {
        if days.is_empty() {
            return Ok(Self { days, messages: Vec::new() });
        }
        let mut cargo = cargo();
        cargo.args(["build", "--bins", "--keep-going", "--message-format=json-render-diagnostics"]);
        cargo.args(days.iter().flat_map(|day| ["--package", &day.package]));
        cargo.args(is_release.then_some("--release"));
        // A first build takes a while, so a person at a terminal sees its progress.
        cargo.args((!io::stderr().is_terminal()).then_some("--quiet"));
        let output = cargo.stderr(Stdio::inherit()).output().context("can't start cargo")?;
        // A procedural macro may print lines of its own.
        let lines = String::from_utf8_lossy(&output.stdout);
        let messages = lines.lines().filter_map(|line| jzon::parse(line).ok()).collect();
        Ok(Self { days, messages })
    }

    pub(crate) fn run(&self, options: &Settings) -> Summary {
        let program = |it: &&'a Day| DayProgram {
            puzzle: it.puzzle,
            title: &it.package,
            command: self.command(it),
        };
        harness::supervise(self.days.iter().map(program), options)
    }

    pub(crate) fn command(&self, Day { package, folder, .. }: &Day) -> Result<Command> {
        let main = under(folder, scaffold::MAIN);
        let built = self.messages.iter().find(|it| path(&it["target"]["src_path"]) == Some(&main));
        let (executable, built) = built
            .and_then(|built| Some((path(&built["executable"])?, built)))
            .with_context(|| format!("{package} doesn't compile; fix what cargo reports above"))?;
        let mut command = command(executable);
        command.env("CARGO_PKG_NAME", package).env("CARGO_MANIFEST_DIR", folder);
        command.env("CARGO_MANIFEST_PATH", folder.join("Cargo.toml"));

        let scripts = self.messages.iter().filter(|it| it["reason"] == "build-script-executed");
        if let Some(script) = scripts.clone().find(|it| it["package_id"] == built["package_id"]) {
            command.env("OUT_DIR", script["out_dir"].to_string());
            command.envs(script["env"].members().map(|it| (it[0].to_string(), it[1].to_string())));
        }
        // A path may have its kind before it, as in `native=PATH`. Like cargo, this leaves out the
        // system's own folders.
        let target = executable.parent().unwrap_or(executable);
        let linked =
            scripts.flat_map(|it| it["linked_paths"].members()).filter_map(|it| it.as_str());
        let linked = linked.map(|it| PathBuf::from(it.split_once('=').map_or(it, |(_, it)| it)));
        let inherited = env::var_os(LIBRARY_PATH);
        let folders = (linked.filter(|it| it.starts_with(target)))
            .chain([target.join("deps"), target.into()])
            .chain(inherited.iter().flat_map(env::split_paths));
        command.env(LIBRARY_PATH, env::join_paths(folders)?);
        Ok(command)
    }
}

fn path(value: &JsonValue) -> Option<&Path> {
    value.as_str().map(Path::new)
}
