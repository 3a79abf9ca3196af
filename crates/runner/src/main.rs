//! The `runner` command: solves, checks and times the registered days.
//!
//! This crate only links the days. The rest of the command is in [`harness`].

mod registry;

use harness::day;
use std::process::ExitCode;

fn main() -> ExitCode {
    harness::main(registry::DAYS)
}
