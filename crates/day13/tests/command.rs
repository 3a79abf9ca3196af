//! The day's own program.

use pretty_assertions::assert_eq;
use std::process::Command;

#[test]
fn it_solves_the_sample() {
    let mut day = Command::new(env!("CARGO_BIN_EXE_day13"));
    let output = day.args(["--sample", "--quiet"]).output().unwrap();
    assert!(output.status.success());
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "168\n6440\n");
}
