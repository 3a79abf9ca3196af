//! The runner, with whichever days are registered. None is run: each day has tests of its own, and
//! the harness's tests cover the options.

use std::process::Command;

#[test]
fn every_registered_day_is_listed() {
    let listed = Command::new(env!("CARGO_BIN_EXE_runner")).arg("list").output().unwrap();
    assert!(listed.status.success());
    assert_eq!(String::from_utf8(listed.stdout).unwrap().lines().count(), registry::DAYS.len());
}

#[path = "../src/registry.rs"]
mod registry;
