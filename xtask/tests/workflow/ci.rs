//! `ci`.

use crate::{User, check};
use pretty_assertions::assert_eq;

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
