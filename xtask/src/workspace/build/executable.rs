//! A day's built program, and starting it much as `cargo run` would.

use crate::workspace::build::output::{BuildOutput, Profile, run_cargo_build};
use crate::workspace::cargo::clean_command;
use crate::workspace::days::DayCrate;
use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The variable that says where the system looks for shared libraries.
const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

pub(crate) struct Executable {
    path: PathBuf,
    variables: Vec<(String, OsString)>,
}

impl Executable {
    /// Builds one day alone.
    pub(crate) fn build(day: &DayCrate, profile: Profile) -> Result<Self> {
        let output = run_cargo_build(&[day], profile)?;
        Self::find(day, &output)
    }

    /// Fails with the reason if the build has no program for this day.
    pub(super) fn find(day: &DayCrate, build: &BuildOutput) -> Result<Self> {
        let package = &day.package;
        let name = &package.name;
        let Some(binary) = package.main_binary() else {
            bail!("{name} has no program to run; give it a src/main.rs, or a `default-run`");
        };
        ensure!(!build.is_refused, "cargo refuses to build {name}; fix what it reports above");
        let built = build
            .executables
            .iter()
            .find(|built| built.package_id == package.id && built.name == binary.name)
            .with_context(|| format!("{name} doesn't compile; fix what cargo reports above"))?;

        let mut executable = Self { path: built.path.clone(), variables: Vec::new() };
        executable.set("CARGO_PKG_NAME", name);
        executable.set("CARGO_MANIFEST_DIR", &package.folder);
        executable.set("CARGO_MANIFEST_PATH", package.folder.join("Cargo.toml"));
        if let Some(script) = build.scripts.iter().find(|script| script.package_id == package.id) {
            executable.set("OUT_DIR", &script.out_dir);
            for (name, value) in &script.variables {
                executable.set(name, value);
            }
        }
        executable.set(LIBRARY_PATH, library_path(&built.path, build)?);
        Ok(executable)
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = clean_command(&self.path);
        command.envs(self.variables.clone());
        command
    }

    fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.variables.push((variable.to_owned(), value.into()));
    }
}

/// The folders of the shared libraries that the build has made, and then the inherited ones.
fn library_path(executable: &Path, build: &BuildOutput) -> Result<OsString> {
    let build_folder = executable.parent().context("the program has no folder")?;
    let mut folders = Vec::new();
    for folder in build.scripts.iter().flat_map(|script| &script.library_folders) {
        // Like cargo, this leaves out the system's own folders.
        if folder.starts_with(build_folder) {
            folders.push(folder.clone());
        }
    }
    folders.push(build_folder.join("deps"));
    folders.push(build_folder.to_owned());
    if let Some(inherited) = env::var_os(LIBRARY_PATH) {
        folders.extend(env::split_paths(&inherited));
    }
    Ok(env::join_paths(folders)?)
}
