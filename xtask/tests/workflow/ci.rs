//! `ci`.

use crate::{REAL, User, check};
use pretty_assertions::assert_eq;
use std::fs;
use toml_edit::{DocumentMut, Value};

#[test]
fn builds_are_locked_and_never_replace_a_running_program_on_windows() {
    let user = User::new(&[]);
    user.check("ci", 0, "$ cargo test");
    for call in user.cargo_calls() {
        assert_eq!(call.contains("--locked"), !call.starts_with("fmt"), "{call}");
        assert_eq!(call.ends_with("\\ci"), cfg!(windows), "{call}");
    }
    check(user.xtask("ci").env("FAKE_STATUS", "1"), 1, "`cargo fmt --all --check` failed");
}

/// Users may delete our days and the arcade, and `ci` must still find the crates that it names.
#[test]
fn the_checks_reach_no_crate_through_a_day() {
    let manifest = |name: &str| -> DocumentMut {
        fs::read_to_string(format!("{REAL}/{name}")).unwrap().parse().unwrap()
    };
    let root = manifest("Cargo.toml");
    let members = root["workspace"]["members"].as_array().unwrap();
    let lists_intcode =
        |member: &Value| matches!(member.as_str(), Some("crates/intcode" | "crates/*"));
    assert!(members.iter().any(lists_intcode), "{members}");

    let fuzz = manifest("xtask/fuzz/Cargo.toml");
    assert!(
        fuzz["dependencies"].get("day09").is_none() && fuzz["dependencies"].get("day13").is_none()
    );
}
