//! `remove`.

use crate::{MANIFEST, README, REGISTRY, User, check, native};
use pretty_assertions::assert_eq;

#[test]
fn remove_and_new_undo_each_other_and_delete_no_work() {
    let user = User::new(&[]);
    let runner = || [MANIFEST, REGISTRY].map(|name| user.read(name));
    let without = runner();
    check(&mut user.xtask_without_token("new 2020/9"), 0, "day09-2020");
    let with = runner();
    user.write("crates/day09-2020/src/lib.rs", "my work");

    user.write("cargo.log", "");
    user.check("remove 9", 2, "2018/9 or 2020/9");
    user.check("remove 2020/9", 0, &(native("crates/day09-2020") + " is left; you may delete"));
    assert_eq!(runner(), without);
    assert_eq!(user.cargo_calls(), ["update --workspace --quiet --offline"]);
    user.check("remove 2020/9", 2, "not registered");

    check(&mut user.xtask_without_token("new 2020/9"), 0, "day09-2020");
    assert_eq!(runner(), with);
    assert_eq!(user.read("crates/day09-2020/src/lib.rs").as_deref(), Some("my work"));
}

#[test]
fn a_day_that_another_crate_uses_must_stay() {
    let user = User::new(&[]);
    user.append("crates/day09/Cargo.toml", "\n[dependencies]\nday13.path = '../day13'\n");
    user.check("remove 13", 0, "it must stay while it is used by day09");
    user.check("remove 2019/13", 2, "not registered");
    user.check("run 2019/13", 2, "not registered");
}

#[test]
fn a_day_that_the_root_manifest_lists_cant_just_be_deleted() {
    let user = User::new(&[]);
    user.write("Cargo.toml", "workspace.members = ['crates/runner', './crates/day09/']");
    user.check("remove 9", 0, "first take it out of `members`");
    assert!(user.check("remove 13", 0, "").ends_with("you may delete it\n"));
}

#[test]
fn a_day_that_is_added_again_has_the_jit_only_if_the_runner_has() {
    let user = User::new(&[]);
    user.append(MANIFEST, "[features]\n# Why.\ncompiled = [\"day13/default\"]\n");
    user.append("crates/day13/Cargo.toml", "\n[features]\ncompiled = []\n");
    user.check("remove 13", 0, "is unregistered");
    assert!(
        user.read(MANIFEST).unwrap().ends_with("'../day09'\n[features]\n# Why.\ncompiled = []\n")
    );

    check(&mut user.xtask_without_token("new 2019/13"), 0, "is now registered");
    let expected = "day13 = { path = \"../day13\", default-features = false }\n\
                    [features]\n# Why.\ncompiled = [\"day13/default\"]\n";
    let manifest = user.read(MANIFEST).unwrap();
    assert!(manifest.ends_with(expected), "{manifest}");
}

#[test]
fn a_removal_that_was_killed_is_finished() {
    let user = User::new(&[]);
    user.write_registry("    Day::of::<day13::A>(),\n");
    user.check("remove 2018/9", 0, "is unregistered");
    assert!(!user.read(MANIFEST).unwrap().contains("day09"));
}

#[test]
fn an_unusual_edit_is_left_to_the_user() {
    let user = User::new(&[]);
    user.check_refusal(user.xtask("remove 9").env("FAKE_STATUS", "1"), "cargo can't load");

    user.write_registry("#[cfg(unix)]\nDay::of::<day09::A>(),\nDay::of::<day13::A>(),\n");
    user.check_refusal(&mut user.xtask("remove 9"), "take day09 out by hand");

    user.append(MANIFEST, "arcade = { package = 'day13', path = '../day13' }\n");
    user.check_refusal(&mut user.xtask("remove 13"), "under another name");
}

#[test]
fn the_days_row_in_the_readme_is_mentioned_and_kept() {
    let user = User::new(&[]);
    check(&mut user.xtask_without_token("bench 9 --save"), 0, "");
    let readme = user.read(README);
    assert!(!user.check("remove 13", 0, "").contains("README"));
    user.check("remove 9", 0, "README.md still has its row");
    assert_eq!(user.read(README), readme);
}
