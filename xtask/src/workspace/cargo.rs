//! Starting cargo, and the programs that it builds.

use crate::site::token;
use std::env;
use std::ffi::OsStr;
use std::process::Command;

pub(crate) fn cargo() -> Command {
    clean_command(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// A program that gets neither the token nor the variables that describe xtask's own package.
pub(super) fn clean_command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for name in token::VARIABLES {
        command.env_remove(name);
    }
    // `cargo run` sets these for xtask. Build scripts that watch them would rebuild every time.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}
