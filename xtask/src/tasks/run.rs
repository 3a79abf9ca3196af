//! `cargo xtask run`.

use crate::workspace::build::{self, Profile};
use crate::workspace::choice::Choice;
use anyhow::Result;
use harness::{Options, PuzzleName};
use std::process::ExitCode;

/// Builds and runs one day, even while another doesn't compile
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo xtask run --sample
  cargo xtask run 2022/5 --part 2")]
pub(crate) struct Arguments {
    /// 9, day09 or 2018/9 [default: this folder's day, or else the last]
    puzzle: Option<PuzzleName>,
    #[command(flatten)]
    release: ReleaseOption,
    #[command(flatten)]
    options: Options,
}

/// `--release`, which `run-all` takes too.
#[derive(clap::Args)]
pub(super) struct ReleaseOption {
    /// Makes a release build
    #[arg(long)]
    release: bool,
}

impl ReleaseOption {
    pub(super) fn profile(&self) -> Profile {
        if self.release { Profile::Release } else { Profile::Dev }
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<ExitCode> {
    let day = Choice::new(arguments.puzzle)?.day()?;
    let settings = arguments.options.settings();
    let summary = build::run_days(&[day], arguments.release.profile(), &settings)?;
    Ok(summary.status)
}
