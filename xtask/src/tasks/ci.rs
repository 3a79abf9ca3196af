//! `cargo xtask ci`.

use crate::workspace::cargo::cargo;
use crate::workspace::days::Workspace;
use anyhow::{Context, Result, ensure};
use messages::note;
use std::env;

const CHECKS: [&str; 8] = [
    "fmt --all --check",
    "clippy --locked --workspace --all-targets -- --deny warnings",
    "clippy --locked --workspace --all-targets --no-default-features -- --deny warnings",
    "fmt --manifest-path xtask/fuzz/Cargo.toml --check",
    "clippy --locked --manifest-path xtask/fuzz/Cargo.toml --no-default-features -- --deny warnings",
    "doc --locked --workspace --no-deps",
    "test --locked --workspace",
    "test --locked --package intcode --no-default-features",
];

pub(crate) fn run() -> Result<()> {
    let root = &Workspace::get()?.root;
    for check in CHECKS {
        note!("$ cargo {check}");
        let mut cargo = cargo();
        cargo.args(check.split(' ')).current_dir(root).env("RUSTDOCFLAGS", "--deny warnings");
        if cfg!(windows) {
            // The tests relink xtask, and Windows refuses to replace a running program.
            cargo.env("CARGO_TARGET_DIR", env::current_exe()?.with_file_name("ci"));
        }
        let status = cargo.status().context("can't start cargo")?;
        ensure!(status.success(), "`cargo {check}` failed");
    }
    Ok(())
}
