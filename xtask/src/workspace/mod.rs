//! The Cargo workspace that the tasks work in.

pub(crate) mod cargo;
pub(crate) mod puzzles;
pub(crate) mod registry;
pub(crate) mod runner;
pub(crate) mod scaffold;
mod source;

use anyhow::{Context, Result};
use std::path::PathBuf;

pub(crate) fn root() -> Result<PathBuf> {
    harness::workspace_root().context("run this inside the workspace")
}
